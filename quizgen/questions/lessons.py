"""What a teacher's rejections and corrections tell the maker."""

from django.db.models import Q

from quizgen.accounts.models import User
from quizgen.questions.maker.item import Item
from quizgen.questions.maker.order import Lessons
from quizgen.questions.models import Question, QuestionVersion

Fault = Question.Fault


def lessons_of(teacher: User) -> Lessons:
    """Read afresh from the bank, so whatever is undone there is unlearnt. Deleted questions still count."""
    reviewed = Q(question__status=Question.Status.REJECTED) | Q(question__current__number__gt=1)
    firsts = QuestionVersion.objects.filter(reviewed, question__owner=teacher, number=1)
    skip_targets, bad_sentences = set(), set()
    bad_keys: set[tuple[str, str]] = set()
    bad_distractors: set[tuple[str, str]] = set()
    keys = {}
    for first in firsts.select_related("question__current").order_by("question__changed_at"):
        made, item, fault = first.item, first.question.item, first.question.fault
        target = item.target
        if made.target == target:
            bad_distractors |= _distractors(made) - _distractors(item)
            if made.sentence and made.sentence != item.sentence:
                bad_sentences.add(made.sentence)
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
            bad_sentences.add(item.sentence)
        elif fault:
            skip_targets.add(target)
    return Lessons(
        frozenset(skip_targets),
        frozenset(bad_keys),
        frozenset(bad_distractors),
        frozenset(bad_sentences),
        keys,
    )


def _distractors(item: Item) -> set[tuple[str, str]]:
    return {(item.target, option.lemma) for option in item.options if option != item.key}
