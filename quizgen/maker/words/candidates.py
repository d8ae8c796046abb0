"""Which words may be options at all, and which of them a dictionary links to a target."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from pathlib import Path

from lexicon import ruby
from lexicon.dictionary import decency
from lexicon.dictionary.store import Lexicon
from lexicon.dictionary.words import LEVELS, Entry
from lexicon.lookup import word_of
from lexicon.script import hiragana, kanji_in, script_of
from lexicon.spelling import N3, N4
from lexicon.wordbook import Wordbook, WordSense
from quizgen.maker import indexes, thresholds
from quizgen.maker.words.meanings import Meanings

REJECTED_FILE = Path(__file__).with_name("rejected.tsv")
HONORIFIC = {"hon", "hum"}
_NOT_PLAIN = {"arch", "sl", "col", "abbr", "v-special", "exp", *HONORIFIC}


def grade_of(entry: Entry) -> int:
    """The word's JLPT grade, 0 for N5 to 4 for N1; for an unlisted word, an estimate up to 5."""
    return entry.grade if entry.level else thresholds.UNLISTED_GRADES[entry.commonness]


def is_within_reach(entry: Entry, grade: int) -> bool:
    """A level above at most, or two for an everyday word: the lists are rough, and put many too high."""
    # A beginner can guess a loanword, and no other word of a later level.
    everyday = (
        entry.commonness == 3 and entry.level and (grade > N4 or script_of(entry.spelling) == "katakana")
    )
    return grade_of(entry) <= grade + 1 + bool(everyday)


def is_verbal(entry: Entry) -> bool:
    return entry.pos == "verb" or "vs" in entry.tags


def is_adjectival(entry: Entry) -> bool:
    return entry.pos == "adjective" or (entry.pos == "noun" and "adj-na" in entry.tags)


def can_be_option(entry: Entry) -> bool:
    # えんきょく for 婉曲: its kanji are not taught, and a Chinese compound in kana is a riddle.
    riddle = script_of(entry.forms[0]) == "kanji" and not kanji_in(entry.spelling) and "uk" not in entry.tags
    is_loanword = script_of(entry.spelling) == "katakana"
    common = entry.commonness >= (
        thresholds.MIN_LOANWORD_COMMONNESS if is_loanword else thresholds.MIN_OPTION_COMMONNESS
    )
    return (
        bool(entry.level or common)
        and _NOT_PLAIN.isdisjoint(entry.tags)
        and not (riddle and entry.grade > N3)
        and not decency.is_suggestive(entry)
    )


def is_same_word(a: Entry, b: Entry) -> bool:
    """Another spelling, a homophone, a clipping, a word that contains the other, a transitivity partner."""
    sounds = hiragana(a.reading), hiragana(b.reading)
    if a.normal_form == b.normal_form or sounds[0] == sounds[1] or not set(a.forms).isdisjoint(b.forms):
        return True
    if a.spelling in b.spelling or b.spelling in a.spelling:
        return True
    kanji = kanji_in(a.forms[0]), kanji_in(b.forms[0])
    # 燃やす and 燃える, 祖先 and 先祖, 週 and 週間, 替える and 取り替える
    if all(kanji) and (kanji[0] <= kanji[1] or kanji[1] <= kanji[0]):
        return True
    voices = a.senses[0].voices ^ b.senses[0].voices
    if len(voices) == 2 and a.pos == b.pos == "verb" and sounds[0][0] == sounds[1][0]:
        return True  # ずれる and ずらす, 載る and 乗せる
    if "kanji" in (script_of(a.spelling), script_of(b.spelling)) and (all(kanji) or a.pos != "adverb"):
        return False
    short, long = sorted(sounds, key=len)
    shared_start = next((n for n, (x, y) in enumerate(zip(short, long, strict=False)) if x != y), len(short))
    # やはり and やっぱり, スーパー and スーパーマーケット
    return (
        (len(short) > 2 and short in long)
        or shared_start >= max(2, len(short) - 1 if kanji_in(a.spelling + b.spelling) else 0)
        or (
            shared_start > 0
            and short[-1] == long[-1]
            and a.pos == "adverb"
            and "っ" in long + short
            and len(long) <= 4
        )
    )


def are_antonyms(a: Entry, b: Entry) -> bool:
    return any(word in y.forms for x, y in ((a, b), (b, a)) for sense in x.senses for word in sense.antonyms)


