"""The one look-up: from a word as somebody wrote it to the dictionary's entry."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from lexicon import deinflection, kanji, wordbook
from lexicon.counts import usage
from lexicon.dictionary import glosses
from lexicon.dictionary.store import Lexicon
from lexicon.dictionary.words import Entry
from lexicon.script import KANJI, hiragana, kanji_in
from lexicon.spelling import N4
from lexicon.sudachi import analyse

MAX_LENGTH = 40
MAX_OFFERED = 6
# A match costs its word's grade (0 for N5), and more for each thing that speaks against it. Matches that
# cost at most RIVAL more than the best are as likely as it is, and those within OFFERED can be chosen.
RIVAL, OFFERED = 1, 6
# By commonness, for a word on no list.
UNLISTED = (9, 6, 5, 3)
IN_WORDBOOK = 5
UNUSUAL_SPELLING = 4
OTHER_KANA = 3
# Kana is likelier to mean what is usually written in kana, except to beginners, for whom everything is.
KANA_WORD = 2
# JMdict also lists 困った and 頑張って, which a teacher means as forms of their verbs.
FROZEN_FORM = 4
_INFLECTED = re.compile("([たてでだな]|ます)$")
_ENDINGS = ("た", "て", "で", "ます", "です", "だ", "の", "に", "と", "為る", "居る")
_PARTICLES = "を|に|が|と|で|から|へ"


class Written(NamedTuple):
    """A word as a list or a form gives it."""

    word: str
    reading: str = ""
    context: str = ""  # 眼鏡を～
    meaning: str = ""  # in any language
    example: str = ""

    def __str__(self) -> str:
        return (
            self.word
            + f"（{self.reading}）" * bool(self.reading)
            + f"［{self.context}］" * bool(self.context)
        )


@dataclass(frozen=True)
class Found:
    likely: tuple[Entry, ...] = ()  # several where nothing tells them apart
    possible: tuple[Entry, ...] = ()  # these, then the less likely, or those that are read otherwise
    guessed: bool = False  # nothing is likely, and the possible ones are verbs of which it could be a form

    @property
    def sure(self) -> Entry | None:
        return self.likely[0] if len(self.likely) == 1 else None

    @property
    def best(self) -> Entry | None:
        return next(iter(self.possible if self.guessed else self.likely), None)


@lru_cache(maxsize=256)
def look_up(written: Written, lexicon: Lexicon) -> Found:
    """Takes any inflection, する and な, a polite お, and kana in the place of some or all of the kanji."""
    word, reading = _bare(written.word), _bare(written.reading)
    if not word or max(len(word), len(reading)) > MAX_LENGTH:
        return Found()
    costs, is_polite = _costs(word, lexicon)
    if not costs:
        return _guessed(word, lexicon)
    ranked = list(costs)
    fitting = ranked
    if reading and hiragana(reading) != hiragana(word):
        read_so = {
            hiragana(lemma.text)
            for text in {reading, reading[is_polite:]}
            for lemma in deinflection.lemmas(text)
        }
        fitting = [entry for entry in ranked if read_so & set(map(hiragana, entry.forms))]
    offered = [entry for entry in fitting if costs[entry] <= costs[fitting[0]] + OFFERED]
    likely = _hinted(offered, written, lexicon) or offered
    likely = _distinct([entry for entry in likely if costs[entry] <= costs[likely[0]] + RIVAL])
    possible = dict.fromkeys(likely + (offered or ranked))
    return Found(tuple(likely[:MAX_OFFERED]), tuple(possible)[:MAX_OFFERED])


@lru_cache(maxsize=4096)
def _costs(word: str, lexicon: Lexicon) -> tuple[Mapping[Entry, int], bool]:
    """The likeliest first, and whether any leaves off a polite prefix."""
    costs = _matches(word, lexicon) or _partly_in_kana(word, lexicon)
    polite = _without_polite_prefix(word, costs, lexicon)
    costs |= polite
    ranked = sorted(costs, key=lambda entry: (costs[entry], -entry.commonness, entry.id))
    return {entry: costs[entry] for entry in ranked}, bool(polite)


@lru_cache(maxsize=256)
def _guessed(word: str, lexicon: Lexicon) -> Found:
    guesses = sorted(_priced(word, lexicon, guessing=True), key=lambda match: match[1])
    return Found(possible=tuple(dict.fromkeys(entry for entry, *_ in guesses))[:MAX_OFFERED], guessed=True)


@lru_cache(maxsize=2048)
def word_of(option: str, lexicon: Lexicon, reading: str = "") -> Entry | None:
    """The word of which an option is a plain form. 高くない and 来させた have none."""
    words = list(analyse(_bare(option)[:MAX_LENGTH]))
    while words:
        lemma = "".join(word.surface() for word in words[:-1]) + words[-1].dictionary_form()
        is_ending = len(words) > 1 and words[-1].normalized_form() in _ENDINGS
        # 急に and 愛する are words as they stand, and 置いて is not, though JMdict has it.
        if not is_ending or words[-1].normalized_form() in ("為る", "に", "と", "だ"):
            found = [
                entry
                for entry in (look_up(Written(lemma), lexicon).likely if lexicon.spells(lemma) else ())
                if lemma in entry.forms and hiragana(entry.reading).startswith(hiragana(reading[:1]))
            ]
            if found or not is_ending:
                return found[0] if len(found) == 1 else None
        # きれいにする is a phrase, and no form of きれい.
        if words.pop().normalized_form() == "為る" and words[-1].surface() == "に":
            return None
    return None


def sense_in(entry: Entry, context: str, lexicon: Lexicon) -> int | None:
    """The place of the sense whose glosses name the context's noun: to put on (glasses, etc.)."""
    partner, _ = _partner(context, lexicon)
    named = (
        set(glosses.stems(" ".join(partner.senses[0].glosses))) - glosses.FUNCTION_WORDS if partner else ()
    )
    places = (
        n for n, sense in enumerate(entry.senses) if set(glosses.stems(" ".join(sense.glosses))) & set(named)
    )
    return next(places, None)


