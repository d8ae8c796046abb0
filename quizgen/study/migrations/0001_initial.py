import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


FIELDS = ("learner_id", "word", "miss_id", "memory", "due_at", "reviews")


def copy(source, target):
    def run(apps, _schema_editor):
        Card = apps.get_model(target, "ReviewCard")
        rows = apps.get_model(source, "ReviewCard").objects.order_by("pk").values(*FIELDS)
        Card.objects.bulk_create((Card(**row) for row in rows.iterator()), batch_size=1000)

    return run


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('classroom', '0003_fill_subjects_and_names'),
        ('questions', '0002_word_lists_and_released_words'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='ReviewAnswer',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('word', models.TextField()),
                ('option', models.PositiveSmallIntegerField(null=True)),
                ('is_right', models.BooleanField()),
                ('received_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('learner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='review_answers', to=settings.AUTH_USER_MODEL)),
                ('version', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='questions.questionversion')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='ReviewCard',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('word', models.TextField()),
                ('memory', models.JSONField(help_text='An fsrs.Card')),
                ('due_at', models.DateTimeField()),
                ('reviews', models.PositiveIntegerField(default=0)),
                ('learner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='cards', to=settings.AUTH_USER_MODEL)),
                ('miss', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='classroom.answer')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('learner', 'word'), name='one_review_card_a_word')],
            },
        ),
        migrations.RunPython(copy("classroom", "study"), copy("study", "classroom")),
    ]
