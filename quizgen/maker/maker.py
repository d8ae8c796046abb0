"""Makes a batch: takes the targets in turn, and has the kind write a question on each."""

from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from embeddings.store import Vectors
from lexicon import wordbook
from lexicon.counts import topics, usage
from lexicon.dictionary.store import Lexicon
from quizgen.items import kinds
from quizgen.items.interface import Revision
from quizgen.items.item import Item
from quizgen.maker import thresholds
from quizgen.maker.evidence.features import Features, WordNet
from quizgen.maker.evidence.similarity import Similarity
from quizgen.maker.order import LeftOut, Made, Order, Reason, ReviewFeedback
from quizgen.maker.words import targets
from quizgen.maker.words.candidates import Candidates
from quizgen.maker.words.targets import Target


@lru_cache(maxsize=1)
def _shared(
    lexicon: Lexicon, starter: Vectors, book: wordbook.Wordbook
) -> tuple[Candidates, Similarity, Similarity]:
    candidates = Candidates(lexicon, book)
    refined, raw = (Similarity(vectors, candidates.options) for vectors in (starter, starter.raw))
    return candidates, refined, raw


class Maker:
    """Takes a second or two to build, so keep one for each model."""

    def __init__(
        self,
        lexicon: Lexicon,
        vectors: Vectors,
        starter: Vectors,
        wordnet: WordNet | None = None,
        book: wordbook.Wordbook | None = None,
    ) -> None:
        self.lexicon = lexicon
        candidates, refined, raw = _shared(lexicon, starter, book or wordbook.load())
        chosen = refined if vectors is starter else Similarity(vectors, candidates.options)
        self.features = Features(candidates, chosen, refined, raw, usage.load(), topics.load(), wordnet)
        self.writers = {name: kind.writer(self.features) for name, kind in kinds.KINDS.items()}

    def revise(self, item: Item) -> Revision:
        return self.writers[item.kind].revise(item)

    def make(self, order: Order) -> Made:
        chosen = targets.choose(order, self.lexicon, self.features.wordbook)
        if order.words is None and not order.passage:
            return Made(self._draw(chosen.found, order), [])
        items: dict[str, Item] = {}
        for target in chosen.found:
            outcome = "count" if len(items) == order.count else self._named(target, order, items)
            if isinstance(outcome, Item):
                items[outcome.target] = outcome
            else:
                chosen.left_out.append(LeftOut(target.asked_as, outcome))
        return Made(list(items.values()), chosen.left_out)

    def _named(self, target: Target, order: Order, earlier: dict[str, Item]) -> Item | Reason:
        """A question on a word that the teacher gave, or the true reason why there is none."""
        outcome = self._item(target, order, earlier, keep_apart=len(earlier) < thresholds.QUIZ_SIZE)
        if not isinstance(outcome, Item) and any(map(order.feedback.touch, target.spellings)):
            untaught = self._item(target, replace(order, feedback=ReviewFeedback()), earlier)
            return "held-back" if isinstance(untaught, Item) and outcome != "gives-away" else outcome
        return outcome

    def _draw(self, shuffled: list[Target], order: Order) -> list[Item]:
        """At random among the surest targets, and from less sure ones only when those run out."""
        items: dict[str, Item] = {}
        # These only make up the count: one that gives another away, or whose best key has no distractors.
        reserve: list[Target] = []
        is_one_quiz = order.count is not None and order.count <= thresholds.QUIZ_SIZE
        for ceiling, floor in pairwise((1, *thresholds.CONFIDENCE_TIERS, 0)):
            for target in shuffled:
                if len(items) == order.count:
                    return list(items.values())
                if not floor < self.writers[order.kind].promise(target, order) <= ceiling:
                    continue
                if isinstance(item := self._item(target, order, items, 1, is_one_quiz), Item):
                    items[item.target] = item
                else:
                    reserve.append(target)
        for target in reserve:
            if len(items) != order.count and isinstance(item := self._item(target, order, items), Item):
                items[item.target] = item
        return list(items.values())

    def _item(
        self,
        target: Target,
        order: Order,
        earlier: dict[str, Item],
        tries: int | None = None,
        keep_apart: bool = False,
    ) -> Item | Reason:
        """With `keep_apart` it may not give away an earlier question, nor be given away by one."""
        if not earlier.keys().isdisjoint(target.spellings):
            return "repeated"
        beside = earlier.values() if keep_apart else ()
        return self.writers[order.kind].write(
            target, order, tries, lambda item: not any(kinds.clash(item, other) for other in beside)
        )
