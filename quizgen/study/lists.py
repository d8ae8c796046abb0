"""Assigning a list to a class, and who has studied."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from django.db import transaction
from django.db.models import Count, Max, Q, QuerySet
from django.utils import timezone

from common.errors import UserError
from quizgen.classroom.models import Classroom
from quizgen.classroom.rosters import members
from quizgen.maker.maker import Maker
from quizgen.maker.order import Asked, LeftOut
from quizgen.maker.sentences.printing import short_meaning
from quizgen.questions.wordlists import choices
from quizgen.questions.wordlists.lines import Line
from quizgen.study import asking, words
from quizgen.study.models import Card, ListedWord, StudyList, Turn, columns

MAX_WORDS = 500


def read(lines: Sequence[Line], maker: Maker) -> tuple[list[ListedWord], list[LeftOut]]:
    lines = [line for line in lines if line.skipped != "title"]
    if sum(not line.skipped for line in lines) > MAX_WORDS:
        raise UserError("A list to study may have %(limit)s words. Split this one.", limit=MAX_WORDS)
    found: dict[str, ListedWord] = {}
    left_out: list[LeftOut] = []
    for choice in choices.of(lines, maker.lexicon):
        settled, unread = choices.settle([choice], {})
        left_out += unread
        for asked in settled:
            word = words.of_asked(asked)
            if word.name in found:
                left_out.append(LeftOut(asked.text, "repeated"))
            elif problem := _problem(asked, word, maker):
                left_out.append(problem)
            else:
                meaning = asked.meaning or (
                    word.written.meaning if word.written else short_meaning(asked.entry, asked.sense)
                )
                found[word.name] = ListedWord(written=choice.line.word, meaning=meaning, **columns(word))
    return list(found.values()), left_out


def _problem(asked: Asked, word: words.Word, maker: Maker) -> LeftOut | None:
    """Nobody checks which of several words a line was taken for, so none is guessed."""
    if asked.doubt and asked.doubt.reason == "ambiguous":
        return asked.doubt
    if word.sense or any(asking.written(maker, [asked], kind, 0) for kind in asking.DICTIONARY_KINDS):
        return None
    return asked.doubt or LeftOut(asked.text, "no-material")


@transaction.atomic
def save(study_list: StudyList, added: Sequence[ListedWord], left_out: Sequence[LeftOut]) -> None:
    """The words join those that it has. One that it has already takes the new meaning and example."""
    names = {*study_list.words.values_list("name", flat=True)} if study_list.pk else set()
    if len(names | {word.name for word in added}) > MAX_WORDS:
        raise UserError("A list to study may have %(limit)s words. Split this one.", limit=MAX_WORDS)
    # An earlier line is settled by a word that it was offered, or that is written as it was.
    tried = {text for word in added for text in (word.word, word.written[0])} | {one[0] for one in left_out}
    earlier = (LeftOut(*one) for one in study_list.left_out)
    open_still = [one for one in earlier if not any(text == one[0] or text in one[2] for text in tried)]
    study_list.left_out = [*open_still, *left_out][-MAX_WORDS:]
    study_list.save()
    for word in added:
        word.study_list = study_list
    ListedWord.objects.bulk_create(
        added,
        update_conflicts=True,
        unique_fields=["study_list", "name"],
        update_fields=["written", "meaning"],
    )


@dataclass(frozen=True)
class Activity:
    member: members.Member
    last_day: date | None
    week: int  # answers in the last seven days
    met: int
    known: int


def activity(classroom: Classroom, study_list: StudyList | None = None) -> list[Activity]:
    """In all their study, or on one list's words."""
    own = Q(learner__classrooms=classroom)
    if study_list:
        own &= Q(name__in=study_list.words.values("name"))
    lately = Q(day__gt=timezone.localdate() - timedelta(days=7))
    turns = _by_learner(Turn.objects.filter(own), last=Max("day"), week=Count("pk", filter=lately))
    cards = _by_learner(
        Card.objects.filter(own, reviews__gt=0), met=Count("pk"), known=Count("pk", filter=Q(is_known=True))
    )
    return [
        Activity(one, *turns.get(one.learner.pk, (None, 0)), *cards.get(one.learner.pk, (0, 0)))
        for one in members.of(classroom)
    ]


def _by_learner(rows: QuerySet, **figures: Count | Max) -> dict[int, tuple]:
    return {row[0]: row[1:] for row in rows.order_by().values_list("learner").annotate(**figures)}
