from django.db import migrations
from django.db.models import F, OuterRef, Subquery, Value
from django.db.models.functions import Coalesce, NullIf

from quizgen.classroom import subjects
from quizgen.items.item import Item


def fill(apps, _schema_editor):
    Attempt, Quiz, QuizQuestion, Subject = (
        apps.get_model("classroom", name) for name in ("Attempt", "Quiz", "QuizQuestion", "Subject")
    )
    asked = QuizQuestion.objects.values_list("pk", "version__question", "version__data")
    Subject.objects.bulk_create(
        (
            Subject(question_id=pk, digest=digest)
            for pk, in_bank, data in asked.iterator()
            for digest in subjects.of(in_bank, Item.from_json(data))
        ),
        batch_size=1000,
    )
    learner = apps.get_model("accounts", "User").objects.filter(pk=OuterRef("learner"))
    name = learner.values(shown=Coalesce(NullIf("name", Value("")), "username"))
    # Collecting the misses again brings back the words that left a daily review with a deleted quiz.
    Attempt.objects.update(name=Subquery(name), misses_collected=False)
    # A published exam goes on taking whom it took.
    Quiz.objects.exclude(mode="exam").update(exam_allows_guests=False)
    Quiz.objects.filter(mode="exam", classroom=None).update(exam_allows_guests=F("allow_guests"))


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_renaming_tickets_erasure"),
        ("classroom", "0002_late_answers_and_subjects"),
        ("questions", "0003_kinds_and_senses"),
    ]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