def _bare(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).split())


def _matches(word: str, lexicon: Lexicon) -> dict[Entry, int]:
    found = sorted(_priced(word, lexicon), key=lambda match: -match[1])
    costs = {entry: cost for entry, cost, _ in found}
    for entry, cost, inflected in found:
        if not (inflected or entry.pos or _is_taught(entry)) and _INFLECTED.search(word):
            costs[entry] = cost + FROZEN_FORM
    # 見守り and かえって are words of their own. はげます and いただきます may be either.
    own = {
        entry: cost
        for entry, cost, inflected in found
        if not inflected and _stands_alone(entry, word) and not (word.endswith("ます") and not kanji_in(word))
    }
    return own if own and kanji_in(word) else _apart(costs, own)


def _apart(costs: dict[Entry, int], own: dict[Entry, int]) -> dict[Entry, int]:
    """A word that is spelt just so is always in the running, and an inflection of another is only offered."""
    if not own:
        return costs
    readings = {entry.reading for entry in own}
    best = min(cost for entry, cost in costs.items() if entry.reading in readings)
    return {
        entry: min(cost, best + RIVAL)
        if entry in own and _is_taught(entry)
        else cost
        if entry.reading in readings
        else max(cost, best + RIVAL + 1)
        for entry, cost in costs.items()
    }


def _is_taught(entry: Entry) -> bool:
    return bool(entry.level or entry.id in wordbook.load().by_id)


def _stands_alone(entry: Entry, word: str) -> bool:
    if not kanji_in(word):
        return entry.spelling == word and bool(_is_taught(entry) or (entry.commonness and entry.pos))
    return _is_taught(entry) or not _INFLECTED.search(word) or entry.tags[0] == "n"


def _priced(word: str, lexicon: Lexicon, guessing: bool = False) -> Iterator[tuple[Entry, int, bool]]:
    """Each entry that the word may be a form of, its cost, and whether the word is inflected."""
    for lemma in deinflection.lemmas(word):
        for entry in lexicon.anywhere(lemma.text) if guessing or lemma.doubt < deinflection.GUESS else ():
            tags = (tag for sense in entry.senses for tag in sense.tags)
            if lemma.kind and set(deinflection.TAGS[lemma.kind]).isdisjoint(tags):
                continue
            cost = _rarity(entry, lexicon)
            if lemma.text not in entry.forms:
                cost += OTHER_KANA
            elif kanji_in(lemma.text):
                usual = kanji_in(lemma.text) in (kanji_in(entry.spelling), kanji_in(entry.forms[0]))
                cost += 0 if usual else UNUSUAL_SPELLING
            elif lemma.text == entry.spelling:
                is_kana_word = "uk" in entry.tags or entry.forms[0] == lemma.text
                cost -= KANA_WORD * (is_kana_word and cost > N4 and not word.endswith("ます"))
            elif lemma.text != entry.reading:
                cost += UNUSUAL_SPELLING
            yield entry, cost + lemma.doubt, lemma.text != word


