import pytest
from django.core.management import call_command

from quizgen.classroom.models import Attempt, Quiz, Subject
from quizgen.study.models import Card
from tests.classroom.helpers import Sitter, publish
from tests.study.helpers import Student, cards

pytestmark = pytest.mark.django_db(transaction=True)


def test_quizzes_of_the_first_release_get_subjects_names_and_their_lost_review_words(teacher, learner):
    Sitter(publish(teacher, 1), user=learner).finish(False)
    Attempt.objects.update(misses_collected=True)
    exam = publish(teacher, mode="exam", opens_at="2100-01-01T00:00Z")
    subjects = set(Subject.objects.values_list("question", "digest", "is_original"))
    call_command("migrate", "classroom", "0001", verbosity=0)
    call_command("migrate", verbosity=0)
    assert set(Subject.objects.values_list("question", "digest", "is_original")) == subjects
    assert Attempt.objects.get().name == "learner"
    assert Quiz.objects.get(exam_allows_guests=True) == exam
    assert not Card.objects.exists()
    assert [card.word for card in cards(learner)] == ["準備"]


def test_review_cards_of_the_first_release_keep_their_schedule(teacher, learner):
    Sitter(publish(teacher, 2), user=learner).finish(False, False)
    Student(learner).answer(right=False)
    kept = Card.objects.order_by("word").values("name", "word", "miss", "memory", "due_at", "reviews")
    before = list(kept)
    call_command("migrate", "classroom", "0001", verbosity=0)
    call_command("migrate", verbosity=0)
    assert list(kept.all()) == before
    assert sorted(card["reviews"] for card in before) == [0, 1]
