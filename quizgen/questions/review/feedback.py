"""What a teacher's rejections and corrections tell the maker."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import groupby
from operator import itemgetter

from django.db.models import Q
from django.utils.translation import gettext

from quizgen.accounts.models import User
from quizgen.items.interface import Review
from quizgen.items.learning import learn
from quizgen.maker.order import ReviewFeedback
from quizgen.questions import labels
from quizgen.questions.models import Question, QuestionVersion


def feedback_of(teacher: User) -> dict[str, ReviewFeedback]:
    """By kind. It is read afresh, so whatever is undone in the bank is unlearnt. Deleted questions count."""
    reviewed = Q(question__status=Question.Status.REJECTED) | Q(question__current__number__gt=1)
    firsts = QuestionVersion.objects.filter(
        reviewed, question__owner=teacher, question__teaches=True, number=1
    )
    reviews = defaultdict(list)
    for first in firsts.select_related("question__current").order_by("question__changed_at"):
        question = first.question
        made = first.item if first.item.kind == question.kind else question.item
        approved = question.status == Question.Status.APPROVED
        reviews[question.kind].append(Review(made, question.item, approved, question.fault))
    return {kind: learn(own) for kind, own in reviews.items()}


def held_back(teacher: User) -> list[tuple[str, list[str]]]:
    """Each word that the feedback bears on, the latest first, with what it says of it."""
    said = defaultdict(list)
    for kind, feedback in feedback_of(teacher).items():
        for target, lesson in _lessons(feedback):
            said[target].append(f"{labels.KINDS[kind]} · {lesson}")
    latest = teacher.questions.order_by("-changed_at").values_list("target", flat=True)
    return [(target, said[target]) for target in dict.fromkeys(latest) if target in said]


def _lessons(feedback: ReviewFeedback) -> Iterator[tuple[str, str]]:
    for target in feedback.skip_targets:
        yield target, gettext("Not drawn from a level")
    for pairs, message in (
        (feedback.keys.items(), gettext("Your answer: %(words)s")),
        (feedback.bad_keys, gettext("Not as its answer: %(words)s")),
        (feedback.bad_distractors, gettext("Not as wrong options: %(words)s")),
        (feedback.bad_sentences, gettext("Not in the sentence: %(words)s")),
    ):
        for target, group in groupby(sorted(pairs), key=itemgetter(0)):
            yield target, message % {"words": "、".join(text for _, text in group)}


def release(teacher: User, targets: Collection[str]) -> None:
    """Forget the feedback on these words. Their questions stay as they are."""
    teacher.questions.filter(target__in=targets).update(teaches=False)
