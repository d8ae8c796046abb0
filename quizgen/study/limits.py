"""What a learner must not be asked: whatever could give away a withheld exam, and withdrawn questions."""

import json
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.db.models import TextField
from django.db.models.functions import Cast

from lexicon import ruby
from quizgen.accounts.models import User
from quizgen.classroom import subjects
from quizgen.classroom.attempts.secrecy import Keys
from quizgen.classroom.models import QuizQuestion, Subject
from quizgen.items import kinds, writtenform
from quizgen.items.item import Item
from quizgen.questions.models import QuestionVersion
from quizgen.study import words
from quizgen.study.models import Turn, Withdrawal


class _Examined(NamedTuple):
    item: Item
    # Of its word and of all its options, or the one that study never asked would be the key.
    spellings: set[str]
    entries: set[int]
    root: str


def _spellings(item: Item) -> set[str]:
    return {item.target, *(option.lemma or option.text for option in item.options)}


@lru_cache(maxsize=4000)
def _examined(data: str) -> _Examined:
    item = Item.from_json(json.loads(data))
    spellings = _spellings(item)
    entries = {item.entry} if item.entry else words.entries_spelt(item.target)
    entries = entries.union(*map(words.entries_spelt, spellings - {item.target}))
    return _Examined(item, spellings, entries, writtenform.root_of(item.target) or item.target)


class Limits:
    def __init__(self, learner: User) -> None:
        self.learner, self.keys = learner, Keys(learner)

    @cached_property
    def _exams(self) -> set[int]:
        return self.keys.withheld()

    @cached_property
    def _examined(self) -> list[_Examined]:
        asked = QuizQuestion.objects.filter(quiz__in=self._exams).values("version")
        as_text = QuestionVersion.objects.filter(pk__in=asked).values_list(
            Cast("data", TextField()), flat=True
        )
        return list(map(_examined, as_text))

    @cached_property
    def _subjects(self) -> set[int]:
        return set(Subject.objects.filter(question__quiz__in=self._exams).values_list("digest", flat=True))

    @cached_property
    def entries(self) -> set[int]:
        return {entry for one in self._examined for entry in one.entries}

    @cached_property
    def spellings(self) -> set[str]:
        return {text for one in self._examined for text in one.spellings}

    def hides_word(self, word: words.Word) -> bool:
        return word.entry in self.entries or word.text in self.spellings

    def hides_text(self, text: str) -> bool:
        return any(one.root in text for one in self._examined)

    def hides(self, item: Item) -> bool:
        """Feedback explains every option and translates the sentence, so neither may hold an exam's word."""
        if not self._exams:
            return False
        lemmas = _spellings(item)
        if item.entry in self.entries or lemmas & self.spellings or subjects.of(0, item) & self._subjects:
            return True
        text = " ".join([*lemmas, *map(ruby.plain, item.texts)])
        # One character is in too many other words to bar them all.
        return any(
            one.root in text and (len(one.root) > 1 or kinds.clash(item, one.item)) for one in self._examined
        )

    def hides_turn(self, turn: Turn) -> bool:
        """Any version of an exam's question counts, whatever was edited."""
        is_twin = turn.version and subjects.of_question(turn.version.question.family) in self._subjects
        return bool(is_twin) or self.hides(turn.item)

    @cached_property
    def _withdrawn(self) -> set[int]:
        own = self.learner.study_reports.values_list("family", flat=True)
        return set(own.union(Withdrawal.objects.values_list("family", flat=True)))

    @cached_property
    def _reported_sentences(self) -> set[int | None]:
        return {words.context(report.item) for report in self.learner.study_reports.all()} - {None}

    def allows(self, item: Item) -> bool:
        is_withdrawn = (
            words.family(item) in self._withdrawn or words.context(item) in self._reported_sentences
        )
        return not is_withdrawn and not self.hides(item)
