"""Wrong spellings: kanji of the same sound, a like shape or a near meaning, and katakana of a like shape."""

from collections.abc import Callable, Sequence
from itertools import islice

import numpy as np

from lexicon import kanji
from lexicon.dictionary.levels import kanji_grades
from lexicon.dictionary.words import Entry
from lexicon.kanji import Sound
from lexicon.script import kanji_in, unvoiced
from lexicon.spelling import N1, N4
from quizgen.maker.distractors.crossing import Steps, crossed
from quizgen.maker.thresholds import BEGINNERS_SHAPE_BONUS, MISSPELLINGS, RIVALS, USES_OF_A_SOUND
from quizgen.maker.words.neighbours import Neighbours

# Pairs of katakana, by how readily one is taken for the other.
_ALIKE = {
    1.0: "シツ ソン クタ クケ ウワ クワ チテ コユ ルレ スヌ ナメ アマ コロ フワ ソリ",
    0.5: "フラ ユヨ ヌメ エニ ホオ サナ ミシ シン ャュ ョュ セヒ カヤ",
}
_WRONG_MARKS = 0.8
_NUMERALS = "一壱二弐三参"
Join = Callable[[list[str]], str | None]


def misspellings(
    entry: Entry, root: Sequence[tuple[str, str]], grade: int, near: Neighbours, join: Join
) -> dict[tuple[str, ...], float]:
    pieces: list[str] = []
    steps: list[Steps] = []
    for text, reading in root:
        sounds = kanji.sounds(text, reading) or [Sound(one, "", "", False) for one in text]
        pieces += text
        steps += [_steps(entry, sound, grade, near) if reading else [] for sound in sounds]
    if sets := crossed(pieces, steps, join):
        return sets
    # Where its own kanji offer too little, those of the nearest words do.
    nearest = "".join(word.sense.spelling for word, _ in islice(near.nearest(entry), RIVALS))
    more = [(literal, 0.0) for literal in dict.fromkeys(nearest) if kanji.of(literal).is_joyo]
    return crossed(
        pieces, [own + more * bool(kanji_in(one)) for one, own in zip(pieces, steps, strict=True)], join
    )


def _steps(entry: Entry, sound: Sound, grade: int, near: Neighbours) -> Steps:
    """Native words that sound alike are often one word (継ぐ, 次ぐ), so only a Chinese sound counts."""
    own, nearness = kanji.of(sound.kanji), near.nearness(entry)
    holders = near.by_sound.get(sound.spoken, {}) | near.by_sound.get(sound.base, {})
    readings = {sound.base, sound.spoken}
    same_sound = {one: rows for one, rows in holders.items() if not readings.isdisjoint(kanji.of(one).on)}
    same_sound = same_sound if sound.is_on else {}
    # Nobody mistakes the shape of a kanji that they learnt levels ago.
    known_for = max(grade - 1 - kanji_grades().get(sound.kanji, N1), 0)
    shape = (MISSPELLINGS["shape"] + BEGINNERS_SHAPE_BONUS * (grade <= N4)) / (1 + known_for)
    found = []
    for literal in dict.fromkeys((*own.alike, *own.near, *same_sound)):
        other = kanji.of(literal)
        if literal in _NUMERALS and sound.kanji in _NUMERALS:
            continue
        if literal == sound.kanji or not other.is_joyo or (not sound.is_on and _is_read(other, sound.base)):
            continue
        merit = (
            MISSPELLINGS["sound"] * _sounding(other, len(same_sound.get(literal, ())))
            + shape * _rank(literal, own.alike)
            + MISSPELLINGS["meaning"] * _rank(literal, own.near)
            - MISSPELLINGS["unknown"] * max(kanji_grades().get(literal, N1) - max(grade, N4), 0)
            - MISSPELLINGS["childish"] * max(grade - 1 - kanji_grades().get(literal, N1), 0)
        )
        # Of those that sound so, the one that is met in words near this one.
        if rows := same_sound.get(literal):
            merit += MISSPELLINGS["company"] * float(np.clip(nearness[rows].max(), 0, 1))
        found.append((literal, merit))
    return found


def _sounding(other: kanji.Kanji, uses: int) -> float:
    """One that is a word by itself, such as 腰 or 窓, calls up its Chinese sound only if that is common."""
    is_word = any("." not in one and "-" not in one for one in other.kun[:1])
    return min(uses / USES_OF_A_SOUND, 1) if is_word else min(uses, 1)


def _is_read(other: kanji.Kanji, root: str) -> bool:
    return any(one.partition(".")[0] == root or one.replace(".", "")[:-1] == root for one in other.kun)


def _rank(literal: str, among: str) -> float:
    return 1 - among.index(literal) / 10 if literal in among else 0.0


def in_katakana(word: str, join: Join) -> dict[tuple[str, ...], float]:
    return crossed(list(word), list(map(_like, word)), join)


def _like(letter: str) -> Steps:
    """Of a like shape and with the same marks, or the same letter with other marks."""
    bare = unvoiced(letter)
    others = [
        (pair.replace(bare, ""), merit)
        for merit, pairs in _ALIKE.items()
        for pair in pairs.split()
        if bare in pair
    ]
    if bare == letter:
        return others
    mark = kanji.voiced if kanji.voiced(bare) == letter else kanji.half_voiced
    others = [(mark(other), merit) for other, merit in others]
    others += [(one, _WRONG_MARKS) for one in (kanji.voiced(bare), kanji.half_voiced(bare))]
    return [(one, merit) for one, merit in others if one not in ("", letter, "ヅ", "ヂ", "ヴ", "ヷ")]
