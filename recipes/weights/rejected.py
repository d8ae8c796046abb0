"""Lists the pairs that the labels deny are synonyms, among those that could otherwise be a word and its key.

python -m recipes.weights.rejected
"""

from quizgen.maker.words.candidates import REJECTED_FILE
from recipes.starter_maker import starter_maker
from recipes.weights.fit import Labelled


def main() -> None:
    maker = starter_maker()
    linked = maker.features.candidates.linked
    labelled = Labelled(maker)
    pairs = {
        (target.id, other.id, target.spelling, other.spelling)
        for label, (target, other), _ in labelled.read("pairs.tsv")
        if label in "01" and other in linked(target)
    }
    pairs |= {(a.id, b.id, a.spelling, b.spelling) for _, (a, b), _ in labelled.read("keys.tsv")}
    REJECTED_FILE.write_text("".join("\t".join(map(str, pair)) + "\n" for pair in sorted(pairs)), "utf-8")


if __name__ == "__main__":
    main()
