"""The recipe: candidates, evidence, key and sentence, distractors, inflection."""

import random
from dataclasses import replace
from functools import lru_cache

from embeddings.store import Vectors
from lexicon import decency, ruby, spelling, usage
from lexicon.store import Lexicon
from lexicon.words import LEVELS, Entry
from quizgen.questions.maker import key, leaks, sentence, targets, wording
from quizgen.questions.maker.candidates import Candidates, grade_of
from quizgen.questions.maker.distractors import Distractors
from quizgen.questions.maker.evidence import Witnesses, WordNet
from quizgen.questions.maker.item import Form, Item, Option, Stem
from quizgen.questions.maker.key import Key
from quizgen.questions.maker.order import Batch, LeftOut, Order, Reason
from quizgen.questions.maker.similarity import Similarity
from quizgen.questions.maker.targets import Target

KEYS_TRIED = 4


@lru_cache(maxsize=1)
def _candidates(lexicon: Lexicon) -> Candidates:
    return Candidates(lexicon)


class Maker:
    """Takes a second or two to build, so keep one for each model."""

    def __init__(self, lexicon: Lexicon, vectors: Vectors, wordnet: WordNet | None = None) -> None:
        self.lexicon = lexicon
        candidates = _candidates(lexicon)
        refined = Similarity(vectors, candidates)
        raw = refined if vectors.raw is vectors else Similarity(vectors.raw, candidates)
        self.witnesses = Witnesses(candidates, refined, raw, usage.load(), wordnet)
        self.distractors = Distractors(self.witnesses)

    def make(self, order: Order) -> Batch:
        chosen = targets.choose(order, self.lexicon)
        items: list[Item] = []
        # A question that gives another away cannot share a quiz with it, so it is used only to make up the count.
        spare: list[Item] = []
        made, left_out = set(), chosen.left_out
        for target in chosen.found:
            full = order.count is not None and len(items) >= order.count
            if full and not target.asked_as:
                break
            outcome = (
                "count"
                if full
                else "repeated"
                if target.entry.spelling in made
                else self._item(target, order)
            )
            if isinstance(outcome, Item):
                made.add(outcome.target)
                for_one_quiz = not target.asked_as and len(items) < 100
                clash = for_one_quiz and any(leaks.reveals(outcome, item) for item in items)
                (spare if clash else items).append(outcome)
            elif target.asked_as:
                left_out.append(LeftOut(target.asked_as, outcome))
        return Batch((items + spare)[: order.count], left_out)

    def _item(self, target: Target, order: Order) -> Item | Reason:
        entry, lessons = target.entry, order.lessons
        if not self.witnesses.refined.knows(entry):
            return "not-in-model"
        if decency.is_unfit(entry):
            return "unfit"
        from_passage = target.sentences is not None and not order.word_only
        keys = self._keys(target, order)
        usable = [found for found in keys if found.is_sure and (found.sentence or not from_passage)]
        if not usable:
            return "no-sentence" if any(found.is_sure for found in keys) else "no-key"
        rng = random.Random(f"{order.seed} {entry.id}")
        barred = {word for asked, word in lessons.bad_distractors if asked == entry.spelling}
        for found in usable[:KEYS_TRIED]:
            grade = self.grade(entry, found)
            if wrong := self.distractors.choose(entry, found, grade, order.difficulty, rng, barred):
                rng.shuffle(wrong)
                return self.assemble(entry, found, wrong, rng.randrange(4))
        return "no-distractors"

    def _keys(self, target: Target, order: Order) -> list[Key]:
        entry, lessons = target.entry, order.lessons
        taught = [
            e
            for e in self.lexicon.find(lessons.keys.get(entry.spelling, ""))[:1]
            if self.witnesses.refined.knows(e)
        ]
        entries = taught or [
            e
            for e in key.shortlist(entry, self.witnesses)
            if (entry.spelling, e.spelling) not in lessons.bad_keys
        ]
        if not entries:
            return []
        sentences = [] if order.word_only else target.sentences
        if sentences is None:
            sentences = sentence.examples(entry, self.lexicon)
        keys = key.rank(entry, entries, sentences, self.witnesses)
        if lessons.bad_sentences:
            keys = [found for found in keys if self.stem(entry, found).text not in lessons.bad_sentences]
        # The teacher has vouched for the pair, though not for any sentence.
        return [found if found.sentence or not taught else replace(found, confidence=1.0) for found in keys]

    @staticmethod
    def grade(target: Entry, found: Key) -> int:
        """The grade that words are spelt for. Beside a teacher's sentence they are not put into kana."""
        own = found.sentence and not found.sentence.translation
        return max(grade_of(target), spelling.N3 + 1) if own else grade_of(target)

    def stem(self, target: Entry, found: Key) -> Stem:
        grade = self.grade(target, found)
        return wording.stem(target, found.sentence, found.slot, grade, self.lexicon, self.witnesses.usage)

    def assemble(self, target: Entry, found: Key, wrong: list[Entry], answer: int) -> Item:
        stem, grade = self.stem(target, found), grade_of(target)
        form: Form = "word" if not found.sentence else "paraphrase" if grade <= spelling.N4 else "sentence"
        entries = [*wrong[:answer], found.entry, *wrong[answer:]]
        place, _, _ = self.witnesses.best_senses(target, found.entry)
        nearness = sum(self.witnesses.refined.between(target, entry) or 0 for entry in wrong) / len(wrong)
        # The options' level moves difficulty more than their similarity does (Susanti et al. 2017).
        levels = (2 * grade + sum(map(grade_of, entries)) / 2) / 20
        return Item(
            target=target.spelling,
            form=form,
            stem=stem,
            options=tuple(self.option(target, entry, found, stem, form) for entry in entries),
            answer=answer,
            reading=target.reading,
            meaning=wording.meaning(
                self.witnesses.candidates.meanings.of(target).senses[place].sense.glosses
            ),
            pos=target.pos,
            level=LEVELS[min(grade, 4)],
            confidence=round(found.confidence, 3),
            difficulty=round(min(max(0.7 * levels + 0.5 * nearness, 0), 1), 2),
        )

    def option(self, target: Entry, entry: Entry, found: Key, stem: Stem, form: Form) -> Option:
        witnesses = self.witnesses
        marked = wording.marked_word(entry, found.slot, self.grade(target, found), witnesses.usage)
        _, place, _ = witnesses.best_senses(target, entry)
        known = witnesses.refined.knows(target) and witnesses.refined.knows(entry)
        return Option(
            marked=ruby.join(stem.marked_before, marked, stem.marked_after)
            if form == "paraphrase"
            else marked,
            lemma=entry.spelling,
            reading=entry.reading,
            meaning=wording.meaning(witnesses.candidates.meanings.of(entry).senses[place].sense.glosses),
            level=entry.level,
            similarity=round(float(witnesses.refined.vector(target) @ witnesses.refined.vector(entry)), 3)
            if known
            else None,
            evidence=witnesses.shown(target, entry, found.sentence),
        )
