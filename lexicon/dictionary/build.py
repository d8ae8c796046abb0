"""Joins JMdict, the JLPT lists and Sudachi into the lexicon's contents."""

import gc
import math
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from sudachipy import Morpheme

from lexicon.dictionary import decency, glosses, jmdict, levels, tables
from lexicon.dictionary.words import POS_BY_TAG, Entry
from lexicon.script import hiragana, kanji_in, unified
from lexicon.sudachi import analyse, dictionary

_POS_BY_SUDACHI = {
    "名詞": "noun",
    "動詞": "verb",
    "形容詞": "adjective",
    "形状詞": "adjective",
    "副詞": "adverb",
}
_FUNCTION_WORDS = ("助詞", "助動詞", "接頭辞")


class _Example(NamedTuple):
    japanese: str
    english: str
    lemmas: set[str]  # of its words that are longer than a character
    normal_forms: set[str]


def build(update: Path | None) -> dict[str, dict[Any, Any]]:
    """An update is stored whole. The installed JMdict is indexed itself, so only additions to it are."""
    examples = list(_examples())
    lemmas = {lemma for example in examples for lemma in example.lemmas}
    if update:
        stored = list(jmdict.read(update))
        forms = [(form, entry.id) for entry in stored for form in set(map(unified, entry.forms))]
    else:
        stored, forms = jmdict.notable(levels.spellings() | lemmas), list(jmdict.respelt_forms())
    levels.assign(stored)
    entries = [entry for entry in stored if entry.level or entry.commonness]
    for entry in entries:
        _join_sudachi(entry)
    phrases = {
        form
        for entry in stored
        if entry.commonness or jmdict.PHRASE_TAGS.intersection(entry.tags)
        for form in entry.forms
        if 2 <= len(form) <= 12 and (kanji_in(form) or form == entry.spelling)
    }
    unfit = {
        form
        for entry in stored
        for form in (entry.forms[0], entry.spelling)
        if form in lemmas and decency.is_delicate(entry)
    }
    unfit -= {e.spelling for e in entries if e.spelling in unfit and not decency.is_delicate(e)}
    examples = [example for example in examples if unfit.isdisjoint(example.lemmas)]
    examples_by_normal_form = _grouped(
        (normal_form, number)
        for number, example in enumerate(examples)
        for normal_form in example.normal_forms
    )
    likeliest = sorted(entries, key=lambda entry: (not entry.level, -entry.commonness, entry.grade))
    content = [entry for entry in entries if entry.is_content_word]
    cores = _index(content, lambda e: {glosses.core(gloss) for sense in e.senses for gloss in sense.glosses})
    return {
        "entries": {entry.id: entry.row() for entry in (stored if update else entries)},
        "all_forms": _grouped(forms),
        "forms": _index(likeliest, lambda entry: entry.forms),
        "normal_forms": _index(likeliest, lambda entry: [entry.normal_form]),
        "cores": cores,
        "groups": _index(content, lambda entry: entry.groups),
        "phrases": dict.fromkeys(phrases, (1,)),
        "sentences": {number: example[:2] for number, example in enumerate(examples)},
        "examples": {e.normal_form: examples_by_normal_form.get(e.normal_form) for e in entries if e.pos},
        "facts": {
            "common": [entry.id for entry in entries],
            "listed": [(e.id, e.level, e.pos, e.normal_form) for e in entries if e.level],
            "expressions": [entry.id for entry in entries if entry.level and not entry.word_class],
            "rarity": _rarity(cores, len(content)),
        },
    }


def _examples() -> Iterator[_Example]:
    for japanese, english in levels.example_sentences().items():
        if not decency.is_unfit_translation(english):
            words = analyse(japanese)
            lemmas = {word.dictionary_form() for word in words if len(word.surface()) > 1}
            yield _Example(japanese, english, lemmas, {word.normalized_form() for word in words})


def _grouped(pairs: Iterable[tuple[Any, int]]) -> dict[Any, list[int]]:
    found = defaultdict(list)
    for key, number in pairs:
        found[key].append(number)
    return found


def _index(entries: list[Entry], keys: Callable[[Entry], Iterable[Any]]) -> dict[Any, list[int]]:
    return _grouped((key, entry.id) for entry in entries for key in keys(entry) if key)


def _rarity(cores: dict[str, list[int]], size: int) -> dict[str, float]:
    having = Counter({"": 0})
    for core, entries in cores.items():
        for word in core.split():
            having[word] += len(entries)
    return {word: math.log(size / (1 + count)) for word, count in having.items()}


def _join_sudachi(entry: Entry) -> None:
    possible = [POS_BY_TAG[tag] for tag in entry.tags if tag in POS_BY_TAG]
    # JMdict files pronouns, counters and conjunctions as "other", and may list them as nouns too.
    if entry.tags[0] in ("other", "affix", "adj-f") and "adverb" not in possible:
        possible = []
    word = _whole_word(entry, possible)
    if word:
        entry.groups = tuple(word.synonym_group_ids())
        seen = _POS_BY_SUDACHI.get(word.part_of_speech()[0])
        # Sudachi calls many な-adjectives nouns, and JMdict calls the days of the week adverbs.
        if seen in possible and (seen, possible[0]) != ("noun", "adjective"):
            possible.insert(0, seen)
    else:
        word = _head_word(entry)
    entry.normal_form = word.normalized_form() if word else ""
    entry.pos = possible[0] if possible else ""


def _whole_word(entry: Entry, possible: list[str]) -> Morpheme | None:
    for form in dict.fromkeys((entry.forms[0], entry.spelling)):
        found = [
            word
            for word in dictionary().lookup(form)
            if hiragana(word.reading_form()) == hiragana(entry.reading)
            and word.dictionary_form() == form
            and word.part_of_speech()[1] != "固有名詞"
        ]
        if found:
            # Running text is analysed, not looked up, so models know the normal form that analysis gives.
            analysed = [word.normalized_form() for word in analyse(form)]
            return max(
                found,
                key=lambda word: (
                    _POS_BY_SUDACHI.get(word.part_of_speech()[0]) in possible,
                    [word.normalized_form()] == analysed,
                    len(word.synonym_group_ids()),
                ),
            )
    return None


def _head_word(entry: Entry) -> Morpheme | None:
    """The one content word of 非常に or お金."""
    words = analyse(entry.spelling)
    content = [word for word in words if word.part_of_speech()[0] not in _FUNCTION_WORDS]
    if len(content) != 1 or content[0].is_oov() or content[0].part_of_speech()[1] == "固有名詞":
        return None
    around = {word.surface() for word in words} - {content[0].surface()}
    return content[0] if around <= {"に", "と", "お", "ご", "御", "も"} else None


if __name__ == "__main__":
    gc.disable()  # millions of small objects, none in a cycle
    path, *update = map(Path, sys.argv[1:])
    tables.write(path, build(next(iter(update), None)))
