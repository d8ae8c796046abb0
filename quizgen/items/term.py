"""用語: a field's term and its definition, either way round. The wrong ones are the nearest other terms."""

import random
import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import combinations

from embeddings.field.record import Definition
from embeddings.store import Matrix
from lexicon import furigana, ruby
from lexicon.script import searchable
from lexicon.sudachi import analyse
from quizgen.items import wording
from quizgen.items.interface import Kind, Layout
from quizgen.items.item import Form, Item, Option, Stem, Typing
from quizgen.items.pools import Pool, PoolWriter
from quizgen.maker import thresholds
from quizgen.maker.evidence.features import Features
from quizgen.maker.evidence.similarity import content_words
from quizgen.maker.order import Order
from quizgen.maker.words import fields
from quizgen.maker.words.targets import Target

# Of a definition, in characters. A longer one can still be a stem.
MIN_TELLING, MAX_OPTION = 20, 60
SHORTER_BY = 6
FOR_A_CUE = 5  # wrong options that are tried for having a letter
USUALLY_REVERSE = 0.8
MAX_JARGON = 1  # words, in a definition that is a wrong option
_ONE_OF = re.compile("の(?:[一1１]つ|ひとつ|一種|一派|一分野|一形態)(?:の.{1,3})?$")
_FRAME = frozenset(("於く", "置く", "為る", "有る", "事", "物", "為", "因る"))


class Writer(PoolWriter):
    kind = "term"

    def __init__(self, features: Features) -> None:
        super().__init__(features)
        self._field = fields.of(features)

    @cached_property
    def _vectors(self) -> dict[Definition, tuple[Matrix, Matrix]]:
        """Of each term, and of its definition."""
        field = self._field
        assert field
        return {
            one: (field.vector(list(one.normal_forms)), field.vector(content_words(analyse(one.text))))
            for one in field.definitions.values()
        }

    def of_level(self, order: Order) -> Iterable[Target]:
        terms = self._field.terms if self._field else []
        return [Target(one.entry) for one in terms if one.text not in order.in_bank]

    def target_of(self, item: Item) -> Target | None:
        terms = self._field.terms if self._field else []
        return next((Target(one.entry) for one in terms if one.text == item.target), None)

    def pools(self, target: Target, order: Order) -> Iterator[Pool]:
        if not (self._field and (own := self._field.definition(target.entry))):
            return
        if fields.is_spelt_out(own) and len(order.kinds) > 1:
            return
        others = self._others(own)
        about = {"target": own.term, "origin": "corpus"}
        about["reading"] = own.reading or target.entry.reading
        # Four definitions are four chances of a garbled one, so that way round is the rarer.
        is_usual = random.Random(f"{order.seed} {own.term}").random() < USUALLY_REVERSE
        for is_reverse in (is_usual, not is_usual):
            if _is_vague(own) if is_reverse else len(own.text) > MAX_OPTION:
                continue
            fitting = {one: merit for one, merit in others.items() if is_reverse or self._is_option(one, own)}
            wrong = {one: _option(one, is_reverse) for one in fitting}
            sets = _fair_sets(own, fitting, is_reverse)
            stem = Stem("", _annotated(own.text) if is_reverse else _marked(own), "", source=own.credit)
            key, form = _option(own, is_reverse), "reverse" if is_reverse else "word"
            if sets:
                yield Pool(
                    self.draft(target, order, None, stem, key, form=form, **about),
                    {option: others[one] for one, option in wrong.items()},
                    {tuple(wrong[one].text for one in three): merit for three, merit in sets.items()},
                )

    def _is_option(self, one: Definition, key: Definition) -> bool:
        """A short one goes only beside a short key, which would stand out among long ones."""
        is_plain = self._field and len(self._field.jargon(analyse(one.text))) <= MAX_JARGON
        is_long_enough = len(one.text) >= min(MIN_TELLING, len(key.text) - SHORTER_BY)
        return (
            bool(is_plain) and is_long_enough and len(one.text) <= MAX_OPTION and not _ONE_OF.search(one.text)
        )

    def _others(self, own: Definition) -> dict[Definition, float]:
        term, said = self._vectors[own]
        found = {
            one: float(term @ vectors[0] + said @ vectors[1]) / 2
            for one, vectors in self._vectors.items()
            if said @ vectors[1] < thresholds.MAX_DEFINITION_LIKENESS
        }
        ranked, cues = sorted(found, key=lambda one: -found[one]), fields.cues(own)
        # One that has a letter which links the term to its definition tempts from farther away.
        nearest = (
            one
            for place, one in enumerate(ranked)
            if place < thresholds.TERM_RIVALS or cues & fields.letters(one.term + one.text)
        )
        plain = (one for one in nearest if self._is_another_thing(own, one))
        return {one: found[one] + thresholds.SAME_SORT_BONUS * (_sort(one) == _sort(own)) for one in plain}

    def _is_another_thing(self, own: Definition, other: Definition) -> bool:
        """Not another name for it, and neither a sort of it nor what it is a sort of."""
        assert self._field
        for one, two in ((own, other), (other, own)):
            names = {one.term, *(name for name in self._field.field.other_names(one.term) if len(name) > 1)}
            if one.article == two.article or any(name in two.term or name in two.text for name in names):
                return False
        # 本堂 and 仏堂 end alike and share words, so one may well be a sort of the other.
        ours, theirs = _said(own.text), _said(other.text)
        is_akin = own.term[-1] == other.term[-1]
        shared = len(ours & theirs)
        if (is_akin and shared > 1) or 2 * shared > min(len(ours), len(theirs)):
            return False
        return not self._is_named_alike(own.term, other.term)

    def _is_named_alike(self, one: str, other: str) -> bool:
        def glosses(term: str) -> set[str]:
            entries = (entry for entry in self.features.lexicon.anywhere(term) if term in entry.forms)
            return {core for entry in entries for core in self.features.candidates.meanings.of(entry).cores}

        names = self._field.field.other_names(one) if self._field else set()
        return other in names or not glosses(one).isdisjoint(glosses(other))

    def is_right(self, item: Item, text: str) -> bool:
        return self._is_named_alike(item.target, text)


