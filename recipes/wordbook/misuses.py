"""Finds the clozes in which a word would be misused, for usage questions. `misuses.md` describes it.

python -m recipes.wordbook.misuses sheets|blind FOLDER
python -m recipes.wordbook.misuses chosen|answered SHEET... [--save]
"""

import argparse
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from string import ascii_lowercase

from lexicon import ruby, wordbook
from lexicon.dictionary.words import LEVELS
from lexicon.lookup import word_of
from lexicon.wordbook import Wordbook, WordSense
from quizgen.maker.words import neighbours
from recipes.starter_maker import starter_maker
from recipes.wordbook import checks, sheets

WORDS, OFFERED, SHEET = 3700, 9, 100
Senses = dict[str, WordSense]


def write_sheets(folder: Path) -> None:
    """For the words that are most often another's misfit. Things that can be pointed at have no usage."""
    features = starter_maker().features
    book, near = features.wordbook, neighbours.of(features)
    listed_in = defaultdict(list)
    lists: dict[str, list[WordSense]] = defaultdict(list)
    for host in (sense for senses in book.by_id.values() for sense in senses):
        for entry in filter(None, (word_of(ruby.plain(one), features.lexicon) for one in host.misfits)):
            listed_in[entry.id].append(host)
            lists[host.name] += book.senses(entry.id)[:1]
    words = [w for w in near.words if w.grade and w.entry.pos and (w.sense.same or w.entry.pos != "noun")]
    words.sort(
        key=lambda w: -min(len(listed_in[w.entry.id]), 4) - (w.entry.pos != "noun") - 2 * (w.grade == 1)
    )
    lines, hosts = [], []
    for word in sorted(words[:WORDS], key=lambda word: word.grade):
        sense = word.sense
        nearest = [
            other.sense
            for other, _ in islice(near.nearest(word.entry, near.by_class[word.entry.word_class]), 60)
        ]
        same = {entry.id for entry in features.candidates.confirmed(word.entry)} | {sense.id}
        both = [host for host in lists[sense.name] if host in listed_in[sense.id]]
        found = dict.fromkeys([*both, *listed_in[sense.id][:6], *lists[sense.name], *nearest])
        fitting = (
            h for h in found if h.id not in same and LEVELS.index(h.level) <= word.grade + (word.grade > 1)
        )
        own = [host for host in fitting if sense.spelling not in host.cloze][:OFFERED]
        if len(own) > 4 and sense.name not in book.misused:
            offered = " ".join(
                f"{a}:{ruby.plain(host.cloze)}" for a, host in zip(ascii_lowercase, own, strict=False)
            )
            lines.append((sense.name, f"{sense.level} {sense.spelling}（{sense.reading}） | {offered}"))
            hosts.append(" ".join(one.name for one in (sense, *own)) + "\n")
    sheets.write(folder, "u", lines, SHEET)
    (folder / "hosts.list").write_text("".join(hosts), "utf-8")


def choose(sheet: Path, senses: Senses) -> None:
    rows = map(str.split, (sheet.parent / "hosts.list").read_text("utf-8").splitlines())
    hosts = {name: dict(zip(ascii_lowercase, own, strict=False)) for name, *own in rows}
    for number, name, reply in sheets.replies(sheet):
        if not reply:
            print(sheet.stem, number, "has no reply")
        for letter, _, word in (one.partition(":") for one in sheets.options(reply[0] if reply else "")):
            if letter not in hosts[name] or not checks.is_form_of(ruby.plain(word), senses[name]):
                print(
                    sheet.stem, number, f"{letter}:{word} is no form of {senses[name].spelling} in a sentence"
                )
                continue
            host = senses[hosts[name][letter]]
            senses[host.name] = replace(host, misused=tuple(dict.fromkeys((*host.misused, f"{name} {word}"))))


def _shuffled(sense: WordSense, book: Wordbook) -> Iterator[tuple[str, str, str]]:
    """Each sentence with its letter and its host's name, which is empty for the right one."""
    found = [
        (host.name, re.sub("【.*】", f"【{word}】", host.cloze)) for host, word in book.misuses(sense.name)
    ]
    found.append(("", sense.cloze))
    random.Random(sense.name).shuffle(found)
    return (
        (letter, name, ruby.plain(text)) for letter, (name, text) in zip(ascii_lowercase, found, strict=False)
    )


def write_blind(folder: Path, senses: Senses) -> None:
    book = Wordbook.of(senses.values())
    lines = [
        (name, " ".join(f"{letter}:{text}" for letter, _, text in _shuffled(senses[name], book)))
        for name in sorted(book.misused)
    ]
    sheets.write(folder, "v", lines, 2 * SHEET)


def answer(sheet: Path, senses: Senses) -> None:
    """A misuse that the checker accepts is struck out, and all are if it does not accept the word's own."""
    book = Wordbook.of(senses.values())
    for _, name, reply in sheets.replies(sheet):
        found = list(_shuffled(senses[name], book))
        struck = {host for letter, host, _ in found if reply and letter in "".join(reply)}
        kept = {host for _, host, _ in found} - struck
        accepted = any(not host and reply and letter in reply[0] for letter, host, _ in found)
        for host in (senses[host] for _, host, _ in found if host):
            if host.name not in kept or len(kept) < checks.MIN_MISFITS or not accepted:
                senses[host.name] = replace(
                    host, misused=tuple(m for m in host.misused if m.split()[0] != name)
                )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=("sheets", "blind", "chosen", "answered"))
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--save", action="store_true")
    arguments = parser.parse_args()
    senses = {sense.name: sense for sense in wordbook.read()}
    if arguments.step == "sheets":
        return write_sheets(arguments.paths[0])
    if arguments.step == "blind":
        return write_blind(arguments.paths[0], senses)
    for sheet in arguments.paths:
        (choose if arguments.step == "chosen" else answer)(sheet, senses)
    if arguments.save:
        wordbook.write(senses.values())


if __name__ == "__main__":
    main()
