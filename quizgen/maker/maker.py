"""Makes a batch: takes the targets in turn, and has the kind write a question on each."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from embeddings.store import Vectors
from lexicon.counts import clauses, topics, usage
from lexicon.dictionary.store import Lexicon
from quizgen.items import kinds
from quizgen.items.interface import Revision
from quizgen.items.item import Item
from quizgen.maker import thresholds
from quizgen.maker.evidence.features import Features, WordNet
from quizgen.maker.evidence.similarity import Similarity
from quizgen.maker.order import LeftOut, Made, Order, Reason, ReviewFeedback
from quizgen.maker.sentences.composing import Composer
from quizgen.maker.words import targets
from quizgen.maker.words.candidates import Candidates
from quizgen.maker.words.targets import Target


@lru_cache(maxsize=1)
def _shared(lexicon: Lexicon, starter: Vectors) -> tuple[Candidates, Similarity, Similarity, Composer]:
    candidates = Candidates(lexicon)
    refined, raw = (Similarity(vectors, candidates.options) for vectors in (starter, starter.raw))
    return candidates, refined, raw, Composer(lexicon, candidates, usage.load(), clauses.load())


def _has_enough_bare(items: list[Item]) -> bool:
    return sum(item.form == "word" for item in items) + 1 > thresholds.MAX_BARE_SHARE * (len(items) + 1)


class Maker:
    """Takes a second or two to build, so keep one for each model."""

    def __init__(
        self, lexicon: Lexicon, vectors: Vectors, starter: Vectors, wordnet: WordNet | None = None
    ) -> None:
        self.lexicon = lexicon
        candidates, refined, raw, composer = _shared(lexicon, starter)
        chosen = refined if vectors is starter else Similarity(vectors, candidates.options)
        self.features = Features(
            candidates, chosen, refined, raw, usage.load(), clauses.load(), topics.load(), composer, wordnet
        )
        self.writers = {name: kind.writer(self.features) for name, kind in kinds.KINDS.items()}

    def warm(self, memo: Path | None = None) -> None:
        """Plan every level's targets ahead of time, or read the plans from the file `memo`."""
        entries = [target.entry for target in targets.choose(Order(), self.lexicon).found]
        for name, writer in self.writers.items():
            writer.warm(entries, memo and memo.with_stem(f"{memo.stem}-{name}"))

    def revise(self, item: Item) -> Revision:
        return self.writers[item.kind].revise(item)

    def make(self, order: Order) -> Made:
        chosen = targets.choose(order, self.lexicon)
        if order.words is None and not order.passage:
            return Made(self._draw(chosen.found, order), [])
        items: list[Item] = []
        for target in chosen.found:
            outcome = "count" if len(items) == order.count else self._named(target, order, items)
            if isinstance(outcome, Item):
                items.append(outcome)
            else:
                chosen.left_out.append(LeftOut(target.asked_as, outcome))
        return Made(items, chosen.left_out)

    def _named(self, target: Target, order: Order, earlier: list[Item]) -> Item | Reason:
        """A question on a word that the teacher gave, or the true reason why there is none."""
        outcome = self._item(
            target, order, earlier, beside=earlier if len(earlier) < thresholds.QUIZ_SIZE else ()
        )
        if not isinstance(outcome, Item) and order.feedback.touch(target.entry.spelling):
            untaught = self._item(target, replace(order, feedback=ReviewFeedback()), earlier)
            return "held-back" if isinstance(untaught, Item) and outcome != "gives-away" else outcome
        return outcome

    def _draw(self, shuffled: list[Target], order: Order) -> list[Item]:
        """At random among the surest targets, and from less sure ones only when those run out."""
        items: list[Item] = []
        # These only make up the count: one that gives another away, one too many without a sentence, or one
        # whose best key has no distractors.
        reserve: list[Target] = []
        is_one_quiz = order.count is not None and order.count <= thresholds.QUIZ_SIZE
        for ceiling, floor in pairwise((1, *thresholds.CONFIDENCE_TIERS, 0)):
            for target in shuffled:
                if len(items) == order.count:
                    return items
                confidence, has_sentence = self.writers[order.kind].promise(target, order)
                if not floor < confidence <= ceiling:
                    continue
                too_bare = not (has_sentence or order.word_only) and _has_enough_bare(items)
                is_answer = any(item.key.lemma == target.entry.spelling for item in items)
                item = (
                    None if is_one_quiz and (too_bare or is_answer) else self._item(target, order, items, 1)
                )
                if isinstance(item, Item) and not (is_one_quiz and any(kinds.clash(item, o) for o in items)):
                    items.append(item)
                else:
                    reserve.append(target)
        for target in reserve:
            if len(items) != order.count and isinstance(item := self._item(target, order, items), Item):
                items.append(item)
        return items

    def _item(
        self,
        target: Target,
        order: Order,
        earlier: list[Item],
        tries: int | None = None,
        beside: Sequence[Item] = (),
    ) -> Item | Reason:
        """`beside` holds the questions that it may not give away, nor be given away by."""
        if any(item.target == target.entry.spelling for item in earlier):
            return "repeated"
        return self.writers[order.kind].write(
            target, order, tries, lambda item: not any(kinds.clash(item, other) for other in beside)
        )
