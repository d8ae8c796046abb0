"""From what a teacher types to an item, with furigana, readings and meanings filled in."""

import re
import unicodedata
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from common.errors import UserError
from common.tables import tidy
from lexicon import furigana, ruby
from lexicon.dictionary.store import Lexicon
from lexicon.dictionary.words import LEVELS, Entry
from lexicon.lookup import Written, look_up, word_of
from lexicon.script import KANJI
from quizgen.items.interface import Revision
from quizgen.items.item import Item, Option, Stem, Typing
from quizgen.items.kinds import KINDS, layout, recognised
from quizgen.items.underlining import ENDINGS, without_ending
from quizgen.maker.maker import Maker

SENTENCE_LENGTH = 1000
OPTION_LENGTH = 500
INSTRUCTION_LENGTH = 200
EXPLANATION_LENGTH = 2000
# The share of a sentence that an edit must leave for it to keep its credit.
MIN_BORROWED = 0.6

_BRACKETED_READING = re.compile(f"(?<=[{KANJI}])[（(]([ぁ-ゖー]{{1,20}})[）)]")
_ANKI_READING = re.compile(f" ?([{KANJI}]{{1,20}})[\\[［]([ぁ-ゖー]{{1,20}})[\\]］]")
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
    translation: str = ""
    kind: str = ""  # empty: that of the question being edited, or else what it looks like
    instruction: str = ""
    explanation: str = ""
    # As an export gives them.
    form: str = ""
    lemmas: tuple[str, ...] = ("", "", "", "")


def compose(typed: Typed, lexicon: Lexicon, maker: Maker | None, old: Item | None = None) -> Item:
    """Whatever is typed as it was in `old` keeps its evidence. The maker gives that for the rest."""
    word, sentence, *texts = map(_clean, (typed.word, typed.sentence, *typed.options))
    sentence = _NUMBERING.sub("", sentence)
    _check(word, sentence, texts)
    if len(typed.instruction) > INSTRUCTION_LENGTH or len(typed.explanation) > EXPLANATION_LENGTH:
        raise UserError("The instruction or the explanation is too long.")
    typing = Typing(word, sentence, texts, typed.answer, typed.form == "reverse")
    kind = typed.kind or (old.kind if old else recognised(typing))
    # Of a question of another kind, only the sentence's credit and the instruction count.
    was, old = old, old if old and old.kind == kind else None
    form, stem = KINDS[kind].parse(typing, old)
    stem = replace(stem, source=typed.source, translation=typed.translation)
    if was and was.stem.text == stem.text:
        stem = replace(stem, translation=was.stem.translation, source=was.stem.source)
    elif was and form != "word" and _is_reworded(was.stem, stem):
        stem = replace(stem, source=was.stem.source)

    item = Item("", form, stem, tuple(map(Option, texts)), typed.answer, kind=kind)
    item = replace(item, class_level=old.class_level if old else "", explanation=typed.explanation.strip())
    word = "" if ruby.plain(word) == stem.text and form == "reverse" else without_ending(ruby.plain(word))
    item = _with_target(item, typed, word, lexicon, old)
    if typed.instruction and (instruction := _clean(typed.instruction)) not in _instructions(item, was):
        item = replace(item, instruction=instruction)
    # The evidence on an option is about one target only.
    kept = old if old and old.target == item.target else None
    known = {option.text for option in kept.options} if kept else set()
    if (
        kept
        and kept.answer == item.answer
        and _is_inflected_anew(kept.stem, stem)
        and set(map(ruby.plain, texts)) == known
    ):
        raise UserError("The underlined word has another ending now. Give the options that ending too.")
    if kept and kept.sentence and kept.stem.text != stem.text and not _is_reworded(kept.stem, stem):
        item = replace(item, origin="teacher", sense=None)
    options = [
        _option(text, meaning, place, item, lexicon, old)
        for place, (text, meaning) in enumerate(zip(texts, typed.option_meanings, strict=True))
    ]
    options = [
        replace(one, lemma=lemma) if lemma else one for one, lemma in zip(options, typed.lemmas, strict=True)
    ]
    if old and old.form == form:
        follow, old_texts = KINDS[kind].follow_stem, {option.text for option in old.options}
        options = [follow(option, old, stem) if option.text in old_texts else option for option in options]
        known = known and known | {follow(option, old, stem).text for option in old.options}
    item = replace(item, options=tuple(options))
    revision = maker.revise(item) if maker else None
    options = [
        option if option.text in known else _weighed(option, revision, inflect=bool(kept))
        for option in options
    ]
    if len({unicodedata.normalize("NFKC", option.text) for option in options}) < len(options):
        raise UserError("Two of the options are the same.")
    if kept and kept.key.text == item.key.text:
        item = replace(item, confidence=kept.confidence, difficulty=kept.difficulty)
    elif item.key.text not in known:
        item = replace(item, origin="teacher", sense=None if kept else item.sense)
    return replace(item, options=tuple(options))


def _instructions(*items: Item | None) -> set[str]:
    """The exam's own, which the editor shows and so sends back."""
    return {layout(replace(item, instruction="")).instruction for item in items if item}


def _is_inflected_anew(old: Stem, new: Stem) -> bool:
    """Another spelling leaves the last sound as it was, and another reading the last character."""
    return all(
        read(old.marked_target)[-1:] != read(new.marked_target)[-1:] for read in (ruby.plain, ruby.spoken)
    )


