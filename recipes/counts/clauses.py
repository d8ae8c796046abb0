"""Make lexicon/data/clauses.npz: python -m recipes.counts.clauses snow-t15.xlsx SELECTION..."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from lexicon.counts import clauses
from lexicon.counts.clauses import ENDINGS, PARTICLES, Sightings
from lexicon.dictionary import levels, store
from lexicon.dictionary.words import Entry
from recipes.counts.usage import normal_forms_of, read_snow, with_selections

MIN_COUNT = 2
# A line becomes a string with a letter for each word, in which clauses are found by their shape.
LETTERS = {
    **{particle: particle for particle in "をがにとはものでてただ"},
    **dict.fromkeys(("彼", "彼女", "私", "僕", "君", "さん", "氏", "達", "彼等", "我々", "俺", "貴方"), "p"),
    **dict.fromkeys(("其の", "此の", "あの"), "D"),
    **dict.fromkeys(("ば", "ながら", "然し", "そして", "けれど"), "|"),
    **dict.fromkeys(("れる", "られる"), "R"),
    **dict.fromkeys(("せる", "させる", "たい", "そう"), "C"),
    **dict.fromkeys(("ない", "無い", "ず"), "N"),
    **{"為る": "S", "居る": "I", "てる": "I", "ます": "M", "です": "だ"},
}
_ADVERB = "d[とに]?|i|aだ"
_NOUN = "(?<![ns])(?:(?P<pointed>D)|(?P<owned>pの)|(?P<modifier>[ns]の|i|aだ))?(?P<noun>[ns])"
_VERB = "(?P<predicate>v|sS|S)(?P<ending>R(?!M?N)|[てで]I(?!M?N)|M?N|)(?![RCNvn]|MN)"
SHAPES = [
    re.compile(shape)
    for shape in (
        f"{_NOUN}(?P<particle>[をがにと])(?P<adverb>{_ADVERB})?{_VERB}",
        f"(?P<adverb>d[とに]?)(?P<noun>[ns])(?P<particle>[をがに]){_VERB}",
        f"(?P<adverb>{_ADVERB}){_VERB}",
        f"{_NOUN}(?P<particle>[がは])(?P<adverb>d)?(?P<predicate>i|aだ)(?![nsvSNC])",
        "(?P<modifier>i|aだ)(?P<noun>[ns])(?![nsvS])",
    )
]
# What ends the text before a clause that needs nothing more.
_BOUNDARY = ("は", "が", "も", "て", "|", "M", "Mた")
_ENDINGS = {"": "past", "R": "passive", "て": "ongoing", "で": "ongoing", "M": "negative", "N": "negative"}
Row = tuple[str, str, str, str, str, str]


def letter(entry: Entry) -> str:
    if entry.pos == "adjective":
        return "a" if "adj-na" in entry.tags else "i"
    return {"verb": "v", "adverb": "d"}.get(entry.pos, "s" if "vs" in entry.tags else "n")


def found_in(line: list[str], letters: dict[str, str]) -> Iterator[tuple[Row, list[str]]]:
    """Each clause, with the names of the counts that this sighting adds to."""
    shape = "".join([letters.get(normal_form, "x") for normal_form in line])
    for match in chain.from_iterable(pattern.finditer(shape) for pattern in SHAPES):
        parts, start = match.groupdict(), match.start()
        modifier, noun, adverb, predicate = (
            line[match.start(name)] if parts.get(name) else ""
            for name in ("modifier", "noun", "adverb", "predicate")
        )
        particle = parts.get("particle", "").replace("は", "が")
        ending = _ENDINGS[parts["ending"][:1]] if "ending" in parts else "state"
        counts = ["seen", *(name for name in ("pointed", "owned") if parts.get(name))]
        if not start or shape.endswith(_BOUNDARY, 0, start):
            counts.append("alone")
        if shape.endswith(("pは", "pが"), 0, start):
            counts.append("after_person")
        if not (modifier and adverb):
            yield (modifier, noun, adverb, predicate, particle, ending), counts
        if noun and predicate and (modifier or adverb):
            yield ("", noun, "", predicate, particle, ending), ["seen"] if modifier else counts


def count(lines: Iterable[list[str]], snow: Path, cache_dir: Path) -> None:
    lexicon = store.load(cache_dir)
    normal_forms = sorted({entry.normal_form for entry in lexicon.content_words() if entry.normal_form})
    letters = {
        normal_form: letter(lexicon.with_normal_form(normal_form)[0]) for normal_form in normal_forms
    } | LETTERS
    everyday = sorted({hard for hard, _, _ in read_snow(snow)} | levels.example_sentences().keys())
    counts: dict[str, Counter[Row]] = defaultdict(Counter)
    for source, text in (([], lines), (["everyday"], map(normal_forms_of, everyday))):
        for line in text:
            for row, names in found_in(line, letters):
                for name in names + source:
                    counts[name][row] += 1
    index = {
        normal_form: number for number, normal_form in enumerate(dict.fromkeys(["", "為る", *normal_forms]))
    }
    listed = {entry.normal_form for entry in lexicon.entries if entry.level} | {""}

    def is_kept(row: Row) -> bool:
        """Three listed words may have been seen together once, as a whole clause, if two of them recur."""
        if counts["seen"][row] >= MIN_COUNT:
            return True
        is_whole = row in counts["alone"] and row not in counts["everyday"] and listed.issuperset(row[:4])
        return is_whole and counts["seen"]["", row[1], "", *row[3:]] >= MIN_COUNT

    kept = sorted(filter(is_kept, counts["seen"]))
    kept.sort(key=lambda row: -counts["seen"][row] - 3 * (counts["alone"][row] + counts["everyday"][row]))
    table = [
        (
            *(index[normal_form] for normal_form in row[:4]),
            PARTICLES.index(row[4]),
            ENDINGS.index(row[5]),
            *(counts[name][row] for name in Sightings._fields),
        )
        for row in kept
    ]
    np.savez_compressed(
        clauses.FILE,
        keys=np.array(list(index)),
        table=np.array(table).clip(max=32767).astype(np.int16).T.copy(),
    )


if __name__ == "__main__":
    with_selections(count, *sys.argv[1:])
