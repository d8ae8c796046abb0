"""JMdict's words and idioms that the tokenizer cuts up, and so reads by parts: 大掃除, いつの間に."""

from functools import lru_cache

from lexicon.furigana import homographs, listed
from lexicon.furigana.alignment import align
from lexicon.furigana.words import Piece, Step, Word
from lexicon.script import has_kanji, unvoiced

MAX_WORDS = 5


def read(text: str, words: list[Word], index: int) -> Step | None:
    """The longest that begins at `index`."""
    if words[index].is_grammar:
        return None
    for end in range(_reach(text, words, index), index + 1, -1):
        parts = words[index:end]
        written = text[parts[0].start : parts[-1].end]
        if not has_kanji(written) or not _belong_together(parts):
            continue
        if homographs.has(written) and written == homographs.stem(written):
            choice = homographs.choose(text, parts[0].start, parts[-1].end)
            return (len(parts), [(written, *choice)]) if choice else None
        lemma = written.removesuffix(parts[-1].text) + parts[-1].lemma
        known = [each for each in listed.inflected(written, lemma) if not each.old]
        if not known:
            continue
        best, as_cut = known[0].reading, "".join(word.reading for word in parts)
        # Where JMdict allows several, each word's own rules know better, but they seldom voice a compound.
        if any(each.reading == as_cut for each in known[1:]) and not _is_voiced_form(best, as_cut):
            return None
        if any(word.is_grammar for word in parts) and _is_contradicted(text, words, range(index, end), best):
            continue
        return len(parts), _shared_out(parts, best)
    return None


def _reach(text: str, words: list[Word], index: int) -> int:
    """No compound that begins at `index` goes past this word."""
    end, limit = index + 1, min(index + MAX_WORDS, len(words))
    if end < limit and not words[index].has_kanji and not any(word.has_kanji for word in words[end:limit]):
        return end
    while end < limit:
        so_far, word = text[words[index].start : words[end].start], words[end]
        if not (_begins_one(so_far + word.text[0]) or _begins_one(so_far + word.lemma[:1])):
            break
        end += 1
    return end


@lru_cache(maxsize=2**13)
def _begins_one(start: str) -> bool:
    return start in homographs.beginnings() or listed.has_spelling_from(start)


def _is_voiced_form(reading: str, other: str) -> bool:
    return len(reading) == len(other) and all(
        b in (a, unvoiced(a)) for a, b in zip(reading, other, strict=True)
    )


def _is_contradicted(text: str, words: list[Word], places: range, reading: str) -> bool:
    """An ordinary phrase may be spelt like a rare idiom: 彼の方 is also あのかた, and 薬が効く slang."""
    for place in places:
        word, follows = words[place], words[place - 1].kind if place else "other"
        choice = homographs.choose(text, word.start, word.end, follows, bound=True)
        if choice and choice.reading not in reading:
            return True
    return False


def _belong_together(parts: list[Word]) -> bool:
    """Not 今日 は, 今 日本, 入り 方 or 男 達, which only look like other words."""
    first, last = parts[0], parts[-1]
    if first.kind == "stem" and last.text == "方":
        return False
    if last.is_grammar:
        return len(parts) > 3
    if len(parts) == 2 and first.kind == "other":
        word = first.text + last.text
        known = homographs.has(word) or any(each.common for each in listed.readings(word))
        return known or last.is_affix or len(word) > 3
    return last.text != "達"


def _shared_out(parts: list[Word], reading: str) -> list[Piece]:
    """Each word gets its own part of the reading, where those can be told apart."""
    sounds = _sounds(parts, reading) or []
    last = parts[-1]
    if not sounds and len(parts) == 2 and last.reading and reading[1:].endswith(last.reading):
        sounds = [reading.removesuffix(last.reading), last.reading]
    if not sounds:
        return [*align("".join(word.text for word in parts), reading)]
    return [piece for word, sound in zip(parts, sounds, strict=True) for piece in align(word.text, sound)]


def _sounds(parts: list[Word], reading: str) -> list[str] | None:
    if not parts:
        return None if reading else []
    word = parts[0]
    for own in filter(
        None, [word.reading, *(each.reading for each in listed.inflected(word.text, word.lemma))]
    ):
        sound = reading[: len(own)]
        fits = unvoiced(sound) in (unvoiced(own), unvoiced(own)[:-1] + "っ")
        if fits and (rest := _sounds(parts[1:], reading[len(own) :])) is not None:
            return [sound, *rest]
    return None