class Candidates:
    def __init__(self, lexicon: Lexicon, wordbook: Wordbook) -> None:
        self.lexicon, self.wordbook = lexicon, wordbook
        self._entries_of = lru_cache(maxsize=4096)(self._look_up)
        self.meanings = Meanings(lexicon)
        self.links = lru_cache(maxsize=1024)(self._links)
        self._usable_by_id: dict[int, bool] = {}

    @cached_property
    def _rejected(self) -> set[tuple[int, int]]:
        rows = (line.split("\t") for line in REJECTED_FILE.read_text("utf-8").splitlines())
        return {(int(row[0]), int(row[1])) for row in rows}

    @property
    def options(self) -> list[Entry]:
        """Every usable word. That takes a while to read."""
        return self.lexicon.numbered(indexes.kept("options", self._usable, self.lexicon, self.wordbook))

    def _usable(self) -> list[int]:
        return [entry.id for entry in self.lexicon.content_words() if self.is_usable(entry)]

    def is_usable(self, entry: Entry) -> bool:
        if entry.id not in self._usable_by_id:
            is_word = bool(entry.is_content_word and entry.normal_form)
            self._usable_by_id[entry.id] = is_word and can_be_option(entry) and self.is_plain(entry)
        return self._usable_by_id[entry.id]

    def grade(self, entry: Entry) -> int:
        """The wordbook's, which corrects the lists."""
        return next((LEVELS.index(sense.level) for sense in self.wordbook.senses(entry.id)), grade_of(entry))

    def is_plain(self, entry: Entry) -> bool:
        """Not spelt like another word (開く, 長), and not the rarer spelling of one (採る beside 取る)."""
        if self.is_homograph(entry):
            return False
        first = entry.senses[0].glosses[0]
        return not any(
            other.pos == entry.pos
            and other.grade < entry.grade
            and (entry.spelling == entry.reading or any(first in sense.glosses for sense in other.senses))
            for other in self.lexicon.find(entry.reading)
        )

    def is_homograph(self, entry: Entry) -> bool:
        others = (other for other in self.lexicon.find(entry.spelling) if other is not entry)
        return any(other.spelling == entry.spelling and other.pos and other.level for other in others)

    def borrows_normal_form(self, entry: Entry) -> bool:
        """Whether Sudachi files the word under a commoner one."""
        return entry not in self.lexicon.with_normal_form(entry.normal_form)[:1]

    def _look_up(self, options: tuple[str, ...]) -> frozenset[Entry]:
        found = (word_of(ruby.plain(option), self.lexicon) for option in options)
        return frozenset(entry for entry in found if entry and entry.normal_form and entry.pos)

    def same_as(self, sense: WordSense) -> frozenset[Entry]:
        """Those of its keys that are single words."""
        return self._entries_of(sense.same)

    def confirmed(self, entry: Entry) -> frozenset[Entry]:
        """The words that the wordbook gives for any of its senses."""
        return frozenset().union(*map(self.same_as, self.wordbook.senses(entry.id)))

    def is_denied(self, target: Entry, other: Entry) -> bool:
        """Our labels or the wordbook say that it is no synonym."""
        if (target.id, other.id) in self._rejected:
            return True
        differs = any(other in self._entries_of(sense.other) for sense in self.wordbook.senses(target.id))
        return differs and other not in self.confirmed(target)

    def _links(self, entry: Entry) -> frozenset[int]:
        """The ids of the words that share its gloss or Sudachi group, or that a dictionary gives for it."""
        lexicon = self.lexicon
        named = (e for s in entry.senses for word in s.see_also for e in lexicon.find(word)[:1])
        return frozenset(other.id for other in (*named, *self.confirmed(entry))).union(
            *map(lexicon.with_gloss, self.meanings.of(entry).cores), *map(lexicon.in_group, entry.groups)
        ) - {entry.id}

    def linked(self, entry: Entry) -> list[Entry]:
        return self.lexicon.numbered(sorted(self.links(entry)))

    def keys(self, target: Entry, among: Iterable[Entry]) -> Iterator[Entry]:
        """Those of its `linked` words that may be its key: of its kind, and of about its level or easier."""
        confirmed, grade = self.confirmed(target), grade_of(target)
        return (
            entry
            for entry in among
            if (
                entry.pos == target.pos
                or any(kind(entry) and kind(target) for kind in (is_verbal, is_adjectival))
            )
            and (entry in confirmed or (is_within_reach(entry, grade) and self.is_usable(entry)))
            and not self.is_denied(target, entry)
        )
