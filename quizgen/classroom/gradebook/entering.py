"""Typed scores. Only what a teacher changed is saved, and never over a change that they have not seen."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal

from django.db import transaction
from django.utils.translation import gettext as _

from quizgen.classroom.models import PaperTest, Quiz

ABSENT = "absent"
# あ is the A key with the IME on.
_ABSENCES = {ABSENT, "a", "ab", "abs", "あ", "欠", "欠席", "けっせき", "休", "休み"}
_SCORE = re.compile(r"([0-9]{1,4}(?:[.,。][0-9]{1,2})?)\s*点?")


def canonical(typed: str) -> str | None:
    """Empty, ABSENT or a number in its shortest form. None if it is none of these."""
    text = unicodedata.normalize("NFKC", typed).strip().casefold()
    if score := _SCORE.fullmatch(text):
        return f"{Decimal(re.sub('[,。]', '.', score[1])).normalize():f}"
    return ABSENT if text in _ABSENCES else None if text else ""


def stored(test: Quiz | PaperTest) -> dict[int, str]:
    """By learner, in canonical form."""
    return {
        learner: ABSENT if score is None else f"{score.normalize():f}"
        for learner, score in test.marks.values_list("learner", "score")
    }


def shown(value: str) -> str:
    return _("Absent") if value == ABSENT else value


def full_marks(test: Quiz | PaperTest) -> int:
    return test.out_of if isinstance(test, PaperTest) else test.questions.filter(void=False).count()


@transaction.atomic
def save(test: Quiz | PaperTest, typed: Mapping[int, str], seen: Mapping[int, str]) -> dict[int, str]:
    """`seen` is what the page showed. Returns, by learner, why a score was not saved."""
    test = type(test).objects.select_for_update().get(pk=test.pk)
    if test.classroom:
        test.classroom.refuse_if_archived()
    now, out_of, refused = stored(test), full_marks(test), {}
    for learner, text in typed.items():
        value, before, current = canonical(text), seen.get(learner, ""), now.get(learner, "")
        if value in (before, current):
            continue
        if value is None or (value not in ("", ABSENT) and Decimal(value) > out_of):
            refused[learner] = _("Type a score from 0 to %(limit)s, or A for absent.") % {"limit": out_of}
        elif current != before:
            problem = _("This was changed to %(value)s meanwhile. Save again to replace that.")
            refused[learner] = problem % {"value": shown(current) or "–"}
        elif value:
            score = None if value == ABSENT else Decimal(value)
            test.marks.update_or_create(learner_id=learner, defaults={"score": score, "out_of": out_of})
        else:
            test.marks.filter(learner=learner).delete()
    return refused
