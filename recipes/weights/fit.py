"""Fit the question maker's weights on `labels/`: python -m recipes.weights.fit

The rows are model-labelled. They only set weights: the maker never looks a word up in them. A fifth of the
targets (`is_held_out`) have no label, so questions on those show how the weights do on words they never saw.
"""

import csv
import hashlib
import json
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

from lexicon.dictionary.words import Entry
from lexicon.sudachi import analyse
from quizgen.maker.distractors import temptation
from quizgen.maker.evidence import scorers
from quizgen.maker.evidence.scorers import Scorer, scorer, with_verdicts
from quizgen.maker.keys.ranking import Key
from quizgen.maker.maker import Maker
from quizgen.maker.sentences import plainness, sentence
from quizgen.maker.sentences.sentence import Sentence
from quizgen.maker.sentences.slots import citation_slot
from recipes.starter_maker import starter_maker
from recipes.weights.networks import Row, fit

LABELS = Path(__file__).with_name("labels")


def is_held_out(target: Entry) -> bool:
    return target.id // 10 % 5 == 0


def fingerprint(text: str) -> str:
    """Names an example sentence without copying it."""
    return hashlib.sha256(text.encode()).hexdigest()[:8]


class Labelled:
    """The labels, with the words and sentences that they name."""

    def __init__(self, maker: Maker) -> None:
        self.entries = {str(e.id): e for e in maker.lexicon.entries if maker.features.chosen.knows(e)}
        self._lexicon = maker.lexicon
        self._sentence = lru_cache(1)(self._in_text)
        self._example = lru_cache(1)(self._analyse)

    def _in_text(self, text: str, target: Entry) -> Sentence | None:
        return sentence.in_text(target, analyse(text), self._lexicon)

    def _analyse(self, name: str, *owners: Entry) -> Sentence | None:
        for owner in owners:
            for text, translation in self._lexicon.examples(owner.normal_form):
                if fingerprint(text) == name:
                    return sentence.in_text(owner, analyse(text), self._lexicon, "example", translation)
        return None

    def read(self, name: str) -> Iterator[tuple[str, list[Entry], Sentence | None]]:
        """Each row's label, words and sentence. A row whose sentence can no longer be made is passed over."""
        with (LABELS / name).open(encoding="utf-8") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                ids = [value for column, value in row.items() if column.endswith("_id")]
                example, text = row.get("sentence", ""), row.get("text", "")
                if not all(number in self.entries for number in ids):
                    continue
                words = [self.entries[number] for number in ids]
                if not (example or text):
                    yield row["label"], words, None
                elif (
                    found := self._example(example, *words[:2]) if example else self._sentence(text, words[0])
                ):
                    yield row["label"], words, found


def fit_pairs(maker: Maker, labelled: Labelled) -> dict[str, Any]:
    """A key is always a word that a dictionary links to the target, and a distractor never is."""
    linked: list[Row] = []
    unlinked: list[Row] = []
    for label, (target, other), _ in labelled.read("pairs.tsv"):
        part = linked if other.id in maker.features.candidates.links(target) else unlinked
        part.append(Row(maker.features.pair(target, other), label, target.id))
    return {
        "synonym": fit("synonym", linked, "3").stored,
        "near": fit("near", linked, "23").stored,
        "defensible": fit("defensible", unlinked + linked[::4], "123").stored,
    }


def fit_sentences(maker: Maker, labelled: Labelled) -> dict[str, Any]:
    features, rows = maker.features, []
    for label, (target, key), found in labelled.read("sentences.tsv"):
        assert found
        [pair] = with_verdicts([features.pair(target, key)], synonym=scorer("synonym"), near=scorer("near"))
        rows.append(Row(pair | features.in_sentence(target, key, found), label, target.id))
        translated = features.translation(target, key, found).keys()
    # A passage has no translation, and whether it is natural is its teacher's affair.
    natural = [row for row in rows if row.label != "S"]
    passage = fit("passage", natural, "2", [name for name in rows[0].features if name not in translated])
    unseen = iter(passage.unseen)
    for row, fitted in zip(rows, Scorer(passage.stored).logits([row.features for row in rows]), strict=True):
        row.features["passage"] = float(fitted) if row.label == "S" else next(unseen)
    beyond_pair = {"synonym", "near", "same synset"}
    names = [name for name in rows[0].features if name not in pair or name in beyond_pair]
    return {"passage": passage.stored, "example": fit("example", rows, "2", names).stored}


def fit_plainness(maker: Maker, labelled: Labelled) -> dict[str, Any]:
    rows = [
        Row(plainness.evidence(found, maker.lexicon, maker.features.usage), label, word.id)
        for label, [word], found in labelled.read("examples.tsv")
        if found
    ]
    return {"plain": fit("plain", rows, "12").stored}


def distractor_rows(maker: Maker, labelled: Labelled) -> tuple[list[Row], list[Row]]:
    glanced: list[Row] = []
    full: list[Row] = []
    for (target, entry, _), group in groupby(
        labelled.read("distractors.tsv"), lambda row: (*row[1][:2], row[2] and row[2].text)
    ):
        labels, words, (found, *_) = zip(*group, strict=True)
        key = Key(entry, found, found.slot if found else citation_slot(target, entry), 0)
        options = [option for _, _, option in words]
        glances = temptation.at_a_glance(target, key, options, maker.features)
        whole = temptation.in_full(target, key, options, glances, maker.features)
        for rows, features in ((glanced, glances), (full, whole)):
            rows += [Row(one, label, target.id) for one, label in zip(features, labels, strict=True)]
    return glanced, full


def fit_distractors(maker: Maker, labelled: Labelled) -> dict[str, Any]:
    glanced, full = distractor_rows(maker, labelled)
    return {
        "promising": fit("promising", [row for row in glanced if row.label not in "AX"], "2").stored,
        "suspect": fit("suspect", glanced, "AX").stored,
        "tempting": fit("tempting", [row for row in full if row.label not in "AX"], "2").stored,
        "faulty": fit("faulty", full, "AX").stored,
    }


def main() -> None:
    maker = starter_maker(with_wordnet=True)
    labelled = Labelled(maker)
    fitted: dict[str, Any] = {}
    # Each step's evidence includes the verdicts of the steps before.
    for step in (fit_pairs, fit_sentences, fit_plainness, fit_distractors):
        fitted |= step(maker, labelled)
        scorers.FILE.write_text(json.dumps(fitted, ensure_ascii=False, separators=(",", ":")) + "\n", "utf-8")
        scorer.cache_clear()


if __name__ == "__main__":
    main()
