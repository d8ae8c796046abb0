"""Blind judging of generated questions, with nearest-neighbour questions mixed in as a check on the judge.

python -m benchmarks.judging sample FOLDER --seed N   writes questions-*.txt, keys-*.txt and items.json
python -m benchmarks.judging score FOLDER...          reads the judge's verdicts-*.txt

A verdict is a line `number pick faults tempting`: `17 3 - 2` or `18 several second-answer,spelling 3`.
"""

import argparse
import json
import random
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import binomtest

from lexicon import ruby
from lexicon.dictionary.words import LEVELS
from quizgen.items.item import Item
from quizgen.items.synonym.assembling import item_of, printed_grade
from quizgen.maker.distractors.choosing import Distractors
from quizgen.maker.keys.ranking import Key
from quizgen.maker.maker import Maker
from quizgen.maker.order import Order
from quizgen.maker.sentences import sentence
from quizgen.maker.sentences.slots import citation_slot, inflect
from recipes.starter_maker import starter_maker
from recipes.weights.fit import is_held_out

FAULTS = ("wrong-key", "second-answer", "ungrammatical", "giveaway", "sentence", "spelling")
PER_FILE = 100


def nearest_neighbour_items(maker: Maker, count: int, rng: random.Random) -> list[Item]:
    """The key is the raw model's nearest word of the same kind. All else is made as usual."""
    raw, usage = maker.features.raw, maker.features.usage
    distractors = Distractors(maker.features)
    matrix = raw.matrix(raw.options)
    items: list[Item] = []
    for target in rng.sample(raw.options, len(raw.options)):
        if len(items) == count:
            break
        if not target.level:
            continue
        ranked = (raw.options[row] for row in np.argsort(-raw.to_rows(matrix, target)))
        nearest = next(
            entry for entry in ranked if entry.normal_form != target.normal_form and entry.pos == target.pos
        )
        stem = next(iter(sentence.examples(target, target.grade, maker.lexicon)), None)
        key = Key(nearest, stem, stem.slot if stem else citation_slot(target, nearest), 0)
        if not inflect(nearest, nearest.spelling, key.slot, usage) or not inflect(
            target, target.spelling, key.slot, usage
        ):
            continue
        if wrong := distractors.choose(target, key, printed_grade(target, key), "standard", rng, set()):
            items.append(item_of(maker.features, target, key, wrong, rng.randrange(4)))
    return items


def sample(folder: Path, seed: int, count: int, baseline: int) -> None:
    maker, rng = starter_maker(), random.Random(seed)
    groups = {
        "first batches": [i for level in LEVELS for i in maker.make(Order(count // 5, seed, level)).items],
        "whole pool": rng.sample(maker.make(Order(seed=seed)).items, count),
        "nearest neighbour": nearest_neighbour_items(maker, baseline, rng),
    }
    mixed = [(group, item) for group, items in groups.items() for item in items]
    rng.shuffle(mixed)
    folder.mkdir(parents=True)
    for start in range(0, len(mixed), PER_FILE):
        part = list(enumerate((item for _, item in mixed[start : start + PER_FILE]), start + 1))
        name = f"{start // PER_FILE + 1}.txt"
        (folder / f"questions-{name}").write_text("".join(_question(*numbered) for numbered in part), "utf-8")
        (folder / f"keys-{name}").write_text("".join(_key(*numbered) for numbered in part), "utf-8")
    records = [
        {
            "group": group,
            "held_out": is_held_out(maker.lexicon.find(item.target, item.reading)[0]),
            "item": item.to_json(),
        }
        for group, item in mixed
    ]
    (folder / "items.json").write_text(json.dumps(records, ensure_ascii=False), "utf-8")


def _question(number: int, item: Item) -> str:
    stem = item.stem
    text = ruby.plain(f"{stem.marked_before}【{stem.marked_target}】{stem.marked_after}")
    options = "  ".join(f"({place}) {option.text}" for place, option in enumerate(item.options, 1))
    return f"{number}. [{item.level}] {text}\n    {options}\n"


def _key(number: int, item: Item) -> str:
    stem = item.stem
    marked = (stem.marked_before, stem.marked_target, stem.marked_after, *(o.marked for o in item.options))
    readings = dict.fromkeys(
        f"{text}={reading}" for part in marked for text, reading in ruby.segments(part) if reading
    )
    return f"{number}. key {item.answer + 1}   {' '.join(readings)}\n"


def judged(folder: Path) -> list[dict[str, Any]]:
    records = json.loads((folder / "items.json").read_text("utf-8"))
    for path in folder.glob("verdicts-*.txt"):
        for line in filter(None, path.read_text("utf-8").splitlines()):
            number, pick, faults, tempting, *_ = line.split()
            record = records[int(number) - 1]
            record["faults"] = [fault for fault in faults.split(",") if fault != "-"]
            record["usable"] = pick == str(record["item"]["answer"] + 1) and not record["faults"]
            record["tempting"] = int(tempting)
    return records


def score(folders: list[Path]) -> None:
    records = [record for folder in folders for record in judged(folder)]
    groups = {
        group: [r for r in records if r["group"] == group] for group in sorted({r["group"] for r in records})
    }
    groups |= {
        f"{name}, held out": [r for r in groups[name] if r["held_out"]]
        for name in ("first batches", "whole pool")
    }
    for name, group in groups.items():
        usable = sum(record["usable"] for record in group)
        low, high = binomtest(usable, len(group)).proportion_ci(method="wilson")
        faults = ", ".join(
            f"{fault} {sum(fault in r['faults'] for r in group) / len(group):.1%}" for fault in FAULTS
        )
        tempting = sum(record["tempting"] for record in group) / (3 * len(group))
        print(
            f"{name}: usable {usable / len(group):.1%} of {len(group)} ({low:.0%} to {high:.0%}); "
            f"tempting {tempting:.0%}; {faults}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["sample", "score"])
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--baseline", type=int, default=50)
    arguments = parser.parse_args()
    if arguments.step == "sample":
        sample(arguments.folders[0], arguments.seed, arguments.count, arguments.baseline)
    else:
        score(arguments.folders)
