"""Help for a teacher who is changing a question: ranked alternatives, and a check on what they type."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property

from lexicon import furigana, ruby
from lexicon.dictionary.words import Entry
from lexicon.lookup import Written, look_up, word_of
from lexicon.sudachi import MAX_CHARACTERS, analyse
from quizgen.items.interface import Alternatives, Revision
from quizgen.items.item import Evidence, Item, Option
from quizgen.items.synonym import assembling
from quizgen.items.synonym.from_wordbook import SAME, Choices
from quizgen.items.synonym.text import SENTENCE_ENDS
from quizgen.maker import thresholds
from quizgen.maker.distractors.choosing import Distractors
from quizgen.maker.evidence.features import Features
from quizgen.maker.evidence.scorers import scorer
from quizgen.maker.keys import ranking
from quizgen.maker.keys.ranking import Key
from quizgen.maker.sentences import grammar, sentence
from quizgen.maker.sentences.printing import SPACE
from quizgen.maker.sentences.slots import citation_slot, inflect
from quizgen.maker.words.candidates import grade_of, is_same_word


def revision(features: Features, distractors: Distractors, item: Item) -> Revision:
    inferred = InferredRevision(features, distractors, item)
    entry = features.lexicon.entry(item.entry) if item.entry and item.origin == "wordbook" else None
    for sense in features.wordbook.senses(entry.id) if entry else ():
        if entry and sense.number == item.sense and sense.same:
            choices = Choices(entry, sense, features, item.class_level)
            # The options are inflected like the underlined word, and so go with it and no other form.
            if ruby.plain(choices.stem.marked_target) == ruby.plain(item.stem.marked_target):
                return WordbookRevision(choices, item, inferred)
    return inferred


class WordbookRevision:
    """Offers only the entry's other options, which were checked in this sentence. Typed ones are inferred."""

    def __init__(self, choices: Choices, item: Item, inferred: "InferredRevision") -> None:
        self._choices, self._item, self._inferred = choices, item, inferred
        self._options = cache(self._framed)

    def _framed(self, texts: tuple[str, ...]) -> list[Option]:
        choices = self._choices
        return [
            choices.in_frame(choices.option(text), self._item.stem) for text in choices.nearest_first(texts)
        ]

    def _find(self, typed: str, texts: tuple[str, ...]) -> Option | None:
        return next((one for one in self._options(texts) if ruby.plain(typed) in (one.lemma, one.text)), None)

    def alternatives(self) -> Alternatives:
        sense, shown = self._choices.sense, {option.text for option in self._item.options}
        keys, distractors = (
            [option for option in self._options(texts) if option.text not in shown]
            for texts in (sense.same, sense.other)
        )
        return Alternatives(keys, distractors)

    def option(self, typed: str, inflected: bool = True) -> Option:
        sense = self._choices.sense
        return self._find(typed, sense.same + sense.other) or self._inferred.option(typed, inflected)

    def second_answer_evidence(self, typed: str) -> tuple[Evidence, ...] | None:
        if self._find(typed, self._choices.sense.other):
            return None
        key = self._find(typed, self._choices.sense.same)
        return key.evidence if key else self._inferred.second_answer_evidence(typed)

    def is_proofread(self) -> bool:
        choices, item = self._choices, self._item
        own = {option.marked for option in self._options(choices.sense.same + choices.sense.other)}
        return item.stem.parts == choices.stem.parts and own >= {option.marked for option in item.options}


