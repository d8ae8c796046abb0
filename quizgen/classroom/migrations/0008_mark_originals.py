from django.db import migrations

from quizgen.classroom import subjects


def mark(apps, schema_editor):
    Subject = apps.get_model("classroom", "Subject")
    rows = Subject.objects.values_list("pk", "digest", "question__version__question")
    originals = [Subject(pk=pk, is_original=True) for pk, digest, in_bank in rows if digest == subjects.of_question(in_bank)]
    Subject.objects.bulk_update(originals, ["is_original"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("classroom", "0007_rosters_marks_and_sharing")]
    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