def _rarity(entry: Entry, lexicon: Lexicon) -> int:
    # The lists give 私 to わたくし at N5, and miss わたし.
    twins = (other for other in lexicon.find(entry.spelling) if other.spelling == entry.spelling)
    grades = [other.grade for other in twins if other.level and (other is entry or _agree(entry, other))]
    if grades and (entry.level or entry.commonness):
        return min(grades)
    return min(UNLISTED[entry.commonness], IN_WORDBOOK) if _is_taught(entry) else UNLISTED[entry.commonness]


def _partly_in_kana(word: str, lexicon: Lexicon) -> dict[Entry, int]:
    """じゅん備 and れん習します, as a beginners' book prints them."""
    if not kanji_in(word) or not re.search("[ぁ-ゖ]", word):
        return {}
    spoken = [""]
    for run in re.findall(f"[{KANJI}]|[^{KANJI}]+", word):
        spoken = [start + end for start in spoken for end in kanji.roots(run) or [run]]
        # Inflection changes nothing before a kanji's last sound.
        if kanji_in(run):
            spoken = [text for text in spoken if lexicon.begins_a_word(text[:-1])][:60]
    return {
        entry: cost
        for text in spoken
        for entry, cost, _ in _priced(text, lexicon)
        if any(kanji_in(word) <= kanji_in(form) for form in entry.forms)
    }


def _without_polite_prefix(word: str, costs: dict[Entry, int], lexicon: Lexicon) -> dict[Entry, int]:
    """お年寄り is 年寄り. お金 is listed itself, and おまけ does not mean 負け."""
    if word[0] not in "おご御" or len(word) < 2 or any(map(_is_taught, costs)):
        return {}
    plain = {
        e: cost for e, cost in _matches(word[1:], lexicon).items() if e.tags[0] in ("n", "adj-na", "adj-i")
    }
    if not costs:
        return plain
    return {
        entry: min(costs.values()) - RIVAL - 1
        for entry in plain
        if entry.level or entry.commonness >= max(whole.commonness for whole in costs)
        if any(whole.reading[1:] == entry.reading and _agree(whole, entry) for whole in costs)
    }


def _agree(a: Entry, b: Entry) -> bool:
    said = (
        {word for gloss in entry.senses[0].glosses for word in glosses.core(gloss).split()}
        for entry in (a, b)
    )
    return bool(set.intersection(*said) - glosses.FUNCTION_WORDS)


def _distinct(entries: list[Entry]) -> list[Entry]:
    """わたし and わたくし are two entries for one 私, and there is nothing to choose between them."""
    return [
        entry
        for place, entry in enumerate(entries)
        if not any(entry.spelling == better.spelling and _agree(entry, better) for better in entries[:place])
    ]


def _hinted(entries: list[Entry], written: Written, lexicon: Lexicon) -> list[Entry]:
    """Those that an English meaning or a context plainly points to."""
    if len(entries) < 2:
        return []
    given = {glosses.core(part) for part in re.split("[,;/]", written.meaning)} - {""}
    words = {word for core in given for word in core.split()} - glosses.FUNCTION_WORDS

    def says(entry: Entry) -> int:
        cores = [{glosses.core(gloss) for gloss in sense.glosses} for sense in entry.senses[:3]]
        return 2 if given & set().union(*cores) else int(any(words & set(core.split()) for core in cores[0]))

    if given and (most := max(map(says, entries))):
        return [entry for entry in entries if says(entry) == most]
    partner, particle = _partner(written.context, lexicon)
    if not partner:
        return []
    phrases = {
        entry
        for entry in entries
        for form in entry.forms[:1]
        if lexicon.anywhere(partner.spelling + particle + form)
    }
    counts = {
        entry: usage.load().count(partner.normal_form, particle, entry.normal_form) for entry in entries
    }
    most = max(counts.values())
    return [e for e in entries if e in phrases] or [e for e in entries if most >= 3 and counts[e] * 4 >= most]


def _partner(context: str, lexicon: Lexicon) -> tuple[Entry | None, str]:
    """The noun and particle of 眼鏡を～."""
    match = re.fullmatch(f"(.+?)({_PARTICLES})~?", _bare(context).replace("〜", "~"))
    if not match:
        return None, ""
    found = look_up(Written(match[1]), lexicon).best
    return found or look_up(Written(analyse(match[1])[-1].surface()), lexicon).best, match[2]
