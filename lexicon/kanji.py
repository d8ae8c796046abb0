"""Each kanji's readings (KANJIDIC), those confused with it, and its share of a word's reading."""

import unicodedata
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from lexicon.dictionary import jmdict
from lexicon.inflection import GODAN
from lexicon.script import hiragana

CONFUSABLES = Path(__file__).parent / "data" / "confusables.txt"
_VOICED, _HALF_VOICED = "\u3099", "\u309a"


@dataclass(slots=True)
class Kanji:
    is_joyo: bool
    on: list[str] = field(default_factory=list)
    kun: list[str] = field(default_factory=list)  # with a full stop before the okurigana
    # The jōyō kanji that look like it, and those of a near meaning, the likeliest to be taken for it first.
    alike: str = ""
    near: str = ""


class Sound(NamedTuple):
    kanji: str
    spoken: str  # in this word: がっ in 学校
    base: str  # in the dictionary: がく
    is_on: bool


@cache
def table() -> dict[str, Kanji]:
    with closing(jmdict.connect()) as database:
        rows = database.execute("SELECT ID, literal, CAST(grade AS INT) BETWEEN 1 AND 8 FROM character")
        by_id = {number: (literal, Kanji(bool(is_joyo))) for number, literal, is_joyo in rows}
        for number, kind, reading in database.execute(
            "SELECT cid, r_type, value FROM rm_group JOIN reading ON gid = ID WHERE r_type LIKE 'ja%'"
        ):
            kanji = by_id[number][1]
            if kind == "ja_kun" and reading != hiragana(reading):
                continue  # an old unit's name: リットル for 立
            (kanji.on if kind == "ja_on" else kanji.kun).append(hiragana(reading).replace("-", ""))
    found = dict(by_id.values())
    for literal, alike, near in (line.split(" | ") for line in CONFUSABLES.read_text("utf-8").splitlines()):
        found[literal].alike, found[literal].near = alike.strip("-"), near.strip("-")
    return found


def of(literal: str) -> Kanji:
    return table().get(literal) or Kanji(False)


def roots(literal: str) -> list[str]:
    """A jōyō kanji's readings, without okurigana."""
    own = of(literal)
    return list(dict.fromkeys(one.partition(".")[0] for one in own.on + own.kun)) if own.is_joyo else []


def voiced(kana: str, mark: str = _VOICED) -> str:
    """Empty if its first sound has no such form."""
    changed = unicodedata.normalize("NFC", kana[:1] + mark)
    return changed + kana[1:] if len(changed) == 1 and changed != "ゔ" else ""


def half_voiced(kana: str) -> str:
    return voiced(kana, _HALF_VOICED)


def _bases(literal: str) -> Iterator[tuple[str, bool]]:
    kanji = of(literal)
    yield from ((reading, True) for reading in kanji.on)
    for stem, _, ending in (reading.partition(".") for reading in kanji.kun):
        yield stem, False
        # A compound may swallow the okurigana: 受付, 取引.
        if len(ending) > 1:
            yield stem + ending[:-1], False
        if ending[-1:] in GODAN:
            yield stem + ending[:-1] + GODAN[ending[-1]][0][1], False


@lru_cache(maxsize=2048)
def sounds(run: str, reading: str, before: str = "") -> tuple[Sound, ...] | None:
    """Of each kanji in a run of them. None for a word that is read as a whole, like 今朝."""
    if not run or not reading:
        return None if run or reading else ()
    literal = before if run[0] == "々" else run[0]
    for base, is_on in _bases(literal):
        forms = [base, voiced(base), half_voiced(base)] if before else [base, voiced(base)]
        forms += [form[:-1] + "っ" for form in forms if run[1:] and form[1:].endswith(tuple("つちくきう"))]
        for form in filter(None, forms):
            if (
                reading.startswith(form)
                and (rest := sounds(run[1:], reading[len(form) :], literal)) is not None
            ):
                return Sound(run[0], form, base, is_on), *rest
    return None