@lru_cache(maxsize=4096)
def _said(text: str) -> frozenset[str]:
    return frozenset(content_words(analyse(text))) - _FRAME


def _is_vague(one: Definition) -> bool:
    """It says what sort of thing its term is, and so may be true of another."""
    return len(one.text) < MIN_TELLING or bool(_ONE_OF.search(one.text))


def _sort(one: Definition) -> str:
    """A definition ends in the sort of thing that it defines."""
    return one.text[-2:]


def _fair_sets(
    own: Definition, others: dict[Definition, float], is_reverse: bool
) -> dict[tuple[Definition, ...], float]:
    """Those in which every letter that links the term and its definition is in a wrong option too."""
    cues = fields.cues(own)
    has = {one: cues & fields.letters(one.term if is_reverse else one.text) for one in others}
    ranked = sorted(others, key=lambda one: -others[one])
    holders = (one for cue in sorted(cues) for one in [one for one in ranked if cue in has[one]][:FOR_A_CUE])
    tried = dict.fromkeys([*ranked[: thresholds.POOL_SIZE], *holders])
    fair = (three for three in combinations(tried, 3) if set().union(*map(has.__getitem__, three)) == cues)
    return {three: sum(map(others.__getitem__, three)) / 3 for three in fair}


def _annotated(text: str) -> str:
    return furigana.only_sure([furigana.annotate(text)])[0]


def _marked(one: Definition) -> str:
    return ruby.mark(furigana.align(one.term, one.reading)) if one.reading else _annotated(one.term)


def _option(one: Definition, is_reverse: bool) -> Option:
    if is_reverse:
        return Option(_marked(one), one.term, one.reading, one.text, source=one.credit)
    return Option(_annotated(one.text), one.term, one.reading, source=one.credit)


def _typed(text: str) -> str:
    return text if "《" in text else _annotated(text)


def _parse(typing: Typing, old: Item | None) -> tuple[Form, Stem]:
    prompt = typing.sentence.strip("【】") or typing.word
    is_reverse = len(ruby.plain(prompt)) > len(ruby.plain(typing.key))
    return "reverse" if is_reverse else "word", Stem("", prompt if old else _typed(prompt), "")


def _is_given_away(item: Item, other: Item) -> bool:
    """Its definition is printed in the other too, where a learner can rule it in or out."""
    definition = item.stem.text if item.form == "reverse" else item.key.text
    return other.kind == "term" and any(option.text == definition for option in other.options)


def _layout(item: Item) -> Layout:
    if item.form == "reverse":
        asks = "次の説明に当てはまる用語を", "つぎの　せつめいに　あう　ことばは　どれですか。", "何のこと？"
    else:
        asks = (
            "次の用語の説明として最もよいものを",
            "つぎの　ことばの　せつめいは　どれですか。",
            "正しい説明は？",
        )
    return Layout(*wording.instructions(item, *asks), item.stem.marked_target, "", "", item.form != "reverse")


KIND = Kind(
    title="用語",
    writer=Writer,
    # It looks like a synonym question whose 【】 were forgotten.
    recognises=lambda typing: False,
    parse=_parse,
    layout=_layout,
    subjects=lambda item: [("term", searchable(item.target))],
    is_scarce=True,
    is_given_away=_is_given_away,
    tested=lambda item: item.key.marked if item.form == "reverse" else item.stem.marked_target,
    typed_option=lambda text, item: None if item.form == "reverse" else _typed(text),
)
