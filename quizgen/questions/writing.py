"""From what a teacher types to an item, with furigana, readings and meanings filled in."""

import re
import unicodedata
from dataclasses import dataclass, replace

from common.errors import UserError
from common.tables import tidy
from lexicon import furigana, ruby
from lexicon.dictionary.store import Lexicon
from lexicon.dictionary.words import LEVELS, Entry
from lexicon.lookup import Written, look_up
from lexicon.script import KANJI
from lexicon.sudachi import analyse
from quizgen.items.item import Form, Item, Option, Stem
from quizgen.items.synonym.alternatives import Revision
from quizgen.maker.maker import Maker
from quizgen.questions.markup import spoken

SENTENCE_LENGTH = 1000
OPTION_LENGTH = 500

_UNDERLINES = [re.compile(pattern) for pattern in ("【(.+?)】", "<u>(.+?)</u>", r"[\[［](.+?)[\]］]")]
_ENDINGS = "する|します|な|に|の|と|を"
_BRACKETED_READING = re.compile(f"(?<=[{KANJI}])[（(]([ぁ-ゖー]{{1,20}})[）)]")
_ANKI_READING = re.compile(f" ?([{KANJI}]{{1,20}})[\\[［]([ぁ-ゖー]{{1,20}})[\\]］]")
_BRACKETED_ENDING = re.compile(f"[（(](?:{_ENDINGS})[）)]$")
_NUMBER = r"(?:問題?|Q)?[\d０-９]{1,3}"
_NUMBERING = re.compile(
    rf"\A(?:[【\[［(（]{_NUMBER}[】\]］)）]|(?:問題?|Q)[\d０-９]{{1,3}}[.．:：\s]|{_NUMBER}[.．)）](?!\d)|[①-⑳])\s*"
)


@dataclass(frozen=True)
class Typed:
    word: str
    sentence: str
    options: list[str]
    answer: int
    level: str = ""
    meaning: str = ""
    option_meanings: tuple[str, ...] = ("", "", "", "")
    reading: str = ""
    source: str = ""


def compose(typed: Typed, lexicon: Lexicon, maker: Maker | None, old: Item | None = None) -> Item:
    """Whatever is typed as it was in `old` keeps its evidence. The maker gives that for the rest."""
    word, sentence, *texts = map(_clean, (typed.word, typed.sentence, *typed.options))
    sentence = _NUMBERING.sub("", sentence)
    _check(word, sentence, texts)
    stem = replace(_stem(word, sentence, old), source=typed.source)
    form: Form = "word" if not sentence else "paraphrase" if _are_sentences(texts, old) else "sentence"
    if old and old.stem.text == stem.text:
        stem = replace(stem, translation=old.stem.translation, source=old.stem.source)
    elif old and old.sentence and sentence:
        stem = replace(stem, source=old.stem.source)

    item = Item(form=form, stem=stem, options=(), answer=typed.answer, target="")
    item = _with_target(item, typed, _without_ending(ruby.plain(word)), lexicon, old)
    # The evidence on an option is about one target only.
    kept = old if old and old.target == item.target else None
    options = [
        _option(text, meaning, lexicon, old)
        for text, meaning in zip(texts, typed.option_meanings, strict=True)
    ]
    item = replace(item, options=tuple(options))
    known = {option.text for option in kept.options} if kept else set()
    revision = Revision(maker, item) if maker else None
    options = [
        option if option.text in known else _weighed(option, revision, inflect=bool(kept))
        for option in options
    ]
    if len({unicodedata.normalize("NFKC", option.text) for option in options}) < len(options):
        raise UserError("Two of the options are the same.")
    if kept and kept.key.text == item.key.text:
        item = replace(item, confidence=kept.confidence, difficulty=kept.difficulty)
    return replace(item, options=tuple(options))


def _clean(text: str) -> str:
    return _BRACKETED_READING.sub(
        _as_reading, _ANKI_READING.sub(r"\1（\2）", re.sub("[\t\n]+", " ", tidy(text)))
    ).strip()


