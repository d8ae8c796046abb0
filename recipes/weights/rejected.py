"""Lists the pairs that the labels deny are synonyms, among those that could otherwise be a word and its key.

python -m recipes.weights.rejected
"""

from quizgen.maker.words.candidates import REJECTED_FILE
from recipes.starter_maker import starter_maker
from recipes.weights.fit import Labelled


def main() -> None:
    maker = starter_maker()
    linked = maker.features.candidates.linked
    pairs = {
        (target.id, other.id, target.spelling, other.spelling)
        for label, (target, other), _ in Labelled(maker).read("pairs.tsv")
        if label in "01" and other in linked(target)
    }
    REJECTED_FILE.write_text("".join("\t".join(map(str, pair)) + "\n" for pair in sorted(pairs)), "utf-8")


if __name__ == "__main__":
    main()
