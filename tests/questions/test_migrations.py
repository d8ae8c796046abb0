from importlib import import_module

from django.apps import apps

from quizgen.questions import making
from quizgen.questions.models import Question, QuestionVersion
from tests.questions import factory

migration = import_module("quizgen.questions.migrations.0003_kinds_and_senses")


def test_a_released_item_gains_its_kind_entry_and_sense_and_keeps_the_rest(teacher):
    factory.questions(teacher, 1)
    stored = QuestionVersion.objects.get().data
    added = ("version", "kind", "origin", "entry", "sense")
    released = {name: value for name, value in stored.items() if name not in added}
    QuestionVersion.objects.update(data=released)
    migration.upgrade(apps, None)
    item, [entry] = Question.objects.get().item, making.lexicon().find("準備")
    assert (item.kind, item.origin, item.entry, item.sense) == ("synonym", "inferred", entry.id, 1)
    assert released.items() <= QuestionVersion.objects.get().data.items()
