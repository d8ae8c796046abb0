"""What a program can tell of a wordbook entry."""

import re
from collections.abc import Iterator

from lexicon import ruby, wordbook
from lexicon.dictionary import decency, jmdict
from lexicon.dictionary.words import LEVELS, Entry
from lexicon.script import hiragana, kanji_in, script_of
from lexicon.spelling import N4
from lexicon.sudachi import CONTENT_WORDS, analyse
from lexicon.wordbook import WordSense
from quizgen.maker.sentences.sentence import entry_of
from recipes.starter_maker import starter_lexicon

MIN_OTHERS, MIN_MISFITS, MAX_SAME = 6, 3, 3
# The shortest sentence at each level, in characters.
MIN_LENGTH = dict(zip(LEVELS, (8, 10, 14, 15, 15), strict=True))
MAX_LENGTH = 48
_MARKED = re.compile(r"([^【】]*)【([^【】]+)】([^【】]*)")
STOCK_OPENING = re.compile("(彼|彼女|私|わたし|それ|あの人)は|その")
# An option must end as the marked word does, where that word ends in one of these.
_ENDINGS = ("て|で", "た|だ", "ば|なら", "たい", "ます|ません|です", "ました|でした|たです")


def problems(sense: WordSense, forms: tuple[str, ...]) -> Iterator[str]:
    """`forms` are the spellings and readings that JMdict gives the entry."""
    if sense.level not in LEVELS:
        yield "the level is not one of N5 to N1"
        return
    if hiragana(sense.reading) not in map(hiragana, forms):
        yield f"JMdict does not read this id {sense.reading}; it has {'、'.join(forms)}"
    if hiragana(sense.spelling) not in map(hiragana, forms):
        yield f"JMdict does not spell this id {sense.spelling}; it has {'、'.join(forms)}"
    if not sense.meaning or not sense.english:
        yield "the meaning or the translation is missing"
    if sense.same or sense.other:
        yield from _paraphrases(sense)
    yield from _sentence(sense, "sentence", sense.sentence, sense.same + sense.other)
    if sense.cloze or sense.misfits:
        if 0 < len(sense.misfits) < MIN_MISFITS:
            yield f"fewer than {MIN_MISFITS} misfits"
        yield from _sentence(sense, "cloze", sense.cloze, sense.misfits)
    if STOCK_OPENING.match(sense.sentence):
        yield "the sentence has a stock opening"


def _sentence(sense: WordSense, name: str, marked: str, marked_options: tuple[str, ...]) -> Iterator[str]:
    match = _MARKED.fullmatch(ruby.plain(marked))
    if not match:
        yield f"the {name} needs exactly one 【】"
        return
    before, word, after = match.groups()
    text, options = before + word + after, [ruby.plain(option) for option in marked_options]
    if not is_form_of(word, sense):
        yield f"【{word}】 in the {name} is not a form of {sense.spelling}"
    if len(sense.spelling) > 1 and sense.spelling in before + after:
        yield f"the {name} has the word twice"
    if not MIN_LENGTH[sense.level] <= len(text) <= MAX_LENGTH:
        yield f"the {name} has {len(text)} characters, not {MIN_LENGTH[sense.level]} to {MAX_LENGTH}"
    if rare := kanji_in(text + "".join(options)) - jmdict.joyo_kanji() - kanji_in(sense.spelling):
        yield f"write {'、'.join(sorted(rare))} in kana"
    if len({word, *options}) <= len(options):
        yield f"an option of the {name} is repeated, or is the word itself"
    if given := [option for option in sense.same if name == "sentence" and ruby.plain(option) in text]:
        yield f"the sentence holds its own answer, {given[0]}"
    yield from _vocabulary(sense, before + "、" + after, "the " + name)
    for option in options:
        yield from _vocabulary(sense, option, option)
    if len(analyse(word)) > 1 and word != sense.spelling:
        ending = next((e for e in reversed(_ENDINGS) if re.search(f"({e})$", word)), "")
        # 静かで and 急いで also stand beside adverbs and the continuative.
        if ending == _ENDINGS[0] and not re.match("[いおくしみもはほあやごきこ]", after):
            ending = ""
        # Before a noun or beside だ, any plain form will do. 覚ました only looks polite.
        is_plain = not after.startswith("。") or analyse(word)[-1].normalized_form() == "だ"
        if (ending == _ENDINGS[1] and is_plain) or sense.spelling.endswith("ます"):
            ending = ""
        if odd := [option for option in options if ending and not re.search(f"({ending})$", option)]:
            yield f"{'、'.join(odd)}: not inflected like 【{word}】"


def _vocabulary(sense: WordSense, text: str, name: str) -> Iterator[str]:
    """Every word is real and decent, and a beginner is not shown one that is far above the level."""
    lexicon = starter_lexicon()
    for word in analyse(text):
        if word.part_of_speech()[0] not in CONTENT_WORDS or word.part_of_speech()[1] in ("固有名詞", "数詞"):
            continue
        entry = entry_of(word, lexicon)
        if word.is_oov() and len(word.surface()) > 1 and not lexicon.anywhere(word.surface()):
            yield f"{word.surface()} in {name} is in no dictionary"
        elif entry and decency.is_unfit(entry) and len(word.surface()) > 1:
            yield f"{word.surface()} in {name} is unfit for a classroom"
        elif entry and kanji_in(word.surface()) and _is_far_above(entry, sense.level):
            yield f"{word.surface()} in {name} is far above {sense.level}"


def _is_far_above(entry: Entry, level: str) -> bool:
    """By the wordbook's own level, since the lists put many easy words at N1."""
    return LEVELS.index(level) <= N4 and {one.level for one in wordbook.load().senses(entry.id)} == {"N1"}


def is_form_of(word: str, sense: WordSense) -> bool:
    stem = re.sub("(する|くる|いい|[うくぐすつぬぶむるいだ])$", "", sense.spelling)
    return stem in word or sense.spelling in word


def _paraphrases(sense: WordSense) -> Iterator[str]:
    same, other = ([ruby.plain(option) for option in options] for options in (sense.same, sense.other))
    if not 1 <= len(same) <= MAX_SAME or len(other) < MIN_OTHERS:
        yield f"give 1 to {MAX_SAME} of the same meaning and {MIN_OTHERS} or more others, or neither"
        return
    own = kanji_in(sense.spelling)
    for key in same:
        if len(sense.spelling) > 1 and sense.spelling in key:
            yield f"{key} contains the word"
        elif kanji_in(key) & own and sum(bool(kanji_in(option) & own) for option in other) < 2:
            yield f"{key} stands out by sharing a kanji with the word"
        if sum(abs(len(option) - len(key)) <= max(1, len(key) // 3) for option in other) < 3:
            yield f"{key} needs three others of about its length"
        elif len(key) > max(map(len, other)):
            yield f"{key} is longer than all the others"
        if sum(_look(option) == _look(key) for option in other) < 2:
            yield f"{key} needs two others in its script"


def _look(option: str) -> str:
    return (
        "loanword"
        if re.match("[ァ-ヴー]{2}", option)
        else "kanji"
        if script_of(option) == "kanji"
        else "other"
    )
