"""Training from nothing against gensim's defaults and release 0.1.0's default: CPU time and quality.

    python -m benchmarks.presets SELECTION jwn_synonyms.ver.1.0 score_*.csv [--half odd]

All run on one core. Ours starts from the selection and includes writing the text; the others are handed the
finished file. Every model is centred, and scored on the words that occur five times or more.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from gensim.models import Word2Vec

from benchmarks import quality
from common.progress import Progress
from embeddings.refinement.refining import centre
from embeddings.store import Vectors
from embeddings.trainer import pipeline, training
from recipes.starter_maker import starter_lexicon

QUICKEST = {"dimensions": 100, "window": 3, "min_count": 5, "epochs": 1}


def bare(text: Path, **options: Any) -> Vectors:
    learnt = Word2Vec(corpus_file=str(text), workers=1, **options).wv
    words = learnt.index_to_key
    return Vectors(words, learnt.vectors, [learnt.get_vecattr(word, "count") for word in words])


def main() -> None:
    options = quality.arguments(argparse.ArgumentParser(description=__doc__), "selection")
    from corpora.models import Selection

    selection = Selection.objects.named(options.selection)
    scorer = quality.Quality(starter_lexicon(), options.scored, options.synonyms, options.half)
    counts = selection.corpus.store().word_counts(selection.article_ids())
    common = [word for word, count in counts.most_common() if count >= 5]
    default = training.preset("default", selection.tokens)
    released = {"min_count": 3, "epochs": 20} if selection.tokens < 5_000_000 else {"epochs": 10}
    print(f"{selection.tokens:,} tokens, {options.half} rows")
    with tempfile.TemporaryDirectory() as scratch:
        text = Path(scratch, "text")
        selection.write_tokens(text, seed=1)

        def ours(own: training.Settings) -> Vectors:
            return pipeline.learn([selection.part()], own, 1, Path(tempfile.mkdtemp(dir=scratch)), Progress())

        trainers: dict[str, Callable[[], Vectors]] = {
            "gensim's defaults": partial(bare, text),
            f"ours, {QUICKEST}": partial(ours, default.changed(QUICKEST)),
            "ours, default": partial(ours, default),
            "0.1.0's default": partial(bare, text, sg=1, vector_size=200, sample=1e-4, **released),
        }
        for name, train in trainers.items():
            began = time.process_time()
            vectors = train()
            seconds = time.process_time() - began
            print(f"{name}: {seconds:.1f} s, {scorer.of(centre(quality.only(vectors, common)))}", flush=True)


if __name__ == "__main__":
    main()
