import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('classroom', '0008_mark_originals'),
        ('embeddings', '0001_initial'),
        ('questions', '0005_sharing'),
        ('study', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint('ReviewCard', 'one_review_card_a_word'),
        migrations.RenameModel('ReviewCard', 'Card'),
        migrations.RenameModel('ReviewAnswer', 'Turn'),
        migrations.CreateModel(
            name='ListedWord',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.TextField(default='')),
                ('word', models.TextField()),
                ('entry', models.PositiveIntegerField(default=0)),
                ('sense', models.PositiveSmallIntegerField(default=0)),
                ('level', models.CharField(default='', max_length=2)),
                ('written', models.JSONField(help_text='A lexicon.lookup.Written')),
                ('meaning', models.TextField()),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Plan',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('level', models.CharField(blank=True, max_length=2)),
                ('position', models.PositiveIntegerField(default=0)),
                ('goal', models.PositiveSmallIntegerField(default=20)),
                ('furigana', models.BooleanField(default=True)),
                ('going_on', models.DateField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name='ProblemReport',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('family', models.BigIntegerField()),
                ('data', models.JSONField()),
                ('note', models.CharField(blank=True, max_length=300, verbose_name='What is wrong?')),
                ('settled', models.BooleanField(default=False)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name='StudyList',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('title', models.CharField(max_length=200)),
                ('left_out', models.JSONField(default=list)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name='Withdrawal',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('family', models.BigIntegerField(unique=True)),
                ('data', models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name='card',
            name='asked_at',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='card',
            name='entry',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='card',
            name='field',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='embeddings.vectormodel'),
        ),
        migrations.AddField(
            model_name='card',
            name='is_known',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='card',
            name='level',
            field=models.CharField(default='', max_length=2),
        ),
        migrations.AddField(
            model_name='card',
            name='name',
            field=models.TextField(default=''),
        ),
        migrations.AddField(
            model_name='card',
            name='sense',
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='turn',
            name='accepted',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='turn',
            name='data',
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name='turn',
            name='day',
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name='turn',
            name='entry',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='turn',
            name='field',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='embeddings.vectormodel'),
        ),
        migrations.AddField(
            model_name='turn',
            name='fingerprint',
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='turn',
            name='is_new',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='turn',
            name='kind',
            field=models.CharField(default='', max_length=20),
        ),
        migrations.AddField(
            model_name='turn',
            name='level',
            field=models.CharField(default='', max_length=2),
        ),
        migrations.AddField(
            model_name='turn',
            name='name',
            field=models.TextField(default=''),
        ),
        migrations.AddField(
            model_name='turn',
            name='sense',
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name='turn',
            name='is_right',
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name='turn',
            name='learner',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='turns', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AlterField(
            model_name='turn',
            name='received_at',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddIndex(
            model_name='turn',
            index=models.Index(fields=['learner', 'day'], name='study_turn_learner_5de34b_idx'),
        ),
        migrations.AddIndex(
            model_name='turn',
            index=models.Index(fields=['learner', 'name'], name='study_turn_learner_5aab1b_idx'),
        ),
        migrations.AddField(
            model_name='plan',
            name='field',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='embeddings.vectormodel'),
        ),
        migrations.AddField(
            model_name='plan',
            name='learner',
            field=models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='plan', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='problemreport',
            name='learner',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='study_reports', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='studylist',
            name='bank',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='studylist',
            name='classroom',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='study_lists', to='classroom.classroom'),
        ),
        migrations.AddField(
            model_name='plan',
            name='study_list',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='plans', to='study.studylist'),
        ),
        migrations.AddField(
            model_name='listedword',
            name='study_list',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='words', to='study.studylist'),
        ),
        migrations.AddConstraint(
            model_name='problemreport',
            constraint=models.UniqueConstraint(fields=('learner', 'family'), name='one_report_a_question'),
        ),
        migrations.AddConstraint(
            model_name='listedword',
            constraint=models.UniqueConstraint(fields=('study_list', 'name'), name='a_word_once_in_a_list'),
        ),
    ]
