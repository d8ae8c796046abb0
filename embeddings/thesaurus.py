"""What JMdict and Sudachi say about each key, as weighted features that synonyms tend to share."""

import gc
import hashlib
import json
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from embeddings.keys import joined
from lexicon import glosses, jmdict, store
from lexicon.script import hiragana, kanji_in
from lexicon.sudachi import analyse, dictionary
from lexicon.words import Entry

# A feature is a kind and a value, such as "gloss:get tire".
Features = dict[str, float]

MAX_SENSES = 8
_SELDOM_MEANT = {"arch", "sl", "vulg", "field"}


@dataclass
class Thesaurus:
    features: dict[str, Features]
    commonness: dict[str, int]
    antonyms: list[list[str]]


def load(cache_dir: Path) -> Thesaurus:
    recipe = store.prepare(cache_dir).name.encode() + Path(__file__).read_bytes()
    path = cache_dir / f"thesaurus-{hashlib.sha256(recipe).hexdigest()[:12]}.json"
    with FileLock(cache_dir / "thesaurus.lock"):
        if not path.exists():
            # All of JMdict passes through memory; another process gives that memory back.
            subprocess.run(
                [sys.executable, "-m", __name__, path], cwd=Path(__file__).parent.parent, check=True
            )
    return Thesaurus(**json.loads(path.read_bytes()))


def build(entries: list[Entry]) -> Thesaurus:
    features: dict[str, Features] = defaultdict(dict)
    commonness: dict[str, int] = defaultdict(int)
    claims = [(entry, key, claim) for entry in entries for key, claim in _keys(entry).items()]
    strongest: dict[str, float] = defaultdict(float)
    key_by_form: dict[str, str] = {}
    for entry, key, claim in sorted(claims, key=lambda found: -found[2]):
        strongest[key] = max(strongest[key], claim)
        commonness[key] = max(commonness[key], entry.commonness)
        for form in entry.forms:
            key_by_form.setdefault(form, key)

    antonyms = set()
    for entry, key, claim in claims:
        own = features[key]
        for feature, weight in _features(entry, key_by_form).items():
            own[feature] = max(own.get(feature, 0), round(weight * claim / strongest[key], 2))
        antonyms |= {
            (key, key_by_form[a]) for sense in entry.senses for a in sense.antonyms if a in key_by_form
        }
    for word in dictionary().entries():
        if (groups := word.synonym_group_ids()) and word.part_of_speech()[1] != "固有名詞":
            features[word.normalized_form()].update({f"group:{group}": 1 for group in groups})
    return Thesaurus(features, commonness, [list(pair) for pair in sorted(antonyms) if pair[0] != pair[1]])


def _keys(entry: Entry) -> dict[str, float]:
    """The keys that the entry's spellings come to, each with its claim beside its homographs'."""
    strength = (1 + entry.commonness) ** 2
    readings = {hiragana(form) for form in entry.forms if not kanji_in(form)}
    spellings = [form for form in entry.forms if kanji_in(form)][:3] or entry.forms[:2]
    keys: dict[str, float] = {}
    for number, form in enumerate(dict.fromkeys([*spellings, entry.spelling])):
        claim = strength * (1 if number == 0 or form == entry.spelling else 0.3)
        found = {
            word.normalized_form()
            for word in dictionary().lookup(form)
            if word.dictionary_form() == form
            and hiragana(word.reading_form()) in readings
            and word.part_of_speech()[1] != "固有名詞"
        }
        if form not in spellings and found:
            # In kana it is also the spelling of its homophones, whose keys are in kanji.
            found = {key for key in found if not kanji_in(key)}
        elif not found:
            words = analyse(form)
            found = {joined(words)} if len(words) > 1 or number == 0 else set()
            claim *= 1 if len(words) > 1 else 0.3
        for key in found:
            keys[key] = max(keys.get(key, 0), claim)
    return {key: claim for key, claim in keys.items() if key.isprintable() and " " not in key}


def _features(entry: Entry, key_by_form: dict[str, str]) -> Features:
    features: Features = defaultdict(float)
    features[f"entry:{key_by_form[entry.forms[0]]}"] = 1
    for place, sense in enumerate(entry.senses[:MAX_SENSES]):
        weight = (0.4 if place and _SELDOM_MEANT.intersection(sense.tags) else 1) / (1 + 0.4 * place)
        for number, gloss in enumerate(filter(None, map(glosses.core, sense.glosses))):
            share = weight / (1 + 0.15 * number)
            features[f"gloss:{gloss}"] = max(features[f"gloss:{gloss}"], share)
            stems = [stem for stem in gloss.split() if stem not in glosses.FUNCTION_WORDS]
            for stem in stems:
                features[f"stem:{stem}"] = max(features[f"stem:{stem}"], share / len(stems) ** 0.5)
        for form in sense.see_also:
            if form in key_by_form:
                features[f"entry:{key_by_form[form]}"] = max(features[f"entry:{key_by_form[form]}"], weight)
    return features


if __name__ == "__main__":
    gc.disable()  # millions of small objects, none in a cycle
    unfinished = Path(f"{sys.argv[1]}.part")
    unfinished.write_text(json.dumps(vars(build(list(jmdict.read()))), ensure_ascii=False), encoding="utf-8")
    unfinished.replace(sys.argv[1])
