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
from lexicon import glosses, jmdict, levels, store
from lexicon.script import hiragana, kanji_in
from lexicon.sudachi import analyse, dictionary
from lexicon.words import Entry

# A feature is a kind and a value, such as "gloss:get tire".
Features = dict[str, float]

MAX_SENSES = 8
MAX_IDIOM = 7
_SELDOM_MEANT = {"arch", "sl", "vulg", "field"}


@dataclass
class Thesaurus:
    features: dict[str, Features]
    # On a JLPT list, or common by JMdict.
    common: set[str]
    # Other adjectives, adverbs and idioms: everyday speech is full of them, and written corpora are not.
    expressive: set[str]


def load(cache_dir: Path) -> Thesaurus:
    recipe = store.prepare(cache_dir).name.encode() + Path(__file__).read_bytes()
    path = cache_dir / f"thesaurus-{hashlib.sha256(recipe).hexdigest()[:12]}.json"
    with FileLock(cache_dir / "thesaurus.lock"):
        if not path.exists():
            # All of JMdict passes through memory; another process gives that memory back.
            subprocess.run(
                [sys.executable, "-m", __name__, path], cwd=Path(__file__).parent.parent, check=True
            )
    stored = json.loads(path.read_bytes())
    return Thesaurus(stored["features"], set(stored["common"]), set(stored["expressive"]))


def opposition(one: str, other: str) -> tuple[str, int]:
    """Opposites share a feature, with opposite signs."""
    return f"opposite:{min(one, other)} {max(one, other)}", 1 if one < other else -1


def build(entries: list[Entry]) -> Thesaurus:
    levels.assign(entries)
    claims = [(entry, key, claim) for entry in entries for key, claim in _keys(entry).items()]
    strongest: dict[str, float] = {}
    key_by_form: dict[str, str] = {}
    for entry, key, claim in sorted(claims, key=lambda found: -found[2]):
        strongest.setdefault(key, claim)
        for form in entry.forms:
            key_by_form.setdefault(form, key)

    features: dict[str, Features] = defaultdict(dict)
    for entry, key, claim in claims:
        own, share = features[key], claim / strongest[key]
        for feature, weight in _features(entry, key_by_form).items():
            own[feature] = max(own.get(feature, 0), round(weight * share, 2))
        opposites = [key_by_form.get(form, key) for sense in entry.senses for form in sense.antonyms]
        for other in opposites:
            if other != key and share == 1:
                feature, side = opposition(key, other)
                own[feature], features[other][feature] = side, -side
    for word in dictionary().entries():
        if (groups := word.synonym_group_ids()) and word.part_of_speech()[1] != "固有名詞":
            features[word.normalized_form()].update({f"group:{group}": 1 for group in groups})
    return Thesaurus(
        {key: own for key, own in features.items() if key.isprintable() and " " not in key},
        {key for entry, key, _ in claims if entry.commonness or entry.level},
        {
            key
            for entry, key, claim in claims
            if claim >= 1 and len(key) <= MAX_IDIOM and _is_expressive(entry)
        },
    )


def _is_expressive(entry: Entry) -> bool:
    tags = set(entry.tags)
    is_idiom = "exp" in tags and not tags.isdisjoint(("v1", "v5", "v5k-s", "vs-i", "v-special", "adj-ix"))
    return tags.isdisjoint(_SELDOM_MEANT) and (
        is_idiom or not tags.isdisjoint(("adj-i", "adv", "adv-to", "on-mim"))
    )


def _keys(entry: Entry) -> dict[str, float]:
    """The keys that the entry's spellings come to, each with its claim beside its homographs'."""
    strength = (1 + entry.commonness + bool(entry.level)) ** 2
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
    return keys


def _features(entry: Entry, key_by_form: dict[str, str]) -> Features:
    features: Features = defaultdict(float)
    features[f"entry:{key_by_form[entry.forms[0]]}"] = 1
    for place, sense in enumerate(entry.senses[:MAX_SENSES]):
        weight = (0.4 if place and _SELDOM_MEANT.intersection(sense.tags) else 1) / (1 + 0.4 * place)
        for number, gloss in enumerate(filter(None, map(glosses.core, sense.glosses))):
            share = weight / (1 + 0.15 * number)
            features[f"gloss:{gloss}"] = max(features[f"gloss:{gloss}"], share)
            stems = [stem for stem in gloss.split() if stem not in glosses.FUNCTION_WORDS]
            kind = "stem:not " if gloss.startswith(("not ", "no ", "without ")) else "stem:"
            for stem in stems:
                features[kind + stem] = max(features[kind + stem], share / len(stems) ** 0.5)
        for form in sense.see_also:
            if form in key_by_form:
                features[f"entry:{key_by_form[form]}"] = max(features[f"entry:{key_by_form[form]}"], weight)
    return features


if __name__ == "__main__":
    gc.disable()  # millions of small objects, none in a cycle
    unfinished = Path(f"{sys.argv[1]}.part")
    unfinished.write_text(
        json.dumps(vars(build(list(jmdict.read()))), ensure_ascii=False, default=sorted), encoding="utf-8"
    )
    unfinished.replace(sys.argv[1])
