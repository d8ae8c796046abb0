from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [('study', '0003_name_the_senses')]

    operations = [
        migrations.AddConstraint(
            model_name='card',
            constraint=models.UniqueConstraint(fields=('learner', 'name'), name='one_card_a_sense'),
        ),
        migrations.AddConstraint(
            model_name='turn',
            constraint=models.UniqueConstraint(condition=models.Q(('day', None)), fields=('learner',), name='one_open_turn'),
        ),
    ]
