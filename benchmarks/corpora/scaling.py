"""An import ten times as large, of distinct text. The small one is a tenth of the large one.

python -m benchmarks.corpora.scaling aozora-*.jsonl.xz [--megabytes 100]
"""

import argparse
import lzma
from pathlib import Path

from benchmarks.corpora import measuring


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--megabytes", type=int, default=100)
    options = parser.parse_args()
    with measuring.scratch() as folder:
        small, large = folder / "small.jsonl", folder / "large.jsonl"
        with small.open("wb") as tenth, large.open("wb") as whole:
            for line in (line for path in options.files for line in lzma.open(path)):  # noqa: SIM115
                whole.write(line)
                if (tenth.tell() + len(line)) * 10 <= whole.tell():
                    tenth.write(line)
                if whole.tell() >= options.megabytes * 10**6:
                    break
        print(
            f"{small.stat().st_size / 1e6:.1f} MB, then {large.stat().st_size / 1e6:.1f} MB, then the "
            "first again"
        )
        before = measuring.import_corpus("small", small)
        cost = measuring.import_corpus("large", large)
        both = before + measuring.import_corpus("small again", small)
        print(f"ten times the text takes {cost.over(measuring.Cost(both.wall / 2, both.cpu / 2))}")


if __name__ == "__main__":
    main()
