"""The starter's scores on the half of each benchmark that no setting was chosen on: rows 2, 4, 6 …

python -m benchmarks.vectors path/to/score_*.csv
"""

import os
import statistics
import sys
import tempfile
from pathlib import Path

from common.progress import Progress
from embeddings.lab import benchmarks, scoring
from embeddings.phrases import PhraseReader
from embeddings.store import Vectors
from lexicon.dictionary import store


def report(name: str, reader: PhraseReader, paths: list[Path]) -> None:
    print(name)
    files = []
    for path in paths:
        pairs = benchmarks.read_pairs(path.read_bytes(), path.name)[1::2]
        files.append(scoring.correlate(reader, pairs, Progress()))
        print(
            "  {name}: Spearman {spearman:.3f}, {pairs_scored} of {pairs}".format(name=path.name, **files[-1])
        )
    scored = sum(file["pairs_scored"] for file in files) / sum(file["pairs"] for file in files)
    print(f"  mean Spearman {statistics.mean(file['spearman'] for file in files):.3f}, {scored:.1%} scored")
    figures = scoring.answer(reader, benchmarks.bundled_questions()[1::2], Progress()).figures()
    line = (
        "  questions: {accuracy:.1%} right ({accuracy_low:.1%} to {accuracy_high:.1%}), {coverage:.1%} scored"
    )
    print(line.format(**figures))


def main() -> None:
    paths = [Path(argument) for argument in sys.argv[1:]] or sys.exit(__doc__)
    vectors = Vectors.open(benchmarks.BUNDLED.with_name("starter"))
    with tempfile.TemporaryDirectory() as cache:
        lexicon = store.load(Path(os.environ.get("QUIZGEN_CACHE_DIR", cache)))
    report("starter", PhraseReader(vectors, lexicon), paths)
    report("starter, centred only", PhraseReader(vectors.raw, lexicon), paths)


if __name__ == "__main__":
    main()
