"""A question on one word, from what is safe to ask without a teacher's review."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from django.db.models import Q

from embeddings.models import VectorModel
from lexicon.lookup import Written, look_up
from quizgen.classroom import modes
from quizgen.classroom.models import Answer, Classroom, Quiz, QuizQuestion
from quizgen.items.item import Item
from quizgen.maker.maker import Maker
from quizgen.maker.order import Asked, Order, ReviewFeedback
from quizgen.questions import field_source, making
from quizgen.questions.models import Question, QuestionVersion
from quizgen.questions.wordlists import choices
from quizgen.questions.wordlists.lines import Line
from quizgen.study import misses, sources, words
from quizgen.study.limits import Limits
from quizgen.study.models import Card, ListedWord, StudyList
from quizgen.study.words import Word

# The dictionaries alone make these true, wherever the sentence is from.
DICTIONARY_KINDS = ("reading", "spelling", "meaning")
WORDBOOK_KINDS = ("cloze", "synonym", "usage", "formation")
# Their options are words that the feedback must explain.
_GLOSSED_KINDS = ("cloze", "synonym")
# A list's meanings may be in any language, so wrong options are the meanings of this many other words of it.
COMPANIONS = 8
# A word's sentence rests for this many of its turns.
SENTENCE_REST = 2
_BANK, _MISS = "bank", "miss"


class Offer(NamedTuple):
    item: Item
    accepted: int
    version: QuestionVersion | None = None

    @classmethod
    def of(cls, item: Item, version: QuestionVersion | None = None) -> "Offer":
        return cls(item, 1 << item.answer, version)

    def shuffled(self) -> "Offer":
        item = self.item
        order = random.sample(range(len(item.options)), len(item.options))
        accepted = sum(1 << place for place, index in enumerate(order) if self.accepted >> index & 1)
        dealt = replace(item, options=tuple(item.options[i] for i in order), answer=order.index(item.answer))
        return Offer(dealt, accepted, self.version)


def is_safe(item: Item) -> bool:
    if item.kind in DICTIONARY_KINDS:
        return True
    is_explained = item.kind not in _GLOSSED_KINDS or all(option.meaning for option in item.options)
    return item.origin == "wordbook" and is_explained


def written(
    maker: Maker,
    asked: Sequence[Asked],
    kind: str,
    seed: int,
    in_field: bool = False,
    unlike: Item | None = None,
) -> Item | None:
    """On the first word, and not in the sentence of `unlike`. The others only lend their meanings."""
    first = asked[0]
    # The tokenizer's reading of a word that no dictionary has is a guess, unless the teacher gave it too.
    if first.doubt and kind != "meaning" and first.entry.reading not in first.text:
        return None
    order = Order(1, seed, words=asked, kinds=(kind,), **(field_source.ORDER if in_field else {}))
    if unlike:
        used = ReviewFeedback(bad_sentences=frozenset({(unlike.target, unlike.context or "")}))
        order = replace(order, feedback={kind: used})
    for item in maker.make(order).items:
        is_meant = item.origin != "wordbook" or first.written_sense in (None, item.sense)
        is_its_own = item.entry == first.entry.id if first.entry.id else item.target == first.entry.spelling
        if is_meant and is_its_own and is_safe(item):
            return item
    return None


def asked_for(word: Word, maker: Maker) -> list[Asked]:
    """A word of the wordbook is named in kana, so that it is spelt as its level would spell it."""
    entry = maker.lexicon.entry(word.entry) or look_up(Written(word.text), maker.lexicon).sure
    sense = word.written
    return (
        [Asked(sense.reading if sense else word.text, entry, written_sense=word.sense or None)]
        if entry
        else []
    )


class Asker:
    def __init__(self, limits: Limits) -> None:
        self.limits, self.learner = limits, limits.learner

    def ask(self, word: Word, card: Card | None, field: VectorModel | None) -> Offer | None:
        """In the kind that the word had longest ago, and if possible in a new item and another sentence."""
        turns = self.learner.turns.filter(name=word.name)
        past = list(turns.values_list("kind", "version", "fingerprint", "context"))
        lately = {context for *_, context in past[-SENTENCE_REST:]} - {None}
        last = {kind: turn for turn, (kind, *_) in enumerate(past)}
        last |= {way: turn for turn, (_, version, *_) in enumerate(past) if version for way in (_BANK, _MISS)}
        kinds = [*DICTIONARY_KINDS, *WORDBOOK_KINDS * bool(word.sense)]
        # A meaning question has no sentence, so it waits for the kinds that have.
        ways = [_MISS, _BANK, *sorted(random.sample(kinds, len(kinds)), key="meaning".__eq__)]
        if card and not card.asked_at:
            last.pop(_MISS, None)
        seen, repeat = {fingerprint for _, _, fingerprint, _ in past}, None
        for way, offer in self._offers(sorted(ways, key=lambda way: last.get(way, -1)), word, card, field):
            if self.limits.allows(offer.item):
                is_fresh = (
                    words.fingerprint(offer.item) not in seen and words.context(offer.item) not in lately
                )
                if is_fresh or (way == _MISS and way not in last):
                    return offer.shuffled()
                repeat = repeat or offer
        return repeat.shuffled() if repeat else None

    def _offers(
        self, ways: list[str], word: Word, card: Card | None, field: VectorModel | None
    ) -> Iterator[tuple[str, Offer]]:
        lists = sources.lists_of(self.learner)
        rows = ListedWord.objects.filter(study_list__in=lists, name=word.name)
        listed = rows.filter(study_list__plans__learner=self.learner).first() or rows.last()
        maker, asked = None, None
        for way in ways:
            if way == _MISS:
                yield from ((way, offer) for offer in self._missed(card.miss if card else None))
            elif way == _BANK:
                yield from ((way, offer) for offer in (_banked(listed.study_list, word) if listed else ()))
            elif maker := maker or (making.maker_for(field) if field else making.maker_behind(None)):
                asked = _named(word, maker, listed, bool(field)) if asked is None else asked
                own = asked if way == "meaning" else asked[:1]
                if own and (item := written(maker, own, way, making.new_seed(), bool(field))):
                    yield way, Offer.of(item)
                    can_move = item.context and way in DICTIONARY_KINDS
                    other = can_move and written(maker, own, way, making.new_seed(), bool(field), item)
                    if other and other.context:
                        yield way, Offer.of(other)

    def _missed(self, miss: Answer | None) -> Iterator[Offer]:
        """The quiz's question while it stands. An edited one may be meant for an exam."""
        if miss and misses.is_miss(miss) and misses.is_shown(miss, self.limits.keys):
            asked = miss.question
            banked = asked.version.question
            if banked.status == Question.Status.APPROVED and banked.current_id == asked.version_id:
                yield Offer(asked.item, asked.accepted, asked.version)