def _is_reworded(old: Stem, new: Stem) -> bool:
    """Whether enough of a borrowed sentence is left, beside the word, for its credit to be due."""
    was, now = (ruby.plain(stem.marked_before) + ruby.plain(stem.marked_after) for stem in (old, new))
    return SequenceMatcher(None, was, now, autojunk=False).ratio() >= MIN_BORROWED


def _clean(text: str) -> str:
    return _BRACKETED_READING.sub(
        _as_reading, _ANKI_READING.sub(r"\1（\2）", re.sub("[\t\n]+", " ", tidy(text)))
    ).strip()


def _as_reading(match: re.Match[str]) -> str:
    """An ending is a reading too where the one kanji before it is read so: 名（な）, but not 有名（な）."""
    before = match.string[: match.start()]
    is_ending = re.fullmatch(ENDINGS, match[1]) and (
        re.search(f"[{KANJI}]{{2}}$", before) or ruby.spoken(furigana.annotate(before[-1])) != match[1]
    )
    return match[0] if is_ending else f"《{match[1]}》"


def _check(word: str, sentence: str, options: list[str]) -> None:
    if len(sentence) > SENTENCE_LENGTH or max(map(len, [word, *options])) > OPTION_LENGTH:
        raise UserError("The sentence or an option is too long.")
    if not all(options):
        raise UserError("A question needs four options.")
    if not word and not sentence:
        raise UserError("Give a word, or a sentence with its word between 【 and 】.")


def _with_target(item: Item, typed: Typed, word: str, lexicon: Lexicon, old: Item | None) -> Item:
    tested = KINDS[item.kind].tested
    underlined = without_ending(ruby.plain(tested(item)))
    level = _level(typed.level)
    if old:
        moved = underlined != ruby.plain(tested(old))
        if word == old.target and moved and item.sentence:
            found = _look_up(underlined, lexicon)
            word = word if found and word in found.forms else ""
        if word == old.target or not (moved or (word and item.sentence)):
            reading = _corrected(old.reading, old.target, tested(old), tested(item))
            word_tested = {name: getattr(old, name) for name in ("target", "pos", "origin", "entry", "sense")}
            return replace(item, level=level, reading=reading, meaning=typed.meaning, **word_tested)
    # A word that is asked alone may be typed as it is shown, in kana.
    word = "" if word == item.stem.text != underlined else word
    if typed.reading:
        entry = look_up(Written(word or underlined, typed.reading), lexicon).best
    else:
        entry = _look_up(word or underlined, lexicon, ruby.spoken(tested(item)))
    meaning = "" if old and typed.meaning == old.meaning else typed.meaning
    if not entry:
        reading = typed.reading or (ruby.spoken(tested(item)) if word in ("", underlined) else "")
        return replace(item, target=word or underlined, reading=reading, meaning=meaning, level=level)
    return replace(
        item,
        target=word or (underlined if underlined in entry.forms else entry.spelling),
        reading=typed.reading or entry.reading,
        meaning=meaning or _meaning(entry),
        pos=entry.pos,
        entry=entry.id,
        sense=entry.sense_number(meaning or _meaning(entry)),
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
    return ruby.spoken(marked) if corrected else reading


def _option(text: str, meaning: str, place: int, item: Item, lexicon: Lexicon, old: Item | None) -> Option:
    plain = ruby.plain(text)
    # The form still holds the meaning of the option that was typed over.
    if old and plain != old.options[place].text and meaning == old.options[place].meaning:
        meaning = next((option.meaning for option in old.options if option.text == plain), "")
    for was, option in enumerate(old.options if old else ()):
        if option.text == plain:
            # Furigana is only taken off where it stood; an option typed in another place gets its own back.
            marked = text if text != plain or was == place else option.marked
            reading = _corrected(option.reading, option.lemma, option.marked, marked)
            return replace(option, marked=marked, reading=reading, meaning=meaning)
    if own := KINDS[item.kind].typed_option(text, item):
        return Option(own, ruby.plain(own), meaning=meaning)
    [marked] = furigana.completed([text])
    may_be_a_word = lexicon.spells(without_ending(plain)) or word_of(plain, lexicon)
    entry = _look_up(plain, lexicon, ruby.spoken(marked)) if may_be_a_word else None
    if not entry or not (without_ending(plain) in entry.forms or word_of(plain, lexicon)):
        return Option(marked, ruby.plain(text), ruby.spoken(marked), meaning)
    plain = without_ending(ruby.plain(text))
    lemma = plain if plain in entry.forms else entry.spelling
    return Option(marked, lemma, entry.reading, meaning or _meaning(entry), entry.level)


def _weighed(option: Option, revision: Revision | None, inflect: bool) -> Option:
    if not revision:
        return replace(option, similarity=None, evidence=())
    found = revision.option(option.text, inflect)
    # The teacher's spelling stands, unless the word must change its form to fit the sentence.
    is_bare = option.lemma in (option.text, option.text.removesuffix("する"))
    needs_inflecting = inflect and is_bare and ruby.spoken(found.marked) != ruby.spoken(option.marked)
    marked = found.marked if needs_inflecting and found.text != option.text else option.marked
    return replace(option, marked=marked, similarity=found.similarity, evidence=found.evidence)


def _look_up(text: str, lexicon: Lexicon, reading: str = "") -> Entry | None:
    """The reading is that of furigana, which may be the tokenizer's guess, so it only settles a doubt."""
    word = without_ending(text)
    return (
        look_up(Written(word, without_ending(reading)), lexicon).best or look_up(Written(word), lexicon).best
    )


def _meaning(entry: Entry) -> str:
    return "; ".join(entry.senses[0].glosses[:3])
