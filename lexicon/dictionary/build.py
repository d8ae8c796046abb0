"""Joins JMdict, the JLPT lists and Sudachi into the lexicon's contents."""

import gc
import math
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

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


def build(everything: list[Entry]) -> dict[str, dict[Any, Any]]:
    levels.assign(everything)
    entries = [entry for entry in everything if entry.level or entry.commonness]
    for entry in entries:
        _join_sudachi(entry)
    phrases = {
        form
        for entry in everything
        if entry.commonness or {"exp", "id"}.intersection(entry.tags)
        for form in entry.forms
        if 2 <= len(form) <= 12 and (kanji_in(form) or form == entry.spelling)
    }
    unfit = {
        form
        for entry in everything
        if decency.is_delicate(entry)
        for form in (entry.forms[0], entry.spelling)
    }
    unfit -= {entry.spelling for entry in entries if not decency.is_delicate(entry)}
    examples = [
        (japanese, english)
        for japanese, english in levels.example_sentences().items()
        if not decency.is_unfit_translation(english)
        and not any(word.dictionary_form() in unfit and len(word.surface()) > 1 for word in analyse(japanese))
    ]
    examples_by_normal_form = defaultdict(list)
    for number, (japanese, _) in enumerate(examples):
        for normal_form in {word.normalized_form() for word in analyse(japanese)}:
            examples_by_normal_form[normal_form].append(number)
    likeliest = sorted(entries, key=lambda entry: (not entry.level, -entry.commonness, entry.grade))
    content = [entry for entry in entries if entry.is_content_word]
    cores = _index(content, lambda e: {glosses.core(gloss) for sense in e.senses for gloss in sense.glosses})
    return {
        "entries": {entry.id: entry.row() for entry in everything},
        "all_forms": _index(
            sorted(everything, key=lambda e: e.id), lambda entry: set(map(unified, entry.forms))
        ),
        "forms": _index(likeliest, lambda entry: entry.forms),
        "normal_forms": _index(likeliest, lambda entry: [entry.normal_form]),
        "cores": cores,
        "groups": _index(content, lambda entry: entry.groups),
        "phrases": dict.fromkeys(phrases, (1,)),
        "sentences": dict(enumerate(examples)),
        "examples": {e.normal_form: examples_by_normal_form.get(e.normal_form) for e in entries if e.pos},
        "facts": {
            "common": [entry.id for entry in entries],
            "expressions": [entry.id for entry in entries if entry.level and not entry.word_class],
            "rarity": _rarity(cores, len(content)),
        },
    }


def _index(entries: list[Entry], keys: Callable[[Entry], Iterable[Any]]) -> dict[Any, list[int]]:
    found = defaultdict(list)
    for entry in entries:
        for key in filter(None, keys(entry)):
            found[key].append(entry.id)
    return found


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


def write(path: Path, update: Path | None = None) -> None:
    contents = build(list(jmdict.read(update)))
    # JMdict's editors merge and delete entries, and questions and the wordbook still name them by number.
    for entry in jmdict.read() if update else ():
        contents["entries"].setdefault(entry.id, entry.row())
    tables.write(path, contents)


if __name__ == "__main__":
    gc.disable()  # millions of small objects, none in a cycle
    write(*map(Path, sys.argv[1:]))
