"""The words to ask about: those of a level, a teacher's list or a passage."""

import random
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from lexicon import decency
from lexicon.script import kanji_in
from lexicon.store import Lexicon
from lexicon.sudachi import analyse
from lexicon.words import LEVELS, Entry
from quizgen.questions.maker.candidates import grade_of
from quizgen.questions.maker.order import LeftOut, Order, Reason
from quizgen.questions.maker.sentence import CONTENT_WORDS, Sentence, entry_of, in_text

MAX_WORD = 40
MAX_STEM = 120
_ENDINGS = ("助詞", "助動詞", "補助記号", "空白")
_SENTENCE = re.compile(r"(?:「[^「」\n]{0,200}」(?=[とっ、のをがは])|[^。！？!?\n])+[。！？!?]*[」』）]?")


@dataclass
class Target:
    entry: Entry
    asked_as: str = ""  # empty for a word drawn from a level
    sentences: list[Sentence] | None = None  # None: use the example sentences


@dataclass
class Targets:
    found: list[Target] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)


def choose(order: Order, lexicon: Lexicon) -> Targets:
    if order.passage:
        return _from_passage(order, lexicon)
    return _from_words(order, lexicon) if order.words else _from_level(order, lexicon)


def _objection(entry: Entry, order: Order) -> Reason | None:
    if not entry.pos or order.pos not in ("", entry.pos):
        return "part-of-speech"
    return "unfit" if decency.is_unfit(entry) else None


def _from_level(order: Order, lexicon: Lexicon) -> Targets:
    entries = [
        entry
        for entry in lexicon.entries
        if entry.level
        and order.level in ("", entry.level)
        and order.pos in ("", entry.pos)
        and entry.pos
        and entry.spelling not in order.lessons.skip_targets
    ]
    random.Random(order.seed).shuffle(entries)
    return Targets([Target(entry) for entry in entries])


def _from_words(order: Order, lexicon: Lexicon) -> Targets:
    targets = Targets()
    seen = set()
    for word in dict.fromkeys(order.words):
        entries = look_up(word, lexicon)
        reason = (
            "unknown" if not entries else "ambiguous" if len(entries) > 1 else _objection(entries[0], order)
        )
        if reason or entries[0] in seen:
            targets.left_out.append(LeftOut(word, reason or "repeated"))
        else:
            seen.add(entries[0])
            targets.found.append(Target(entries[0], word))
    return targets


def look_up(typed: str, lexicon: Lexicon) -> list[Entry]:
    """The entry for 準備（じゅんび）, 準備する, 頑丈な or 諦めた; several where kana could be any."""
    match = re.fullmatch(r"([^()]+)(?:\(([^()]*)\))?(.*)", unicodedata.normalize("NFKC", typed).strip())
    if not match or len(typed) > MAX_WORD:
        return []
    word, bracket = match[1].strip(), (match[2] or "").strip()
    found = lexicon.find(word, bracket) or lexicon.find(word)
    if found and not kanji_in(word):
        found = [entry for entry in found if entry.spelling == word] or found
        likely = [entry for entry in found if entry.level] or found
        return likely[:1] if likely[0].spelling == word else likely
    if found:
        return found[:1]
    first, *rest = analyse(word) or [None]
    endings = all(
        w.part_of_speech()[0] in _ENDINGS or w.normalized_form() in ("為る", "居る", "無い") for w in rest
    )
    entry = entry_of(first, lexicon) if first and endings else None
    return [entry] if entry else []


def sentences_of(passage: str) -> Iterator[str]:
    # A line that stops short of a full stop was wrapped, unless it is short enough to be a heading.
    unwrapped = re.sub(r"(?<=[^\n]{19}[^。！？!?」』\n])\n(?=[^\s　])", "", passage.replace("\r\n", "\n"))
    for match in _SENTENCE.finditer(unwrapped):
        if sentence := match[0].strip():
            yield sentence


def _from_passage(order: Order, lexicon: Lexicon) -> Targets:
    easiest = LEVELS.index(order.level or "N4")
    by_entry: dict[Entry, list[Sentence]] = {}
    for text in sentences_of(order.passage):
        words = analyse(text[: 10 * MAX_STEM])
        for entry in dict.fromkeys(
            entry_of(word, lexicon) for word in words if _is_vocabulary(word.part_of_speech())
        ):
            if entry and entry.pos and grade_of(entry) >= easiest and order.pos in ("", entry.pos):
                sentences = by_entry.setdefault(entry, [])
                is_stem = len(text) <= MAX_STEM and len(sentences) < 5
                if is_stem and (sentence := in_text(entry, words, lexicon)):
                    sentences.append(sentence)
    targets = Targets()
    for entry, sentences in by_entry.items():
        if reason := _objection(entry, order):
            targets.left_out.append(LeftOut(entry.spelling, reason))
        else:
            targets.found.append(Target(entry, entry.spelling, sentences))
    return targets


def _is_vocabulary(pos: tuple[str, ...]) -> bool:
    return pos[0] in CONTENT_WORDS and pos[1] not in ("固有名詞", "数詞", "助動詞語幹")
