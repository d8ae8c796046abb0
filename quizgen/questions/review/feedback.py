"""What a teacher's rejections and corrections tell the maker."""

from collections import defaultdict
from collections.abc import Collection
from itertools import groupby
from operator import itemgetter

from django.db.models import Q
from django.utils.translation import gettext

from quizgen.accounts.models import User
from quizgen.items.interface import Review
from quizgen.items.item import DEFAULT_KIND
from quizgen.items.kinds import KINDS
from quizgen.maker.order import ReviewFeedback
from quizgen.questions.models import Question, QuestionVersion


def feedback_of(teacher: User, kind: str = DEFAULT_KIND) -> ReviewFeedback:
    """Read afresh from the bank, so whatever is undone there is unlearnt. Deleted questions still count."""
    reviewed = Q(question__status=Question.Status.REJECTED) | Q(question__current__number__gt=1)
    firsts = QuestionVersion.objects.filter(
        reviewed, question__owner=teacher, question__teaches=True, number=1, data__kind=kind
    )
    return KINDS[kind].learn(
        Review(
            first.item,
            first.question.item,
            first.question.status == Question.Status.APPROVED,
            first.question.fault,
        )
        for first in firsts.select_related("question__current").order_by("question__changed_at")
    )


def held_back(teacher: User) -> list[tuple[str, list[str]]]:
    """Each word that the feedback bears on, the latest first, with what it says of it."""
    feedback = feedback_of(teacher)
    said = defaultdict(list)
    for target in feedback.skip_targets:
        said[target].append(gettext("Not drawn from a level"))
    for pairs, message in (
        (feedback.keys.items(), gettext("Your answer: %(words)s")),
        (feedback.bad_keys, gettext("Not as its answer: %(words)s")),
        (feedback.bad_distractors, gettext("Not as wrong options: %(words)s")),
        (feedback.bad_sentences, gettext("Not in the sentence: %(words)s")),
    ):
        for target, group in groupby(sorted(pairs), key=itemgetter(0)):
            said[target].append(message % {"words": "、".join(text for _, text in group)})
    latest = teacher.questions.order_by("-changed_at").values_list("target", flat=True)
    return [(target, said[target]) for target in dict.fromkeys(latest) if target in said]


def release(teacher: User, targets: Collection[str]) -> None:
    """Forget the feedback on these words. Their questions stay as they are."""
    teacher.questions.filter(target__in=targets).update(teaches=False)
