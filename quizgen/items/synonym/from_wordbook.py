"""A question from the wordbook, which says what is true of a word while the model chooses the options."""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from lexicon import ruby, spelling, wordbook
from lexicon.dictionary import glosses
from lexicon.dictionary.words import LEVELS, Entry
from lexicon.lookup import word_of
from lexicon.wordbook import WordSense
from quizgen.items.item import Evidence, Item, Option, Stem
from quizgen.items.synonym.assembling import difficulty_of
from quizgen.maker import thresholds
from quizgen.maker.distractors import among
from quizgen.maker.evidence.features import Features
from quizgen.maker.order import Order
from quizgen.maker.sentences import carrying, printing, written
from quizgen.maker.sentences.sentence import Sentence
from quizgen.maker.words import senses

SAME = Evidence("wordbook")


class Choices:
    """The stem of one sense, and all its options. An option is named by its text in the wordbook."""

    def __init__(
        self, entry: Entry, sense: WordSense, features: Features, own: Sentence | None = None
    ) -> None:
        """`own` is a teacher's sentence, to which the sense's options have been carried over."""
        self._entry, self.sense, self._features, self._own = entry, sense, features, own
        self._options: dict[str, Option] = {}
        self._grade = self._script_grade = LEVELS.index(sense.level)
        self._parts = written.parts_of(sense.sentence, sense)
        if own:
            self._grade = max(self._grade, own.grade)
            # A teacher's text stays as it was written, so the options are not put into kana either.
            self._script_grade = max(self._grade, spelling.N2)
            self.stem = Stem(*written.printed(own.parts, self._script_grade))
        else:
            shown = written.printed(self._parts, self._grade, sense.spelling)
            self.stem = Stem(*shown, sense.english, wordbook.CREDIT)

    @cached_property
    def _cosines(self) -> dict[str, float | None]:
        """Where the model lacks the word, its keys stand in for it."""
        model, sense = self._features.chosen, self.sense
        vectors = {text: model.of_text(ruby.plain(text)) for text in sense.same + sense.other}
        own = model.vector(self._entry) if model.knows(self._entry) else model.of_text(sense.spelling)
        own = next((one for one in (own, *map(vectors.get, sense.same)) if one is not None), None)
        return {
            text: None if own is None or one is None else float(own @ one) for text, one in vectors.items()
        }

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
            # Beside a teacher's words it could be misread as part of a compound, so it is read by its own.
            before, _, after = self._parts
            _, marked, _ = written.printed((before, text, after), self._script_grade)
            cosine = self._cosines[text]
            option = Option(marked, similarity=None if cosine is None else round(cosine, 3))
            self._options[text] = self._explained(option, text)
        return self._options[text]

    def _explained(self, option: Option, text: str) -> Option:
        plain, reading = ruby.plain(text), ruby.spoken(option.marked).replace(printing.SPACE, "")
        entry = word_of(plain, self._features.lexicon, reading)
        known = self._features.wordbook.senses(entry.id) if entry else ()
        # JMdict's rare expressions have special senses: 見てもらう is "to see a doctor".
        entry = entry if entry and (known or entry.commonness) else None
        option = replace(option, lemma=plain, reading="" if self._is_paraphrase else reading)
        if entry and known:
            first = known[0]
            meaning = " / ".join(sense.meaning for sense in known)
            option = replace(
                option, lemma=first.spelling, reading=first.reading, meaning=meaning, level=first.level
            )
        elif entry:
            meaning = printing.meaning(entry.senses[0].glosses)
            option = replace(
                option, lemma=entry.spelling, reading=entry.reading, meaning=meaning, level=entry.level
            )
        if text not in self.sense.same:
            return option
        # A key's own meaning may be that of another sense: 進んで is not "to go forward" for 自発的に.
        own, asked = (set(glosses.stems(meaning)) for meaning in (option.meaning, self.sense.meaning))
        agrees = len(known) == 1 and own & asked - glosses.FUNCTION_WORDS
        return replace(option, meaning=option.meaning if agrees else self.sense.meaning, evidence=(SAME,))

    def items(self, order: Order, rng: random.Random) -> Iterator[Item]:
        """One for each key that can have three distractors, the key nearest in the model first."""
        sense, feedback = self.sense, order.feedback
        wrong = {
            self.option(text).text: text
            for text in sense.other
            if (sense.spelling, self.option(text).lemma) not in feedback.bad_distractors
        }
        keys = [self.in_frame(self.option(text), self.stem) for text in self.nearest_first(sense.same)]
        keys = [key for key in keys if (sense.spelling, key.lemma) not in feedback.bad_keys]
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
            origin="inferred" if self._own else "wordbook",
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
            confidence=thresholds.CARRIED_CONFIDENCE if self._own else thresholds.WORDBOOK_CONFIDENCE,
            difficulty=difficulty_of(self._grade, grades, [self.nearness(text) for text in wrong]),
        )
