"""Our training against bare gensim with `corpus_file`, on the same text, settings and cores.

    python -m benchmarks.training SELECTION [--preset paper] [--rounds 3]

Ours starts from the selection and includes writing the text; gensim is handed the finished file. Both
start from random vectors; `benchmarks.presets` compares the starts.
"""

import argparse
import os
import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import django
from gensim.models import Word2Vec

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quizgen.settings")
django.setup()

from django.conf import settings  # noqa: E402

from common.progress import Progress  # noqa: E402
from corpora.models import Selection  # noqa: E402
from embeddings.trainer import pipeline, training  # noqa: E402


def ours(selection: Selection, own: training.Settings, folder: Path) -> None:
    pipeline.learn([selection.part()], own, settings.CORES, folder / "work", Progress()).save(
        folder / "model"
    )


def bare(text: Path, own: training.Settings, folder: Path) -> None:
    model = Word2Vec(
        corpus_file=str(text),
        sg=own.skip_gram,
        vector_size=own.dimensions,
        window=own.window,
        min_count=own.min_count,
        epochs=own.epochs,
        sample=own.sample,
        negative=own.negative,
        alpha=own.rate,
        workers=settings.CORES,
    )
    model.wv.save(str(folder / "model"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("selection")
    parser.add_argument("--preset", choices=training.PRESETS, default="paper")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    selection = Selection.objects.named(options.selection)
    own = replace(training.preset(options.preset, selection.tokens), counted=False)
    times: dict[str, list[tuple[float, float]]] = {"ours": [], "bare": []}
    with tempfile.TemporaryDirectory() as scratch:
        text = Path(scratch, "text")
        selection.write_tokens(text, seed=1)
        for number in range(options.rounds):
            for name, train, source in [("ours", ours, selection), ("bare", bare, text)][:: (-1) ** number]:
                wall, cpu = time.perf_counter(), time.process_time()
                train(source, own, Path(tempfile.mkdtemp(dir=scratch)))
                times[name].append((time.perf_counter() - wall, time.process_time() - cpu))
                print("{}: {:.1f} s, {:.1f} s of CPU".format(name, *times[name][-1]), flush=True)
    print(f"{selection.tokens:,} tokens, {settings.CORES} cores, preset {options.preset}")
    for column, clock in enumerate(("the clock", "CPU time")):
        mine, theirs = (statistics.median(pair[column] for pair in times[name]) for name in times)
        print(f"By {clock}: {theirs / mine:.2f} times the speed of bare gensim")


if __name__ == "__main__":
    main()
