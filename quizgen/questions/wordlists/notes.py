"""What a list says beside a word: its meaning, in any language, and a sentence that uses it."""

import re
from collections.abc import Iterable

from lexicon import romaji
from lexicon.lookup import Written
from lexicon.script import JAPANESE, KANA, KANJI, kanji_in
from lexicon.sudachi import analyse

MAX_MEANING = 200
MAX_EXAMPLE = 120
_KANA = re.compile(f"[{KANA}]")
_JAPANESE = re.compile(f"[(\\[]?[{KANJI}{KANA}][{KANJI}{KANA}~〜々、。・]*[)\\]]?")
_LABEL = re.compile(
    r"(?i)[\W\d_]*(?:n[1-5]?|v[tis]?|adj|adv|[ina]+-adj|noun|verb|adjective|adverb|i+|p)?[\W\d_]*"
)


def foreign(text: str) -> list[str]:
    """The stretches of a cell that are in another script."""
    return _JAPANESE.split(text)


def noted(word: Written, notes: Iterable[str]) -> Written:
    """A note that uses the word is its example. Labels and its romaji are no meaning."""
    meanings, examples = [], []
    for note in (" ".join(note.split()) for note in notes):
        if uses(note, word.word):
            examples.append(note)
        elif not _LABEL.fullmatch(note) and not _is_romaji(note, word):
            meanings.append(_trimmed(note))
    meaning = word.meaning or ", ".join(dict.fromkeys(meanings))
    example = word.example or next(iter(examples), "")
    return word._replace(meaning=meaning[:MAX_MEANING], example=example * (len(example) <= MAX_EXAMPLE))


def uses(text: str, word: str) -> bool:
    root = re.sub("(?<=.)(?:します|する|.?ます|[いうくすつぶむるな])$", "", word)
    return root in text and bool(_KANA.search(text)) and len(analyse(text[:MAX_EXAMPLE])) > 2


def is_chinese(text: str) -> bool:
    return bool(kanji_in(text)) and not _KANA.search(text)


def _trimmed(note: str) -> str:
    note = re.sub(
        r"^(?:\d+[.)]\s|\((?:n|v|adj|adv|I+|[123])\.?\)|[\s,;:/|=.~〜\])-])+|[\s,;:/|=~〜(\[-]+$", "", note
    )
    is_bracketed = re.fullmatch(r"[(\[][^()\[\]]*[)\]]", note)
    return note[1:-1] if is_bracketed else note


def _is_romaji(note: str, word: Written) -> bool:
    reading = word.reading or "".join(one.reading_form() for one in analyse(word.word))
    return not JAPANESE.search(note) and romaji.spells(note, reading)
