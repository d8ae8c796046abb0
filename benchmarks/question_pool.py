"""What a fresh install can ask, and how far surface cues get a solver: python -m benchmarks.question_pool"""

import resource
import statistics
import time
from collections import Counter
from collections.abc import Callable

from lexicon import ruby
from lexicon.dictionary.words import LEVELS
from lexicon.script import kanji_in, script_of
from quizgen.items.item import Item
from quizgen.maker.order import Order
from recipes.starter_maker import starter_maker
from recipes.wordbook.checks import STOCK_OPENING

# Each scores an option beside the underlined word; the solver guesses among the options that score highest.
SOLVERS: dict[str, Callable[[str, str], float]] = {
    "shared kanji": lambda target, option: len(kanji_in(target) & kanji_in(option)),
    "no shared kanji": lambda target, option: -len(kanji_in(target) & kanji_in(option)),
    "same script": lambda target, option: script_of(target) == script_of(option),
    "other script": lambda target, option: script_of(target) != script_of(option),
    "longest": lambda _, option: len(option),
    "shortest": lambda _, option: -len(option),
    "nearest length": lambda target, option: -abs(len(option) - len(target)),
    "same ending": lambda target, option: option[-1] == target[-1],
}


def chance(item: Item, solver: Callable[[str, str], float], inverted: bool) -> float:
    """`inverted` guesses among all but the options that score highest."""
    stem = item.stem
    target = ruby.plain(stem.marked_target)
    whole = item.form == "paraphrase"
    shown = [stem.inside(o.text) if whole else o.text for o in item.options]
    scores = [solver(target, option) for option in shown]
    if inverted:
        scores = [score < max(scores) for score in scores]
    return (scores[item.answer] == max(scores)) / scores.count(max(scores))


def main() -> None:
    maker = starter_maker()
    seconds = []
    for seed, level in enumerate(LEVELS * 3):
        began = time.process_time()
        maker.make(Order(20, seed, level))
        seconds.append(time.process_time() - began)
    print(f"20 questions, CPU: median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s")
    items = maker.make(Order(seed=1)).items
    print("targets:", len(items), dict(sorted(Counter(item.level for item in items).items())))
    print("by part of speech:", dict(Counter(item.pos for item in items)))
    print(f"with a sentence: {statistics.mean(item.form != 'word' for item in items):.1%}")
    stock = statistics.mean(bool(STOCK_OPENING.match(item.stem.text)) for item in items)
    print(f"opening with 彼は, 私は, それは and the like: {stock:.1%}")
    lengths = [len(item.stem.text) for item in items if item.level in ("N1", "N2", "N3")]
    print("median sentence at N1 to N3:", statistics.median(lengths))
    print("place of the key:", dict(sorted(Counter(item.answer for item in items).items())))
    for name, solver in SOLVERS.items():
        best, rest = (
            statistics.mean(chance(i, solver, inverted) for i in items) for inverted in (False, True)
        )
        print(f"solver, {name}: {best:.1%}; avoiding it: {rest:.1%}")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
