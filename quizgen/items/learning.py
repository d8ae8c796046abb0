"""What a teacher's rejections and corrections of one kind of question tell the maker."""

from collections.abc import Iterable

from quizgen.items.interface import Review
from quizgen.items.item import Item
from quizgen.maker.order import ReviewFeedback


def learn(reviews: Iterable[Review]) -> ReviewFeedback:
    skip_targets = set()
    bad_sentences: set[tuple[str, str]] = set()
    bad_keys: set[tuple[str, str]] = set()
    bad_distractors: set[tuple[str, str]] = set()
    approved_keys: dict[str, Item] = {}
    for made, kept, approved, fault in reviews:
        target = kept.target
        if made.target == target:
            bad_distractors |= _distractors(made) - _distractors(kept)
            if made.context and made.context != kept.context:
                bad_sentences.add((target, made.context))
            if made.key.lemma != kept.key.lemma:
                bad_keys.add((target, made.key.lemma))
                if approved:
                    approved_keys[target] = kept
        if fault == "wrong-key":
            bad_keys.add((target, kept.key.lemma))
            approved_keys.pop(target, None)
        elif fault == "second-answer":
            bad_distractors |= _distractors(kept)
        elif fault == "sentence" and kept.context:
            bad_sentences.add((target, kept.context))
        elif fault:
            skip_targets.add(target)
    return ReviewFeedback(
        frozenset(skip_targets),
        frozenset(bad_keys),
        frozenset(bad_distractors),
        frozenset(bad_sentences),
        {target: item.key.lemma for target, item in approved_keys.items()},
        {(target, item.stem.text): item.key for target, item in approved_keys.items()},
    )


def _distractors(item: Item) -> set[tuple[str, str]]:
    return {(item.target, option.lemma) for option in item.options if option != item.key}
