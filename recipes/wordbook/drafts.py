"""Checks a writer's draft, and turns it into a file of the wordbook. `writing.md` describes a draft.

python -m recipes.wordbook.drafts WORKSHEET DRAFT... [--output FILE]

A later line for a sense replaces an earlier one.
"""

import argparse
import re
from pathlib import Path

from lexicon import wordbook
from lexicon.wordbook import WordSense
from recipes.wordbook import checks, worksheets


def parse(line: str) -> WordSense:
    name, spelling, reading, level, meaning, sentence, english, same, other, cloze, misfits = (
        "" if field.strip() == "-" else field.strip() for field in line.split("|")
    )
    entry, _, number = name.partition(".")

    def options(field: str) -> tuple[str, ...]:
        return tuple(filter(None, (option.rpartition(">")[2].strip() for option in field.split(","))))

    return WordSense(
        *(int(entry), int(number or 1), spelling, reading or spelling, level, meaning, sentence, english),
        *(options(same), options(other), cloze, options(misfits)),
    )


def gather(drafts: list[Path]) -> tuple[list[WordSense], set[int], list[str]]:
    """The senses, the ids that were skipped, and the lines that could not be read."""
    senses: dict[str, WordSense] = {}
    skipped = set()
    unread: dict[str, str] = {}
    for line in (line for path in drafts for line in path.read_text("utf-8").splitlines() if line.strip()):
        name = line.split("|")[0].strip()
        name += "" if "." in name else ".1"
        unread.pop(name, None)
        senses.pop(name, None)
        if re.match(r"[\d.]+ *\| *SKIP", line):
            skipped.add(int(name.split(".")[0]))
            continue
        try:
            senses[name] = parse(line)
        except ValueError:
            unread[name] = f"{name}: {line.count('|') + 1} fields, not 11"
    return list(senses.values()), skipped, list(unread.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worksheet", type=Path)
    parser.add_argument("drafts", type=Path, nargs="+")
    parser.add_argument("--output", type=Path)
    arguments = parser.parse_args()
    forms = worksheets.forms(arguments.worksheet)
    senses, skipped, found = gather(arguments.drafts)
    for sense in senses:
        problems = checks.problems(sense, forms[sense.id]) if sense.id in forms else ["not on the worksheet"]
        found += [f"{sense.name} {sense.spelling}: {problem}" for problem in problems]
    if missing := forms.keys() - skipped - {sense.id for sense in senses}:
        found.append(f"not written yet: {' '.join(map(str, sorted(missing)))}")
    print(*found, f"{len(senses)} senses, {len(found)} problems", sep="\n")
    if arguments.output:
        kept = [sense for sense in senses if sense.id in forms]
        arguments.output.write_text(wordbook.unparse(kept), "utf-8")


if __name__ == "__main__":
    main()