def _named(word: Word, maker: Maker, listed: ListedWord | None, in_field: bool) -> list[Asked]:
    if in_field:
        return [own] if (own := sources.of_field(maker).get(word)) else []
    if not listed:
        return asked_for(word, maker)
    rows = [listed]
    if Written(*listed.written).meaning:
        rows += listed.study_list.words.exclude(pk=listed.pk).order_by("?")[:COMPANIONS]
    lines = [Line("", "", Written(*row.written)) for row in rows]
    asked = choices.settle(choices.of(lines, maker.lexicon), {})[0]
    # An update of the dictionary may have changed what the line means.
    if not asked or asked[0].entry.id != word.entry:
        return asked_for(word, maker)
    return [asked[0]._replace(written_sense=word.sense or None), *asked[1:]]


def _banked(study_list: StudyList, word: Word) -> Iterator[Offer]:
    """Not those of any exam, even one to come or another class's, until its answers are out."""
    teacher = study_list.bank
    if not teacher or not Classroom.objects.managed_by(teacher).filter(study_lists=study_list).exists():
        return
    found = Question.objects.approved_for(teacher).filter(target=word.text).order_by("?")
    for question in (one for one in found[:10] if words.of_item(one.item).name == word.name):
        copies = Q(version__question=question.family) | Q(version__question__original=question.family)
        exams = Quiz.objects.filter(
            mode__in=modes.ASSESSED, pk__in=QuizQuestion.objects.filter(copies).values("quiz")
        )
        if all(exam.released or (exam.is_closed and exam.answers_are_out) for exam in exams):
            yield Offer.of(question.item, question.version)
