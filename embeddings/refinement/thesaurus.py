"""What JMdict and Sudachi say about each normal form, as weighted features that synonyms tend to share."""

import gc
import hashlib
import json
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from common import caching
from embeddings.normal_forms import joined
from lexicon.dictionary import editions, glosses, jmdict, levels, store
from lexicon.dictionary.words import Entry
from lexicon.script import hiragana, kanji_in
from lexicon.sudachi import analyse, dictionary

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


def location(cache_dir: Path) -> Path:
    recipe = store.location(cache_dir, editions.INSTALLED).name.encode() + Path(__file__).read_bytes()
    return cache_dir / f"thesaurus-{hashlib.sha256(recipe).hexdigest()[:12]}.json"


def load(cache_dir: Path) -> Thesaurus:
    stored = json.loads(caching.built(location(cache_dir), caching.by_running(__name__)).read_bytes())
    return Thesaurus(stored["features"], set(stored["common"]), set(stored["expressive"]))


def opposition(one: str, other: str) -> tuple[str, int]:
    """Opposites share a feature, with opposite signs."""
    return f"opposite:{min(one, other)} {max(one, other)}", 1 if one < other else -1


def build(entries: list[Entry]) -> Thesaurus:
    levels.assign(entries)
    claims = [
        (entry, normal_form, claim)
        for entry in entries
        for normal_form, claim in _normal_forms(entry).items()
    ]
    strongest: dict[str, float] = {}
    normal_form_of: dict[str, str] = {}
    for entry, normal_form, claim in sorted(claims, key=lambda found: -found[2]):
        strongest.setdefault(normal_form, claim)
        for form in entry.forms:
            normal_form_of.setdefault(form, normal_form)

    features: dict[str, Features] = defaultdict(dict)
    for entry, normal_form, claim in claims:
        own, share = features[normal_form], claim / strongest[normal_form]
        for feature, weight in _features(entry, normal_form_of).items():
            own[feature] = max(own.get(feature, 0), round(weight * share, 2))
        opposites = [
            normal_form_of.get(form, normal_form) for sense in entry.senses for form in sense.antonyms
        ]
        for other in opposites:
            if other != normal_form and share == 1:
                feature, side = opposition(normal_form, other)
                own[feature], features[other][feature] = side, -side
    for word in dictionary().entries():
        if (groups := word.synonym_group_ids()) and word.part_of_speech()[1] != "固有名詞":
            features[word.normalized_form()].update({f"group:{group}": 1 for group in groups})
    return Thesaurus(
        {
            normal_form: own
            for normal_form, own in features.items()
            if normal_form.isprintable() and " " not in normal_form
        },
        {normal_form for entry, normal_form, _ in claims if entry.commonness or entry.level},
        {
            normal_form
            for entry, normal_form, claim in claims
            if claim >= 1 and len(normal_form) <= MAX_IDIOM and _is_expressive(entry)
        },
    )


def _is_expressive(entry: Entry) -> bool:
    tags = set(entry.tags)
    is_idiom = "exp" in tags and not tags.isdisjoint(("v1", "v5", "v5k-s", "vs-i", "v-special", "adj-ix"))
    return tags.isdisjoint(_SELDOM_MEANT) and (
        is_idiom or not tags.isdisjoint(("adj-i", "adv", "adv-to", "on-mim"))
    )


def _normal_forms(entry: Entry) -> dict[str, float]:
    """The normal forms that the entry's spellings come to, each with its claim beside its homographs'."""
    strength = (1 + entry.commonness + bool(entry.level)) ** 2
    readings = {hiragana(form) for form in entry.forms if not kanji_in(form)}
    spellings = [form for form in entry.forms if kanji_in(form)][:3] or entry.forms[:2]
    normal_forms: dict[str, float] = {}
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
            # In kana it is also the spelling of its homophones, whose normal forms are in kanji.
            found = {normal_form for normal_form in found if not kanji_in(normal_form)}
        elif not found:
            words = analyse(form)
            found = {joined(words)} if len(words) > 1 or number == 0 else set()
            claim *= 1 if len(words) > 1 else 0.3
        for normal_form in found:
            normal_forms[normal_form] = max(normal_forms.get(normal_form, 0), claim)
    return normal_forms


def _features(entry: Entry, normal_form_of: dict[str, str]) -> Features:
    features: Features = defaultdict(float)
    features[f"entry:{normal_form_of[entry.forms[0]]}"] = 1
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
            if form in normal_form_of:
                features[f"entry:{normal_form_of[form]}"] = max(
                    features[f"entry:{normal_form_of[form]}"], weight
                )
    return features


if __name__ == "__main__":
    gc.disable()  # millions of small objects, none in a cycle
    thesaurus = build(list(jmdict.read()))
    Path(sys.argv[1]).write_text(json.dumps(vars(thesaurus), ensure_ascii=False, default=sorted), "utf-8")
