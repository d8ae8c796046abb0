"""Blind judging of generated questions. `judging.md` instructs the judges.

python -m benchmarks.judging sample FOLDER --seed N [--kinds KIND...] [--fields MODEL...] [--passages FILE]
python -m benchmarks.judging score FOLDER

FILE for --passages has a passage in each paragraph. That for --control is the output of another release's
`generate --json`, whose questions are mixed in as a check on the judge.
"""

import argparse
import json
import random
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

from scipy.stats import binomtest

from lexicon import ruby
from quizgen.items.item import Item, Option, Stem
from quizgen.items.kinds import KINDS
from quizgen.maker.maker import Maker
from quizgen.maker.order import Asked, Order
from quizgen.maker.words import fields
from quizgen.questions.markup import bracketed
from recipes.starter_maker import starter_maker

FAULTS = ("wrong-key", "second-answer", "ungrammatical", "giveaway", "sentence", "spelling")
PER_FILE = 150
FIELD_QUESTIONS = 120


def inferred_from_words(maker: Maker, count: int, rng: random.Random) -> list[Item]:
    """On common words to which the wordbook gives no key, as a teacher's list might have them."""
    book = maker.features.wordbook
    entries = [e for e in maker.lexicon.content_words() if not any(sense.same for sense in book.senses(e.id))]
    rng.shuffle(entries)
    return maker.make(Order(count, rng.randrange(10**6), words=[Asked(e.spelling, e) for e in entries])).items


def of_field(model: str, count: int, rng: random.Random) -> dict[str, list[Item]]:
    """A sample of the first questions that the Field source gives, and of its first terms."""
    from embeddings.models import VectorModel  # Django is set up by now
    from quizgen.questions import field_source, making

    maker, seed = making.maker_for(VectorModel.objects.named(model)), rng.randrange(10**6)
    groups = {}
    for name, kinds, most in (
        ("field", fields.KINDS, FIELD_QUESTIONS),
        ("terms", ("term",), FIELD_QUESTIONS // 2),
    ):
        order = Order(most, seed, words=field_source.asked(maker, kinds), kinds=kinds, **field_source.ORDER)
        items = maker.make(order).items
        print(model, name, len(items), *(item.target for item in items if name == "field"))
        groups[f"{name} of {model}"] = rng.sample(items, min(count, len(items)))
    return groups


def control(file: Path) -> Iterator[Item]:
    for one in json.loads(file.read_text("utf-8")):
        stem = Stem(*(one["sentence"] or one["underlined"]).partition(one["underlined"]))
        options = tuple(map(Option, one["options"]))
        yield Item(one["target"], one["form"], stem, options, one["answer"], level=one["level"])


def sample(arguments: argparse.Namespace) -> None:
    maker, rng, folder = starter_maker(), random.Random(arguments.seed), arguments.folder
    groups = {
        kind: maker.make(Order(arguments.count, arguments.seed + place, kinds=(kind,))).items
        for place, kind in enumerate(arguments.kinds)
    }
    for name in arguments.fields:
        groups |= of_field(name, arguments.count, rng)
    if arguments.inferred:
        groups["inferred, from a list"] = inferred_from_words(maker, arguments.inferred, rng)
    if arguments.passages:
        passages = arguments.passages.read_text("utf-8").strip().split("\n\n")
        made = [maker.make(Order(seed=arguments.seed, passage=passage)).items for passage in passages]
        print("questions from each passage:", *map(len, made))
        pooled = [item for items in made for item in items]
        groups["inferred, from a passage"] = rng.sample(pooled, min(arguments.passage_count, len(pooled)))
    if arguments.control:
        groups["control"] = list(control(arguments.control))
    mixed = [(group, item) for group, items in groups.items() for item in items]
    rng.shuffle(mixed)
    folder.mkdir(parents=True)
    numbered = [(number, group, item) for number, (group, item) in enumerate(mixed, 1)]
    for start in range(0, len(mixed), PER_FILE):
        part, name = numbered[start : start + PER_FILE], f"{start // PER_FILE + 1}.txt"
        files = {
            "questions": [_question(number, item, group) for number, group, item in part],
            "keys": [_key(number, item) for number, _, item in part],
            "targets": [
                f"{n}. {group}: {item.target}\n" for n, group, item in part if group.startswith("field")
            ],
            "blanked": [
                _question(number, item, group, blank=True)
                for number, group, item in part
                if group == "synonym"
            ],
        }
        for kind, lines in files.items():
            (folder / f"{kind}-{name}").write_text("".join(lines), "utf-8")
    records = [{"group": group, "item": item.to_json()} for group, item in mixed]
    (folder / "items.json").write_text(json.dumps(records, ensure_ascii=False), "utf-8")


def _question(number: int, item: Item, group: str, blank: bool = False) -> str:
    text = ruby.plain(item.stem.around("【＿＿】") if blank else bracketed(item))
    level = "field" if group.startswith(("field", "terms")) else item.class_level or item.level
    options = "  ".join(f"({place}) {option.text}" for place, option in enumerate(item.options, 1))
    return f"{number}. [{level} {item.kind}] {text}\n    {options}\n"


def _key(number: int, item: Item) -> str:
    readings = dict.fromkeys(
        f"{text}={reading}" for part in item.texts for text, reading in ruby.segments(part) if reading
    )
    return f"{number}. key {item.answer + 1}   {' '.join(readings)}\n"


def _lines(folder: Path, pattern: str) -> Iterator[list[str]]:
    return (
        line.split() for path in folder.glob(pattern) for line in path.read_text("utf-8").splitlines() if line
    )


def judged(folder: Path) -> list[dict[str, Any]]:
    records = json.loads((folder / "items.json").read_text("utf-8"))
    for number, pick, faults, tempting, grade, *_ in _lines(folder, "verdicts-*.txt"):
        record, found = records[int(number) - 1], set(faults.split(",")) - {"-"}
        usable = pick == str(record["item"]["answer"] + 1) and not found
        record |= {fault: fault in found for fault in FAULTS} | {"tempting": int(tempting) / 3}
        record |= {"usable": usable, "fit to print": usable and grade == "2"}
    for number, verdict, *_ in _lines(folder, "belongs-*.txt"):
        records[int(number) - 1]["belongs to its field"] = verdict == "yes"
    for number, pick, *_ in _lines(folder, "guesses-*.txt"):
        record = records[int(number) - 1]
        record["found when blanked"] = pick == str(record["item"]["answer"] + 1)
    return records


def score(folder: Path) -> None:
    records = judged(folder)
    for group in sorted({record["group"] for record in records}):
        print(group)
        for measure in (
            "fit to print",
            "usable",
            *FAULTS,
            "found when blanked",
            "belongs to its field",
            "tempting",
        ):
            values = [record[measure] for record in records if record["group"] == group and measure in record]
            if values and measure == "tempting":
                print(f"  {measure}: {fmean(values):.1%}")
            elif values:
                low, high = binomtest(sum(values), len(values)).proportion_ci(method="wilson")
                print(f"  {measure}: {fmean(values):.1%} of {len(values)} ({low:.0%} to {high:.0%})")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["sample", "score"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=150, help="of each kind")
    parser.add_argument("--kinds", nargs="*", choices=KINDS, default=list(KINDS))
    parser.add_argument("--fields", nargs="*", metavar="MODEL", default=[])
    parser.add_argument("--inferred", type=int, default=0)
    parser.add_argument("--passages", type=Path)
    parser.add_argument("--passage-count", type=int, default=100)
    parser.add_argument("--control", type=Path)
    given = parser.parse_args()
    sample(given) if given.step == "sample" else score(given.folder)
