"""Prose kept and markup left, against WikiExtractor.

pip install wikiextractor
python -m benchmarks.corpora.cleaner jawiki-20250801-head.xml.bz2
"""

import html
import json
import re
import sys
from pathlib import Path

from benchmarks.corpora import measuring

MARKUP = {
    "wiki or HTML syntax": r"\{\{|\}\}|\[\[|\]\]|''|\{\||\|\}"
    r"|</?[a-zA-Z][^<>\n]*>|&#?\w+;|__[A-Z]+__|\w+=\"|thumb\|",
    "vertical bars": r"\|",
    "list and heading marks": r"^[*#:;=]",
    "placeholders": r"(?:formula|codice)_\d+",
    "emptied brackets": r"[（(][ 、,]*[）)]",
}


def describe(name: str, texts: list[str]) -> None:
    text = "\n".join(texts)
    prose = sum(len(sentence.encode()) for line in text.splitlines() for sentence in line.split("。")[:-1])
    left = {kind: len(re.findall(pattern, text, re.MULTILINE)) for kind, pattern in MARKUP.items()}
    print(f"{name}: {len(texts)} articles, {len(text.encode()):,} bytes, {prose:,} of them in sentences")
    print(f"  markup left: {sum(left.values())} {left}")


def main(dump: Path) -> None:
    with measuring.scratch() as folder:
        measuring.import_corpus("head", dump)
        exported = measuring.python("manage.py", "corpus", "export", "head").output
        describe("quizgen", [json.loads(line)["text"] for line in exported.split("\n") if line])
        measuring.python(
            "-m", "wikiextractor.WikiExtractor", dump, "--json", "--quiet", "--output", folder / "x"
        )
        lines = [line for file in (folder / "x").glob("*/*") for line in file.read_bytes().splitlines()]
        describe("WikiExtractor", [html.unescape(json.loads(line)["text"]) for line in lines])


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
