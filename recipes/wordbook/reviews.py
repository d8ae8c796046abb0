"""The second check of a wordbook file, by a model that is not told the keys. `checking.md` describes it.

python -m recipes.wordbook.reviews FILE FOLDER [--output FILE]

Reads the checker's `1-*.txt`, `2-*.txt` and `3-*.txt` in FOLDER, and writes there what the next step needs.
"""

import argparse
import random
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from lexicon import ruby, wordbook
from lexicon.wordbook import WordSense
from recipes.wordbook import checks

_MARKED = re.compile("【(.*)】")
_LISTS = ("same", "other", "misfits")
_FIELDS = ("level", "meaning", "sentence", "english", "same", "other", "cloze", "misfits")
Replies = dict[int, list[str]]


def _replies(folder: Path, step: int) -> list[tuple[int, list[str]]]:
    paths = sorted(folder.glob(f"{step}-*.txt"), key=lambda path: (len(path.name), path.name))
    rows = (line.split("|") for path in paths for line in path.read_text("utf-8").splitlines())
    return [(int(row[0]), [cell.strip() for cell in row[1:]]) for row in rows if row[0].strip().isdecimal()]


def _options(cell: str) -> tuple[str, ...]:
    found = (option.rpartition(">")[2].strip(" *") for option in cell.split(","))
    return tuple(dict.fromkeys(one for one in found if one not in ("", "-", "NONE", "DECIDES", "REWRITE")))


def _starred(cell: str) -> tuple[str, ...]:
    return _options(",".join(option for option in cell.split(",") if "*" in option))


def _shuffled(options: Iterable[str], sense: WordSense) -> str:
    distinct = sorted(set(options))
    return ",".join(random.Random(sense.name).sample(distinct, len(distinct))) or "-"


def _word(marked: str) -> str:
    match = _MARKED.search(marked)
    return match[1] if match else ""


def _blank(marked: str) -> str:
    return _MARKED.sub("【＿＿】", marked)


def blanked(number: int, sense: WordSense) -> str:
    options = _shuffled((sense.same[0], *sense.other[:3]), sense)
    return f"{number} | {sense.level} | {_blank(sense.sentence)} | {options}"


def shown(number: int, sense: WordSense, added: tuple[str, ...]) -> str:
    options = _shuffled({*sense.same, *sense.other, *added} - {_word(sense.sentence)}, sense)
    misfits = _shuffled((_word(sense.cloze), *sense.misfits), sense)
    return f"{number} | {sense.level} | {sense.sentence} | {options} | {_blank(sense.cloze)} | {misfits}"


def answered(sense: WordSense, reply: list[str]) -> tuple[WordSense, list[str]]:
    """The sense with what both models agree on, and why it must still be mended."""
    same, other, fitting = map(_options, reply)
    failures = []
    if sense.same:
        confirmed = tuple(key for key in sense.same if key in same)
        if not confirmed:
            failures.append("you accepted none of the writer's keys")
        if "REWRITE" in reply[1]:
            failures.append("you asked for another sentence")
        wrong = tuple(option for option in other or sense.other if option not in sense.same + same)
        anywhere = tuple(key for key in confirmed if key in _starred(reply[0]))
        sense = replace(sense, same=confirmed or sense.same, other=wrong, anywhere=anywhere)
    elif "REWRITE" in reply[1]:
        failures.append("you asked for another sentence")
    if "REWRITE" in reply[2] or ruby.plain(_word(sense.cloze)) not in map(ruby.plain, fitting):
        failures.append("the cloze needs another sentence, or other misfits")
    return replace(sense, misfits=tuple(one for one in sense.misfits if one not in fitting)), failures


def mended(sense: WordSense, cells: list[str]) -> WordSense:
    given = {name.strip(): value.strip() for name, _, value in (cell.partition(":") for cell in cells)}
    changes: dict[str, Any] = {
        name: _options(value) if name in _LISTS else value for name, value in given.items() if name in _FIELDS
    }
    if "same" in given:
        changes["anywhere"] = _starred(given["same"])
    return replace(sense, **changes)


def _whole(number: int, sense: WordSense) -> str:
    sense = replace(sense, same=tuple("*" * (key in sense.anywhere) + key for key in sense.same))
    values = ((name, getattr(sense, name)) for name in _FIELDS if name != "english")
    cells = (f"{name}: {','.join(value) if name in _LISTS else value}" for name, value in values if value)
    return " | ".join((f"{number} {sense.spelling}", *cells))


def _has_all(step: int, wanted: Iterable[int], replies: Replies, width: int) -> bool:
    if missing := [number for number in wanted if len(replies.get(number, ())) != width]:
        print(f"Step {step} still needs, with {width + 1} fields a line:", *missing)
    return not missing


def review(senses: dict[int, WordSense], folder: Path) -> list[WordSense] | None:
    """The senses that pass, or None until every one has been answered."""
    with_keys = {number: sense for number, sense in senses.items() if sense.same}
    (folder / "blanked.txt").write_text("\n".join(map(blanked, with_keys, with_keys.values())), "utf-8")
    added = dict(_replies(folder, 1))
    if not _has_all(1, with_keys, added, 1):
        return None
    lines = (shown(n, sense, _options(added[n][0]) if sense.same else ()) for n, sense in senses.items())
    (folder / "shown.txt").write_text("\n".join(lines), "utf-8")
    answers = dict(_replies(folder, 2))
    if not _has_all(2, senses, answers, 3):
        return None
    mends, passed, report = _replies(folder, 3), [], []
    for number, written in senses.items():
        sense, failures = answered(written, answers[number])
        for cells in (cells for mended_number, cells in mends if mended_number == number):
            sense, failures = mended(sense, cells), []
        problems = list(checks.problems(sense, (sense.spelling, sense.reading)))
        if failures or problems:
            report.append(f"{_whole(number, sense)}\n    {'; '.join(failures + problems)}")
        passed.append(
            replace(sense, same=(), anywhere=(), other=(), cloze="", misfits=()) if failures else sense
        )
    keyless = [f"{n} {s.level} {s.sentence}" for n, s in senses.items() if not s.same and not mends]
    sections = ["To mend:", *report, *(["", "Without a synonym question:", *keyless] if keyless else [])]
    (folder / "failed.txt").write_text("\n".join(sections), "utf-8")
    print(f"{len(report)} to mend; see {folder / 'failed.txt'}")
    return passed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--output", type=Path)
    arguments = parser.parse_args()
    senses = list(wordbook.parse(arguments.file.read_text("utf-8")))
    # In the dictionary's order, a hidden word could be guessed from its neighbours.
    random.Random(0).shuffle(senses)
    passed = review(dict(enumerate(senses, 1)), arguments.folder)
    if passed and arguments.output:
        arguments.output.write_text(wordbook.unparse(passed), "utf-8")


if __name__ == "__main__":
    main()
