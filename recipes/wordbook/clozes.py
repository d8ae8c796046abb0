"""Has models edit every cloze, answer it blind and read its proofs. `clozes.md` describes each step.

python -m recipes.wordbook.clozes sheets|blind|proofs FOLDER
python -m recipes.wordbook.clozes edited|answered|struck SHEET... [--save]
"""

import argparse
import random
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from lexicon import ruby, wordbook
from lexicon.wordbook import WordSense
from recipes.starter_maker import starter_lexicon
from recipes.wordbook import checks, sheets, worksheets


def word_in(marked: str) -> str:
    return re.split("[【】]", marked)[1]


def blanked(marked: str) -> str:
    return re.sub("【.*】", "（　）", marked)


def edited(sense: WordSense, reply: list[str]) -> WordSense:
    misfits, translation, *cloze = reply
    return replace(
        sense,
        misfits=sense.misfits if misfits == "=" else sheets.options(misfits),
        translation=translation,
        cloze=cloze[0] if any(cloze) else sense.cloze,
    )


def answered(sense: WordSense, reply: list[str]) -> WordSense:
    """Loses the misfits that fit. If too few are left, or the word was not found, no question uses it."""
    fitting = set(map(ruby.plain, sheets.options(reply[0])))
    misfits = tuple(one for one in sense.misfits if ruby.plain(one) not in fitting)
    passes = ruby.plain(word_in(sense.cloze)) in fitting and len(misfits) >= checks.MIN_MISFITS
    return (
        replace(sense, misfits=misfits)
        if passes and not any(reply[1:])
        else replace(sense, misfits=(), misused=())
    )


def struck(sense: WordSense, reply: list[str] | None) -> WordSense:
    named = set(map(ruby.plain, sheets.options(reply[0]) if reply else ()))
    kept = tuple(one for one in sense.misfits if ruby.plain(one) not in named)
    added = sheets.options(reply[1]) if reply and reply[1:] else ()
    return replace(sense, misfits=tuple(dict.fromkeys(kept + added)))


def write_proofs(folder: Path, senses: list[WordSense]) -> None:
    lines = [(s.name, f"{s.level} | {s.cloze} | {','.join(s.misfits)}") for s in senses if s.misfits]
    sheets.write(folder, "g", lines)


def write_sheets(folder: Path, senses: list[WordSense]) -> None:
    lexicon = starter_lexicon()
    neighbours = worksheets.Writer(lexicon).neighbours
    lines = [
        (s.name, f"{s.level} | {s.cloze} | {','.join(s.misfits)} | {' '.join(neighbours(entry)[:7])}")
        for s in sorted(senses, key=lambda sense: sense.level)
        if not (s.translation and s.misfits) and (entry := lexicon.entry(s.id))
    ]
    sheets.write(folder, "c", lines)


def write_blind(folder: Path, senses: list[WordSense]) -> None:
    rng = random.Random(0)
    lines = [
        (s.name, f"{blanked(s.cloze)} | {','.join(rng.sample(options, len(options)))}")
        for s in rng.sample(senses, len(senses))
        if len(options := [word_in(s.cloze), *s.misfits]) > 1
    ]
    sheets.write(folder, "b", lines)


def apply(sheet: Path, senses: dict[str, WordSense], change: Callable[..., WordSense]) -> None:
    """A reply that fails the checks is named, and changes nothing."""
    for number, name, reply in sheets.replies(sheet):
        try:
            sense = change(senses[name], reply)
            found = list(checks.problems(sense, (sense.spelling, sense.reading)))
        except (TypeError, ValueError, IndexError):
            found = ["no reply, or a field is missing"]
        if found:
            print(sheet.stem, number, senses[name].spelling, "; ".join(found))
        else:
            senses[name] = sense


WRITERS = {"sheets": write_sheets, "blind": write_blind, "proofs": write_proofs}
CHANGES: dict[str, Callable[..., WordSense]] = {"edited": edited, "answered": answered, "struck": struck}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=[*WRITERS, *CHANGES])
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--save", action="store_true")
    arguments = parser.parse_args()
    senses = {sense.name: sense for sense in wordbook.read()}
    if write := WRITERS.get(arguments.step):
        return write(arguments.paths[0], list(senses.values()))
    for sheet in arguments.paths:
        apply(sheet, senses, CHANGES[arguments.step])
    if arguments.save:
        wordbook.write(senses.values())


if __name__ == "__main__":
    main()