class InferredRevision:
    """Works from the stored item alone, so it serves questions that were written by hand too."""

    def __init__(self, features: Features, distractors: Distractors, item: Item) -> None:
        self._features, self._distractors, self._item = features, distractors, item
        self._is_example = item.stem.source.startswith(sentence.EXAMPLE_SOURCE)

    @cached_property
    def _target(self) -> Entry | None:
        return self._entry(self._item.target, self._item.reading)

    @cached_property
    def _entries(self) -> list[Entry | None]:
        return [self._entry(option.lemma or option.text, option.reading) for option in self._item.options]

    def _entry(self, text: str, reading: str = "") -> Entry | None:
        """The maker has evidence on common words only."""
        lexicon = self._features.lexicon
        entry = look_up(Written(text, reading), lexicon).best if lexicon.spells(text) else None
        entry = entry if entry and text in entry.forms else word_of(text, lexicon)
        return entry if entry and lexicon.is_common(entry) else None

    def _examples(self, owner: Entry) -> list[sentence.Sentence]:
        return sentence.examples(owner, grade_of(self._target or owner), self._features.lexicon)

    def _possible_sentences(self, target: Entry, entry: Entry) -> Iterator[sentence.Sentence]:
        yield from self._examples(target)
        yield from self._examples(entry)

    @cached_property
    def _key(self) -> Key | None:
        """The key in its slot; None if other words cannot be put in the form that the target has there."""
        item, target, lexicon = self._item, self._target, self._features.lexicon
        if not target:
            return None
        entry = self._entries[item.answer] or target
        if item.form == "word":
            return Key(entry, None, citation_slot(target, entry), 0)
        # A sentence was respelt for its level, and Sudachi reads the original better than a line of kana.
        for example in self._possible_sentences(target, entry) if self._is_example else ():
            found = Key(entry, example, example.slot, 0)
            if assembling.stem_of(self._features, target, found).text == item.stem.text:
                return found
        own = sentence.in_text(target, analyse(item.stem.text.replace(SPACE, "")[:MAX_CHARACTERS]), lexicon)
        return Key(entry, own, own.slot, 0) if own else None

    def _option(self, entry: Entry) -> Option:
        assert self._target and self._key
        return assembling.option_of(
            self._features, self._target, entry, self._key, self._item.stem, self._item.form
        )

    def alternatives(self) -> Alternatives:
        target, current, features = self._target, self._key, self._features
        if not target or not current or not features.chosen.knows(target):
            return Alternatives()
        # Wherever it came from, the teacher has kept the sentence, and the target stands in it now.
        here = [replace(current.sentence, owner=target, origin="passage")] if current.sentence else []
        entries = ranking.shortlist(target, features, 2 * thresholds.ALTERNATIVES)
        keys = [
            found.entry
            for found in ranking.rank(
                target, entries, lambda owner: here if owner is target else [], features, floor=0
            )
            if bool(found.sentence) == bool(here)
            and found.slot == current.slot
            and found.confidence >= thresholds.MIN_ALTERNATIVE_CONFIDENCE
        ]
        wrong = []
        if features.chosen.knows(current.entry):
            wrong = self._distractors.ranked(
                target, current, assembling.printed_grade(target, current), thresholds.ALTERNATIVES + 3
            )
        new_keys, new_wrong = (
            [e for e in found if e not in self._entries][: thresholds.ALTERNATIVES] for found in (keys, wrong)
        )
        return Alternatives(
            list(map(self._option, new_keys)),
            list(map(self._option, new_wrong)),
            self._sentences(target, current),
        )

    def _sentences(self, target: Entry, current: Key) -> list[Item]:
        item, features = self._item, self._features
        entries = [entry for entry in self._entries if entry]
        if len(entries) < len(item.options):
            return []
        wrong = entries[: item.answer] + entries[item.answer + 1 :]
        ranked = ranking.rank(
            target,
            [current.entry],
            self._examples,
            features,
            floor=0,
        )
        items = [
            self._keeping_edits(assembling.item_of(self._features, target, found, wrong, item.answer))
            for found in sorted(ranked, key=lambda found: not found.sentence)
            if found.confidence >= thresholds.MIN_ALTERNATIVE_CONFIDENCE
            and all(inflect(entry, entry.spelling, found.slot, features.usage) for entry in wrong)
            and (
                not found.sentence
                or all(grammar.can_fill(entry, found.sentence, features) for entry in wrong)
            )
        ]
        return [other for other in items if other.stem.text != item.stem.text][: thresholds.ALTERNATIVES]

    def _keeping_edits(self, other: Item) -> Item:
        """Another sentence changes how the words are inflected, and nothing that is said about them."""
        item = self._item
        options = tuple(
            replace(old, marked=old.marked if old.text == new.text else new.marked, evidence=new.evidence)
            for old, new in zip(item.options, other.options, strict=True)
        )
        told = {name: getattr(item, name) for name in ("target", "reading", "meaning", "level")}
        return replace(other, options=options, **told)

    def option(self, typed: str, inflected: bool = True) -> Option:
        """A word in its dictionary form is inflected for the slot; anything else is shown as typed."""
        entry, target, features = self._typed_entry(typed), self._target, self._features
        # An example's translation is evidence too.
        if not inflected and not self._is_example:
            if not entry or not target:
                return Option(typed)
            similarity = assembling.similarity_of(features, target, entry)
            return Option(typed, similarity=similarity, evidence=features.shown(target, entry))
        marked = typed if "《" in typed else furigana.annotate(typed)
        # A word typed among whole sentences takes its place in one.
        if self._item.form == "paraphrase" and not typed.endswith(SENTENCE_ENDS):
            marked = self._item.stem.around(marked)
        if not entry or not self._target:
            return Option(marked)
        slot = self._key or Key(entry, None, citation_slot(self._target, entry), 0)
        option = assembling.option_of(
            self._features, self._target, entry, slot, self._item.stem, self._item.form
        )
        word = typed if typed in entry.forms else typed.removesuffix("する")
        inflects = self._key and word in entry.forms and inflect(entry, word, slot.slot, self._features.usage)
        return option if inflects else replace(option, marked=marked)

    def is_proofread(self) -> bool:
        return False

    def _typed_entry(self, typed: str) -> Entry | None:
        text = ruby.plain(typed)
        return self._entry(self._item.stem.inside(text) if self._item.form == "paraphrase" else text)

    def second_answer_evidence(self, typed: str) -> tuple[Evidence, ...] | None:
        entry, features = self._typed_entry(typed), self._features
        word = word_of(ruby.plain(typed), features.lexicon)
        if word and self._target in features.candidates.confirmed(word):
            return (SAME,)
        for rival in filter(None, (self._target, self._entries[self._item.answer])) if entry else ():
            assert entry
            if _may_mean(rival, entry, features):
                evidence = features.shown(rival, entry)
                if not any(found.kind == "antonym" for found in evidence):
                    return evidence
        return None


def _may_mean(word: Entry, other: Entry, features: Features) -> bool:
    if other.id in features.candidates.links(word) or is_same_word(word, other):
        return True
    nearness = features.refined.between(word, other)
    if nearness is not None and nearness < thresholds.MIN_DEFENSIBLE_SIMILARITY:
        return False
    return scorer("defensible")([features.pair(word, other)])[0] >= thresholds.LIKELY_DEFENSIBLE
