"""What a model that was trained from the starter keeps of it, and what it gains in its own field.

    python -m benchmarks.inheritance MODEL jwn_synonyms.ver.1.0 score_*.csv [--half odd]

The gain is measured on raw vectors, which no dictionary has touched, among the words that the model's text
has five times or more. A field's word is at least twice as frequent there as in the starter's text.
"""

import argparse
from collections import Counter, defaultdict
from itertools import combinations

import numpy as np

from benchmarks import quality
from common.progress import Progress
from embeddings.lab import benchmarks, scoring
from embeddings.phrases import PhraseReader
from embeddings.store import Vectors
from lexicon.sudachi import dictionary
from quizgen.maker.maker import Maker
from quizgen.maker.order import Order
from recipes.starter_maker import starter_lexicon


def grouped_pairs(words: set[str], half: str) -> list[tuple[str, str]]:
    groups = defaultdict(set)
    for word in dictionary().entries():
        if (
            word.synonym_group_ids()
            and word.normalized_form() in words
            and word.part_of_speech()[1] != "固有名詞"
        ):
            for group in word.synonym_group_ids():
                groups[group].add(word.normalized_form())
    return sorted({pair for group in groups.values() for pair in combinations(sorted(group), 2)})[
        quality.HALVES[half]
    ]


def gain(model: Vectors, starter: Vectors, options: argparse.Namespace) -> None:
    seen = {word: count for word in model.words if (count := model.count(word) - starter.count(word)) >= 5}
    shared = [word for word in seen if word in starter]
    scale = model.recipe["tokens"] / starter.recipe["tokens"]
    marking = {word for word in shared if seen[word] >= 2 * scale * starter.count(word)}
    grouped = grouped_pairs(set(seen), options.half)
    for source, pairs in (
        ("WordNet", quality.synonym_pairs(options.synonyms, options.half)),
        ("Sudachi", grouped),
    ):
        own = [pair for pair in pairs if marking.issuperset(pair)]
        before, after = (quality.ranks(quality.only(vectors, shared), own) for vectors in (starter, model))
        print(
            f"{source}, {len(own)} pairs of the field's words, in the top 10: {np.mean(before <= 10):.1%} to "
            f"{np.mean(after <= 10):.1%}; "
            f"nearer in {np.sum(after < before)}, farther in {np.sum(after > before)}"
        )
    new = [pair for pair in grouped if not all(word in starter for word in pair)]
    places = quality.ranks(quality.only(model, list(seen)), new)
    print(f"Sudachi, {len(new)} pairs that the starter's raw vectors lack: {np.mean(places <= 10):.1%}")


def main() -> None:
    options = quality.arguments(argparse.ArgumentParser(description=__doc__), "model")
    from embeddings import starter
    from embeddings.models import VectorModel

    model, lexicon = VectorModel.objects.named(options.model).vectors(), starter_lexicon()
    gain(model.raw, starter.vectors().raw, options)
    pairs = quality.Quality(lexicon, options.scored, options.synonyms, options.half).pairs
    for name, vectors in (("starter", starter.vectors()), (options.model, model)):
        reader = PhraseReader(vectors, lexicon)
        right = scoring.answer(reader, benchmarks.bundled_questions(), Progress()).right
        right = right[quality.HALVES[options.half]]
        spearman = scoring.correlate(reader, pairs, Progress())["spearman"]
        print(f"{name}: Spearman {spearman:.3f}; {right.mean():.1%} of the questions")
        items = Maker(lexicon, vectors, starter.vectors()).make(Order(seed=1)).items
        print("  it asks", dict(sorted(Counter(item.level for item in items).items())), flush=True)


if __name__ == "__main__":
    main()
