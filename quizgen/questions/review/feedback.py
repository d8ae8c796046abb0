"""What a teacher's rejections and corrections tell the maker."""

from collections import defaultdict
from collections.abc import Collection
from itertools import groupby
from operator import itemgetter

from django.db.models import Q
from django.utils.translation import gettext

from quizgen.accounts.models import User
from quizgen.items.item import Item
from quizgen.maker.order import ReviewFeedback
from quizgen.questions.models import Question, QuestionVersion

Fault = Question.Fault


def feedback_of(teacher: User) -> ReviewFeedback:
    """Read afresh from the bank, so whatever is undone there is unlearnt. Deleted questions still count."""
    reviewed = Q(question__status=Question.Status.REJECTED) | Q(question__current__number__gt=1)
    firsts = QuestionVersion.objects.filter(
        reviewed, question__owner=teacher, question__teaches=True, number=1
    )
    skip_targets = set()
    bad_sentences: set[tuple[str, str]] = set()
    bad_keys: set[tuple[str, str]] = set()
    bad_distractors: set[tuple[str, str]] = set()
    keys = {}
    for first in firsts.select_related("question__current").order_by("question__changed_at"):
        made, item, fault = first.item, first.question.item, first.question.fault
        target = item.target
        if made.target == target:
            bad_distractors |= _distractors(made) - _distractors(item)
            if made.sentence and made.sentence != item.sentence:
                bad_sentences.add((target, made.sentence))
            if made.key.lemma != item.key.lemma:
                bad_keys.add((target, made.key.lemma))
                if first.question.status == Question.Status.APPROVED:
                    keys[target] = item.key.lemma
        if fault == Fault.WRONG_KEY:
            bad_keys.add((target, item.key.lemma))
            keys.pop(target, None)
        elif fault == Fault.SECOND_ANSWER:
            bad_distractors |= _distractors(item)
        elif fault == Fault.SENTENCE and item.sentence:
            bad_sentences.add((target, item.sentence))
        elif fault:
            skip_targets.add(target)
    return ReviewFeedback(
        frozenset(skip_targets),
        frozenset(bad_keys),
        frozenset(bad_distractors),
        frozenset(bad_sentences),
        keys,
    )


def held_back(teacher: User) -> list[tuple[str, list[str]]]:
    """Each word that the lessons bear on, the latest first, with what they say of it."""
    lessons = feedback_of(teacher)
    said = defaultdict(list)
    for target in lessons.skip_targets:
        said[target].append(gettext("Not drawn from a level"))
    for pairs, wording in (
        (lessons.keys.items(), gettext("Your answer: %(words)s")),
        (lessons.bad_keys, gettext("Not as its answer: %(words)s")),
        (lessons.bad_distractors, gettext("Not as wrong options: %(words)s")),
        (lessons.bad_sentences, gettext("Not in the sentence: %(words)s")),
    ):
        for target, group in groupby(sorted(pairs), key=itemgetter(0)):
            said[target].append(wording % {"words": "、".join(text for _, text in group)})
    latest = teacher.questions.order_by("-changed_at").values_list("target", flat=True)
    return [(target, said[target]) for target in dict.fromkeys(latest) if target in said]


def release(teacher: User, targets: Collection[str]) -> None:
    """Forget the lessons on these words. Their questions stay as they are."""
    teacher.questions.filter(target__in=targets).update(teaches=False)


def _distractors(item: Item) -> set[tuple[str, str]]:
    return {(item.target, option.lemma) for option in item.options if option != item.key}
