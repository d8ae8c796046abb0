"""A question from the wordbook, which says what is true of a word while the model chooses the options."""

import random
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from lexicon import ruby, spelling, wordbook
from lexicon.dictionary import glosses
from lexicon.dictionary.words import LEVELS, Entry
from lexicon.wordbook import WordSense
from quizgen.items.item import Evidence, Item, Option, Stem
from quizgen.items.synonym.assembling import difficulty_of
from quizgen.maker import thresholds
from quizgen.maker.distractors import among
from quizgen.maker.evidence.features import Features
from quizgen.maker.evidence.similarity import cosine
from quizgen.maker.order import Order
from quizgen.maker.sentences import carrying, written
from quizgen.maker.sentences.frames import Frame
from quizgen.maker.sentences.sentence import Sentence
from quizgen.maker.words import senses
from quizgen.maker.words.glossing import described

SAME = Evidence("wordbook")


class Choices:
    """The stem of one sense, and all its options. An option is named by its text in the wordbook."""

    def __init__(
        self,
        entry: Entry,
        sense: WordSense,
        features: Features,
        class_level: str,
        own: Sentence | None = None,
    ) -> None:
        """`own` is a teacher's sentence, to which the sense's options have been carried over."""
        self._entry, self.sense, self._features, self._own = entry, sense, features, own
        self._options: dict[str, Option] = {}
        self._class_level = class_level
        self._grade, self._script_grade = LEVELS.index(sense.level), LEVELS.index(class_level or sense.level)
        if own:
            self._grade = max(self._grade, own.grade)
            # A teacher's text stays as it was written, so the options are not put into kana either.
            self._script_grade = max(self._grade, spelling.N2)
        # Beside a teacher's words an option could be misread as part of a compound, so it is read by its own.
        self._frame = Frame.of(sense, self._script_grade, features.lexicon)
        if own:
            self.stem = Stem(*written.printed(own.parts, self._script_grade), source=own.source)
        else:
            self.stem = Stem(*self._frame.stem, sense.english, wordbook.CREDIT)

    @cached_property
    def _cosines(self) -> dict[str, float | None]:
        """Where the model lacks the word, its keys stand in for it."""
        sense, entry = self.sense, self._entry
        texts = sense.same + sense.other
        word = [entry.normal_form] if self._features.chosen.knows(entry) else self._frame.keys(entry.spelling)
        vectors = self._features.chosen.of_keys([word, *map(self._frame.keys, texts)])
        own = next((one for one in vectors[: 1 + len(sense.same)] if one is not None), None)
        return {text: cosine(own, one) for text, one in zip(texts, vectors[1:], strict=True)}

    @property
    def is_in_model(self) -> bool:
        return sum(self._cosines[text] is not None for text in self.sense.other) >= among.COUNT

    def nearness(self, text: str) -> float:
        return self._features.chosen.scaled(self._cosines[text])

    def _fit(self, text: str) -> float:
        """How well it suits the words that a teacher's sentence puts beside it."""
        if not self._own:
            return 0.0
        return thresholds.COMPANY_WEIGHT * carrying.fit(text, self._own, self._features)

    def nearest_first(self, texts: tuple[str, ...]) -> list[str]:
        return sorted(texts, key=lambda text: -self.nearness(text))

    def option(self, text: str) -> Option:
        """The word alone, though a paraphrase shows it in the sentence."""
        if text not in self._options:
            self._options[text] = self._explained(text)
        return self._options[text]

    def _explained(self, text: str) -> Option:
        frame = self._frame
        option = described(text, frame.marked(text), frame.entry(text), self._cosines[text], self._features)
        if self._is_paraphrase and option.lemma == ruby.plain(text) and not option.level:
            option = replace(option, reading="")
        if text not in self.sense.same:
            return option
        if frame.is_wide:
            return replace(option, evidence=(SAME,))
        # A key's own meaning may be that of another sense: 進んで is not "to go forward" for 自発的に.
        own, asked = (set(glosses.stems(meaning)) for meaning in (option.meaning, self.sense.meaning))
        agrees = option.level and " / " not in option.meaning and own & asked - glosses.FUNCTION_WORDS
        return replace(option, meaning=option.meaning if agrees else self.sense.meaning, evidence=(SAME,))

    def items(self, order: Order, rng: random.Random) -> Iterator[Item]:
        """One for each key that can have three distractors, the key nearest in the model first."""
        sense, feedback = self.sense, order.taught("synonym")
        # Looking an option up takes long, so only those that are chosen are, unless some may be barred.
        takes_any = not (order.class_level or feedback.touch(sense.spelling))
        wrong = {
            self._frame.shown(text): text
            for text in sense.other
            if takes_any or self._is_allowed(self.option(text), feedback.bad_distractors, order)
        }
        framed = (self.in_frame(self.option(text), self.stem) for text in self.nearest_first(sense.same))
        keys: Iterable[Option] = (key for key in framed if self._is_allowed(key, feedback.bad_keys, order))
        if taught := feedback.keys_in_sentences.get((sense.spelling, self.stem.text)):
            keys = [taught]
        word = ruby.plain(self.stem.marked_target)
        # Options that were written for another sentence are seldom near enough to this one.
        difficulty = "hard" if self._own and order.difficulty == "standard" else order.difficulty
        for key in keys:
            shown = self.stem.inside(key.text) if self._is_paraphrase else key.text
            nearness = {
                other: self.nearness(text) + self._fit(text)
                for other, text in wrong.items()
                if other != shown
            }
            if chosen := among.choose(word, shown, nearness, difficulty, rng, strict=not taught):
                rng.shuffle(chosen)
                yield self._item(key, [wrong[other] for other in chosen], rng.randrange(4))

    def _is_allowed(self, option: Option, barred: Container[tuple[str, str]], order: Order) -> bool:
        return (self.sense.spelling, option.lemma) not in barred and order.can_read(option)

    @property
    def _is_paraphrase(self) -> bool:
        return self._script_grade <= spelling.N4

    def in_frame(self, option: Option, stem: Stem) -> Option:
        return replace(option, marked=stem.around(option.marked)) if self._is_paraphrase else option

    def _item(self, key: Option, wrong: list[str], answer: int) -> Item:
        sense = self.sense
        options = [self.in_frame(self.option(text), self.stem) for text in wrong]
        options.insert(answer, key)
        grades = [LEVELS.index(option.level) if option.level else self._grade for option in options]
        return Item(
            kind="synonym",
            origin=("corpus" if self._own.source else "inferred") if self._own else "wordbook",
            entry=sense.id,
            sense=senses.place_in(self._entry, sense) + 1 if self._own else sense.number,
            target=sense.spelling,
            form="paraphrase" if self._is_paraphrase else "sentence",
            stem=self.stem,
            options=tuple(options),
            answer=answer,
            reading=sense.reading,
            meaning=sense.meaning,
            pos=self._entry.word_class,
            level=LEVELS[self._grade],
            class_level=self._class_level,
            confidence=thresholds.CARRIED_CONFIDENCE if self._own else thresholds.WORDBOOK_CONFIDENCE,
            difficulty=difficulty_of(self._grade, grades, [self.nearness(text) for text in wrong]),
        )
