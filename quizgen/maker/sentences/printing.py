"""The question as the learner reads it: spelling for the level, furigana and explanations."""

from sudachipy import Morpheme

from lexicon import furigana, romaji, ruby, spelling
from lexicon.counts.usage import Usage
from lexicon.dictionary.glosses import without_brackets
from lexicon.dictionary.store import Lexicon
from lexicon.dictionary.words import Entry
from lexicon.script import kanji_in
from quizgen.items.item import Stem
from quizgen.maker import thresholds
from quizgen.maker.sentences.sentence import EXAMPLE_SOURCE, Sentence, entry_of
from quizgen.maker.sentences.slots import Slot, inflect

SPACE = "　"
# They are helpers after て only.
_FULL_VERBS = ("来る", "行く", "見る", "居る", "貰う", "置く", "成る")
_BEGINS_PHRASE = (
    "名詞",
    "代名詞",
    "動詞",
    "形容詞",
    "形状詞",
    "副詞",
    "連体詞",
    "接続詞",
    "感動詞",
    "接頭辞",
)


def marked_word(entry: Entry, slot: Slot, grade: int, usage: Usage) -> str:
    shown = inflect(entry, spelling.for_grade(entry, grade), slot, usage) or entry.spelling
    return ruby.mark(furigana.align(shown, inflect(entry, entry.reading, slot, usage) or entry.reading))


def meaning(glosses: tuple[str, ...]) -> str:
    return "; ".join(glosses[:3])


def short_meaning(entry: Entry, place: int | None = None) -> str:
    """About as long as the wordbook's."""
    own = entry.senses[place or 0].glosses
    english = [one for one in own if not romaji.spells(one, entry.reading)] or own
    said = [" ".join(without_brackets(one).split()) or one for one in english[:2]]
    if sum(map(len, said)) < thresholds.MEANING_LENGTH:
        return "; ".join(dict.fromkeys(said))
    # Alone, a gloss may mislead without its brackets: "breathing in (of a foreign body)".
    return next((one for one in english[:2] if "(" not in one), said[0])


def stem(
    target: Entry, sentence: Sentence | None, slot: Slot, grade: int, lexicon: Lexicon, usage: Usage
) -> Stem:
    if not sentence:
        return Stem("", marked_word(target, slot, grade, usage), "")
    words = sentence.words
    if sentence.origin == "passage":  # a teacher's own sentence stays as it was written
        before, middle, after = (
            ruby.mark([piece for index in part for piece in furigana.pieces(words, index)])
            for part in (range(slot.start), range(slot.start, slot.end), range(slot.end, len(words)))
        )
        return Stem(before, middle, after)
    printed = [_space(words, i, grade) + _respelt(words, i, grade, lexicon) for i in range(len(words))]
    before = ruby.mark([p for word in printed[: slot.start] for p in word] + _space(words, slot.start, grade))
    after = ruby.mark([p for word in printed[slot.end :] for p in word])
    middle = marked_word(target, slot, grade, usage)
    if sentence.owner is not target:
        return Stem(before, middle, after, sentence.translation, f"{EXAMPLE_SOURCE}, adapted")
    if (
        slot.pos == "adverb"
        and slot.end > slot.head + 1
        and not middle.endswith(words[slot.end - 1].surface())
    ):
        middle += words[slot.end - 1].surface()
    return Stem(before, middle, after, sentence.translation, EXAMPLE_SOURCE)


def _space(words: list[Morpheme], index: int, grade: int) -> list[tuple[str, str]]:
    """At N5 and N4, where most words are in kana, a space parts the phrases."""
    return [(SPACE, "")] if grade <= spelling.N4 and begins_phrase(words, index) else []


def begins_phrase(words: list[Morpheme], index: int) -> bool:
    if not index:
        return False
    if words[index].reading_form() == "カ" and words[index].part_of_speech()[0] == "代名詞":
        return False  # Sudachi finds a pronoun inside 何もかも
    word, before = words[index].part_of_speech(), words[index - 1].part_of_speech()
    compound = is_compound(words[index - 1], words[index])
    helps = word[1] == "非自立可能" and words[index].normalized_form() not in _FULL_VERBS
    # A verb stands by itself after a count or an adverb: 十分　かかる, 短く　切る.
    is_full = word[0] == "動詞" and words[index].normalized_form() != "為る"
    is_full &= before[0] == "形容詞" or before[2].startswith("助数詞") or _is_adverbial(words[index - 1])
    helper = word[1] == "助動詞語幹" or (helps and not is_full and before[0] in ("名詞", "動詞", "形容詞"))
    begins = (
        word[0] in _BEGINS_PHRASE and not (compound or helper) and before[0] not in ("接頭辞", "補助記号")
    )
    return begins and before[1] != "数詞"


def is_compound(first: Morpheme, second: Morpheme) -> bool:
    one, other = first.part_of_speech(), second.part_of_speech()
    is_apart = _is_adverbial(first) or second.surface() == "うち"
    return one[0] == "接頭辞" or (one[0] == "名詞" and not is_apart and other[0] in ("名詞", "接尾辞"))


def _is_adverbial(noun: Morpheme) -> bool:
    return noun.part_of_speech()[2] == "副詞可能" or noun.surface() == "一生懸命"


def _respelt(words: list[Morpheme], index: int, grade: int, lexicon: Lexicon) -> list[tuple[str, str]]:
    """In kana where that is usual (沢山, 出来る) or where its kanji are above the level."""
    word = words[index]
    reading = furigana.reading_of(words, index)
    if not reading or not kanji_in(word.surface()):
        return [(word.surface(), "")]
    entry = entry_of(word, lexicon)
    auxiliary = (
        word.part_of_speech()[1] == "非自立可能"
        and index
        and words[index - 1].surface() in ("て", "で")
        and word.normalized_form() not in ("行く", "来る", "見る")
    )
    if (
        entry
        and not kanji_in(entry.spelling)
        and word.part_of_speech()[0] == "名詞"
        and word.surface() in entry.forms
    ):
        return [(entry.spelling if reading == entry.reading else reading, "")]
    if (
        auxiliary
        or (entry and not kanji_in(entry.spelling))
        or not spelling.is_readable(word.surface(), grade)
    ):
        return [(reading, "")]
    return furigana.align(word.surface(), reading)