def _as_reading(match: re.Match[str]) -> str:
    """An ending is a reading too where the one kanji before it is read so: 名（な）, but not 有名（な）."""
    before = match.string[: match.start()]
    is_ending = re.fullmatch(_ENDINGS, match[1]) and (
        re.search(f"[{KANJI}]{{2}}$", before) or spoken(furigana.annotate(before[-1])) != match[1]
    )
    return match[0] if is_ending else f"《{match[1]}》"


def _check(word: str, sentence: str, options: list[str]) -> None:
    if len(sentence) > SENTENCE_LENGTH or max(map(len, [word, *options])) > OPTION_LENGTH:
        raise UserError("The sentence or an option is too long.")
    if not all(options):
        raise UserError("A question needs four options.")
    if not word and not sentence:
        raise UserError("Give a word, or a sentence with its word between 【 and 】.")


def _are_sentences(options: list[str], old: Item | None) -> bool:
    ends = [option.endswith(tuple("。？?！!")) for option in options]
    return all(ends) or bool(old and old.form == "paraphrase" and any(ends))


def _stem(word: str, sentence: str, old: Item | None) -> Stem:
    parts = _split(word, sentence) if sentence else ["", word, ""]
    if not old or old.stem.text != "".join(map(ruby.plain, parts)):
        parts = _with_furigana(parts)
    return Stem(*parts)


def _split(word: str, sentence: str) -> list[str]:
    word = _without_ending(ruby.plain(word))
    for pattern in _UNDERLINES:
        marks = list(pattern.finditer(sentence))
        if len(marks) > 1:
            marks = [mark for mark in marks if word and ruby.plain(mark[1]).startswith(word[:1])]
            if len(marks) != 1:
                raise UserError("Mark only one word of the sentence with 【 and 】.")
        for mark in marks:
            return [sentence[: mark.start()], mark[1], sentence[mark.end() :]]
    span = _locate(word, ruby.plain(sentence)) if word else None
    if not span:
        raise UserError("Put the word to underline between 【 and 】 in the sentence.")
    return _cut(ruby.segments(sentence), list(span))


def _locate(word: str, text: str) -> tuple[int, int] | None:
    """Where the word is, with its inflection. It must be there once, and not as a part of another word."""
    morphemes = analyse(text)
    starts, ends = ({getattr(morpheme, edge)() for morpheme in morphemes} for edge in ("begin", "end"))
    spans = [
        found.span()
        for found in re.finditer(re.escape(word), text)
        if found.start() in starts and found.end() in ends
    ]
    for index, morpheme in enumerate(morphemes):
        if morpheme.dictionary_form() == word != morpheme.surface():
            while index + 1 < len(morphemes) and (
                morphemes[index + 1].part_of_speech()[0] == "助動詞"
                or morphemes[index + 1].surface() in "てで"
            ):
                index += 1
            spans.append((morpheme.begin(), morphemes[index].end()))
    return spans[0] if len(spans) == 1 else None


def _characters(pieces: list[tuple[str, str]]) -> dict[int, tuple[str, str]]:
    """Each piece by where it starts, with text that has no reading taken a character at a time."""
    found = {}
    start = 0
    for text, reading in pieces:
        for part in [text] if reading else text:
            found[start] = (part, reading)
            start += len(part)
    return found


def _cut(pieces: list[tuple[str, str]], edges: list[int]) -> list[str]:
    parts: list[list[tuple[str, str]]] = [[] for _ in range(len(edges) + 1)]
    for start, piece in _characters(pieces).items():
        parts[sum(start >= edge for edge in edges)].append(piece)
    return [ruby.mark(part) for part in parts]


def _with_furigana(parts: list[str]) -> list[str]:
    """Readings for the kanji that have none, found in the parts' joined text."""
    plain = [ruby.plain(part) for part in parts]
    edges = [len("".join(plain[:count])) for count in range(1, len(parts))]
    pieces = _characters([piece for part in parts for piece in ruby.segments(part)])
    for start, (text, reading) in _characters(ruby.segments(furigana.annotate("".join(plain)))).items():
        inside = range(start, start + len(text))
        free = all(place in pieces and not pieces[place][1] for place in inside)
        if reading and free and not set(edges) & set(inside[1:]):
            pieces |= dict.fromkeys(inside, ("", "")) | {start: (text, reading)}
    return _cut(list(pieces.values()), edges)


