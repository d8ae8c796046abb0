"""Where new words come from: a level, a model's field or a teacher's list."""

import random
from collections.abc import Sequence
from functools import lru_cache

from django.db.models import QuerySet

from embeddings.models import VectorModel
from lexicon import wordbook
from lexicon.counts import usage
from lexicon.dictionary import decency
from lexicon.dictionary.store import Lexicon
from quizgen.accounts.models import User
from quizgen.classroom.models import Classroom
from quizgen.maker.maker import Maker
from quizgen.maker.order import Asked
from quizgen.questions import field_source, making
from quizgen.study import words
from quizgen.study.models import Plan, StudyList
from quizgen.study.words import Word

# A level's words are shuffled within runs of this many, so that it does not open with する, いる and ある.
RUN = 200


def lists_of(learner: User) -> QuerySet[StudyList]:
    """A teacher may study what they assign."""
    classes = Classroom.objects.managed_by(learner) if learner.teaches else learner.classrooms.all()
    return StudyList.objects.filter(classroom__in=classes).order_by("-pk")


def fields() -> list[VectorModel]:
    return [model for model in VectorModel.objects.for_teachers() if model.has_field]


def plan_of(learner: User) -> Plan:
    """Not saved until the learner chooses something. A source that is no longer theirs is left out."""
    plan = Plan.objects.filter(learner=learner).select_related("field", "study_list").first()
    if plan and plan.study_list and not lists_of(learner).filter(pk=plan.study_list.pk).exists():
        plan.study_list = None
    if plan and plan.field and not plan.field.for_teachers:
        plan.field = None
    return plan or Plan(learner=learner)


def words_of(plan: Plan) -> Sequence[Word]:
    if plan.study_list:
        return [Word(*row) for row in plan.study_list.words.values_list("word", "entry", "sense", "level")]
    if plan.field:
        return list(of_field(making.maker_for(plan.field)))
    return of_level(making.lexicon(), plan.level) if plan.level else ()


@lru_cache(maxsize=5)
def of_level(lexicon: Lexicon, level: str) -> list[Word]:
    """The commonest first, and a word's further senses after all the first ones."""
    counts = usage.load()
    ranked = sorted(
        (head.number > 1, -counts.total(entry.normal_form), (word := words.of_sense(head)).name, word)
        for head in wordbook.load().by_id.heads()
        if head.level == level and (entry := lexicon.entry(head.id)) and not decency.is_delicate(entry)
    )
    rng = random.Random(level)
    runs = (ranked[start : start + RUN] for start in range(0, len(ranked), RUN))
    return [row[-1] for run in runs for row in rng.sample(run, len(run))]


@lru_cache(maxsize=3)
def of_field(maker: Maker) -> dict[Word, Asked]:
    """They are asked in the field's sense, which is known to be the wordbook's only if there is no other."""

    def word(one: Asked) -> Word:
        own = wordbook.load().senses(one.entry.id) if len(one.entry.senses) == 1 else ()
        return words.of_sense(own[0]) if own else Word(one.text, one.entry.id, 0, one.entry.level)

    return {word(one): one for one in field_source.asked(maker, ())}
