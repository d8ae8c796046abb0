"""Lists the wordbook's readings that could be otherwise, and writes a checker's corrections into it.

python -m recipes.wordbook.readings list FOLDER    writes places-*.txt; `reading.md` instructs the checker
python -m recipes.wordbook.readings apply FOLDER   reads corrections-*.txt, for the wordbook as it was listed

The names of fields may follow, such as `cloze misfits`, to check only those.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from lexicon import furigana, ruby, wordbook
from lexicon.furigana import listed, words
from lexicon.wordbook import WordSense
from quizgen.maker.sentences.written import parts_of

PER_FILE = 1400
CONTEXT = 7


class Place(NamedTuple):
    kanji: str
    reading: str
    before: str
    after: str
    sense: str
    field: str
    option: int | None  # None in the sentence itself
    start: int  # in the plain text of the sentence with its 【】, or of the option


def _is_open(word: words.Word) -> bool:
    """Whether it has several common readings, or none by which to check the tokenizer's."""
    common = {one.reading for one in listed.inflected(word.text, word.lemma) if one.common}
    return len(common) > 1 or (word.reading not in common and word.pos[1] != "数詞")


def _open_readings(parts: tuple[str, str, str]) -> Iterator[tuple[int, str, str]]:
    text = "".join(map(ruby.plain, parts))
    doubtful = {n for word in words.split(text) if _is_open(word) for n in range(word.start, word.end)}
    doubtful |= {doubt.start for doubt in furigana.doubts(furigana.annotate(text))}
    given = ruby.by_start(*parts)
    read = ruby.by_start(*furigana.completed(parts))
    for start, (kanji, reading) in read.items():
        if reading and start in doubtful and not given.get(start, ("", ""))[1]:
            yield start, kanji, reading


def places(sense: WordSense) -> Iterator[Place]:
    for field, lists in (("sentence", ("same", "other")), ("cloze", ("misfits",))):
        if not getattr(sense, field):
            continue
        before, word, after = parts_of(getattr(sense, field), sense)
        options = [(name, n, option) for name in lists for n, option in enumerate(getattr(sense, name))]
        for name, number, middle in ((field, None, word), *options):
            opens, text = len(ruby.plain(before)), ruby.plain(before + middle + after)
            closes = opens + len(ruby.plain(middle))
            for start, kanji, reading in _open_readings((before, middle, after)):
                if number is None or opens <= start < closes:
                    own = start + (start >= opens) + (start >= closes) if number is None else start - opens
                    around = text[max(start - CONTEXT, 0) : start], text[start + len(kanji) :][:CONTEXT]
                    yield Place(kanji, reading, *around, sense.name, name, number, own)


def corrected(sense: WordSense, place: Place, reading: str) -> WordSense:
    def with_reading(marked: str) -> str:
        pieces = ruby.by_start(marked)
        pieces |= dict.fromkeys(range(place.start, place.start + len(place.kanji)), ("", ""))
        return ruby.mark(list((pieces | {place.start: (place.kanji, reading)}).values()))

    value = getattr(sense, place.field)
    changes: dict[str, Any] = {}
    if place.option is None:
        changes[place.field] = with_reading(value)
    else:
        old = value[place.option]
        for name in {place.field, "anywhere"}:
            changes[name] = tuple(with_reading(one) if one == old else one for one in getattr(sense, name))
    return replace(sense, **changes)


def main(step: str, folder: Path, fields: list[str]) -> None:
    senses = {sense.name: sense for sense in wordbook.read()}
    every = (place for sense in senses.values() for place in places(sense))
    found = sorted((one for one in every if one.field in fields or not fields), key=lambda place: place[:6])
    if step == "list":
        folder.mkdir(parents=True)
        lines = [f"{n} {one.before}［{one.kanji}］{one.after}\n" for n, one in enumerate(found)]
        for start in range(0, len(lines), PER_FILE):
            (folder / f"places-{start // PER_FILE + 1}.txt").write_text(
                "".join(lines[start : start + PER_FILE]), "utf-8"
            )
        return
    for path in folder.glob("corrections-*.txt"):
        for number, reading in re.findall(r"(?m)^(\d+) ([ぁ-ゖー]+)", path.read_text("utf-8")):
            if (place := found[int(number)]).reading != reading:
                print(
                    path.name,
                    number,
                    f"{place.before}［{place.kanji}={place.reading}］{place.after}",
                    reading,
                )
                senses[place.sense] = corrected(senses[place.sense], place, reading)
    wordbook.write(senses.values())


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), sys.argv[3:])