def _with_target(item: Item, typed: Typed, word: str, lexicon: Lexicon, old: Item | None) -> Item:
    underlined = _without_ending(ruby.plain(item.stem.marked_target))
    level = _level(typed.level)
    if old:
        moved = underlined != ruby.plain(old.stem.marked_target)
        if word == old.target and moved and item.sentence:
            found = _look_up(underlined, lexicon)
            word = word if found and word in found.forms else ""
        if word == old.target or not (moved or (word and item.sentence)):
            reading = _corrected(old.reading, old.target, old.stem.marked_target, item.stem.marked_target)
            same = {"target": old.target, "reading": reading, "pos": old.pos}
            return replace(item, level=level, meaning=typed.meaning, **same)  # type: ignore[arg-type]
    if typed.reading:
        entry = look_up(Written(word or underlined, typed.reading), lexicon).best
    else:
        entry = _look_up(word or underlined, lexicon, spoken(item.stem.marked_target))
    meaning = "" if old and typed.meaning == old.meaning else typed.meaning
    if not entry:
        reading = typed.reading or (spoken(item.stem.marked_target) if word in ("", underlined) else "")
        return replace(item, target=word or underlined, reading=reading, meaning=meaning, level=level)
    return replace(
        item,
        target=word or (underlined if underlined in entry.forms else entry.spelling),
        reading=typed.reading or entry.reading,
        meaning=meaning or _meaning(entry),
        pos=entry.pos,
        level=level or entry.level,
    )


def _level(text: str) -> str:
    level = "N" + re.sub(r"(?i)jlpt|[\sn]", "", unicodedata.normalize("NFKC", text))
    if text and level not in LEVELS:
        raise UserError("The level is %(level)s. Use N1 to N5, or leave it empty.", level=text[:20])
    return level if text else ""


def _corrected(reading: str, word: str, old_marked: str, marked: str) -> str:
    """The explanation follows furigana that the teacher has put right."""
    corrected = marked != old_marked and ruby.plain(marked) == word and "《" in marked
    return spoken(marked) if corrected else reading


def _option(text: str, meaning: str, lexicon: Lexicon, old: Item | None) -> Option:
    old_options = old.options if old else ()
    for option in old_options:
        if option.text == ruby.plain(text):
            reading = _corrected(option.reading, option.lemma, option.marked, text)
            return replace(option, marked=text, reading=reading, meaning=meaning)
    # The form still holds the meaning of the option that was typed over.
    meaning = "" if meaning in {option.meaning for option in old_options} else meaning
    [marked] = _with_furigana([text])
    entry = _look_up(ruby.plain(text), lexicon, spoken(marked))
    if not entry:
        return Option(marked, ruby.plain(text), spoken(marked), meaning)
    plain = _without_ending(ruby.plain(text))
    lemma = plain if plain in entry.forms else entry.spelling
    return Option(marked, lemma, entry.reading, meaning or _meaning(entry), entry.level)


def _weighed(option: Option, revision: Revision | None, inflect: bool) -> Option:
    if not revision:
        return replace(option, similarity=None, evidence=())
    found = revision.option(option.text)
    # The teacher's spelling stands, unless the word must change its form to fit the sentence.
    needs_inflecting = inflect and option.text == option.lemma and spoken(found.marked) != found.reading
    marked = found.marked if needs_inflecting and found.text != option.text else option.marked
    return replace(option, marked=marked, similarity=found.similarity, evidence=found.evidence)


def _look_up(text: str, lexicon: Lexicon, reading: str = "") -> Entry | None:
    """The reading is that of furigana, which may be the tokenizer's guess, so it only settles a doubt."""
    word = _without_ending(text)
    return (
        look_up(Written(word, _without_ending(reading)), lexicon).best or look_up(Written(word), lexicon).best
    )


def _without_ending(text: str) -> str:
    return _BRACKETED_ENDING.sub("", text)


def _meaning(entry: Entry) -> str:
    return "; ".join(entry.senses[0].glosses[:3])
