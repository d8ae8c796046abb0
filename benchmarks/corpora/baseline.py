"""The usual way: a SudachiPy loop over JSON Lines, on two processes.

python -m benchmarks.corpora.baseline loop|analyse ARTICLES OUTPUT [FILE_OF_IDS]
"""

import json
import sys
from functools import cache
from multiprocessing import Pool
from pathlib import Path

from sudachipy import Dictionary, Tokenizer

from benchmarks.corpora.measuring import PROCESSES


@cache
def tokenizer() -> Tokenizer:
    return Dictionary().tokenizer(mode="C")


def lines(text: str) -> list[str]:
    return [line[at : at + 10_000] for line in text.splitlines() for at in range(0, len(line), 10_000)]


def loop(text: str) -> str:
    found = []
    for line in lines(text):
        morphemes = tokenizer().tokenize(line)
        words = [m.normalized_form() for m in morphemes if m.part_of_speech()[0] not in ("補助記号", "空白")]
        found.append(" ".join(words) + "\n")
    return "".join(found)


def analyse(text: str) -> str:
    for line in lines(text):
        tokenizer().tokenize(line)
    return ""


def main(mode: str, articles: str, output: str, ids: str = "") -> None:
    wanted = set(json.loads(Path(ids).read_text())) if ids else None
    with Path(articles).open("rb") as source, Path(output).open("w") as file, Pool(PROCESSES) as pool:
        texts = (row["text"] for row in map(json.loads, source) if wanted is None or row["id"] in wanted)
        file.writelines(pool.imap({"loop": loop, "analyse": analyse}[mode], texts, chunksize=8))


if __name__ == "__main__":
    main(*sys.argv[1:])
