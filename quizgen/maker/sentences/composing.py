"""Short sentences of our own, built round a clause in which real text uses the target, and often the key."""

import math
from dataclasses import replace
from functools import cache, lru_cache
from itertools import islice

from lexicon.counts.clauses import ROLES, Clause, Clauses
from lexicon.counts.usage import Usage
from lexicon.dictionary import decency
from lexicon.dictionary.store import Lexicon
from lexicon.dictionary.words import Entry
from lexicon.spelling import N4
from lexicon.sudachi import analyse
from quizgen.maker import thresholds
from quizgen.maker.sentences import sentence
from quizgen.maker.sentences.phrasing import Phrasing
from quizgen.maker.sentences.sentence import Sentence
from quizgen.maker.words.candidates import HONORIFIC, Candidates, grade_of

# After these particles these verbs are grammar, or need a further phrase: によって, にとって, という.
_GRAMMATICAL = {
    "に": {
        "よる",
        "取る",
        "付く",
        "つく",
        "置く",
        "対する",
        "関する",
        "成る",
        "過ぎる",
        "当たる",
        "至る",
        "渡る",
    },
    "と": {"言う", "思う", "呼ぶ", "成る", "考える", "見える", "見る", "書く", "答える", "聞く"},
}
# Nouns that mean nothing without the words before them.
_FORMAL = {
    "こと",
    "事",
    "物",
    "者",
    "等",
    "方",
    "所",
    "時",
    "月",
    "年",
    "日",
    "丈",
    "上",
    "下",
    "中",
    "前",
    "後",
}
# How many of the strongest directions of a word's habits say what kind of word it is.
KINDS = 24
BLANK = "*"

Frame = tuple[str, str, str, str, str]
"""A clause's words, with one of them blanked, and its particle."""
Frames = dict[Frame, Clause]


class Composer:
    def __init__(self, lexicon: Lexicon, candidates: Candidates, usage: Usage, clauses: Clauses) -> None:
        self._lexicon, self._candidates, self._usage, self._clauses = lexicon, candidates, usage, clauses
        self._phrasing = Phrasing(usage, clauses)
        self._partner = cache(self._find_partner)
        self._frames = lru_cache(maxsize=12)(self._read_frames)
        self._sentence = lru_cache(maxsize=2 * thresholds.CLAUSES_TRIED)(self._write)

    def compose(self, target: Entry, key: Entry, count: int = thresholds.CLAUSES_KEPT) -> list[Sentence]:
        """Sentences with the target in them, those likeliest to suit the key too first."""
        if self._candidates.borrows_normal_form(target):
            return []  # the counts for 捕る are mostly 取る's
        mine, theirs = self._frames(target.normal_form), self._frames(key.normal_form)
        hardest = max(grade_of(target), N4)
        promise = {
            frame: self._promise(frame, mine, theirs)
            for frame in mine | theirs
            if _seen(frame, mine)
            and target.normal_form not in frame
            and key.normal_form not in frame
            and all(entry.grade <= hardest for entry in self._partners(frame))
        }
        written = (
            replace(found, support=self._support(frame, found, mine, theirs))
            for frame in sorted(promise, key=lambda frame: -promise[frame])[: thresholds.CLAUSES_TRIED]
            if (found := self._sentence(target, frame, mine.get(frame) or theirs[frame]))
        )
        return list(islice(written, count))

    def _find_partner(self, key: str) -> Entry | None:
        """The word behind a key, if it is a plain word that learners meet."""
        entry = next(iter(self._lexicon.with_normal_form(key)), None)
        if not entry or not entry.level or not entry.pos or decency.is_suggestive(entry):
            return None
        plain = self._candidates.is_plain(entry) and {"arch", "col", *HONORIFIC}.isdisjoint(entry.tags)
        return entry if plain or key in ("為る", "有る") else None

    def _partners(self, frame: Frame) -> list[Entry]:
        return [entry for word in frame[:4] if (entry := self._partner(word))]

    def _read_frames(self, key: str) -> Frames:
        """Each frame that the word fills, with its commonest clause."""
        frames: Frames = {}
        for clause in self._clauses.holding(key, thresholds.CLAUSES_READ):
            others = [word for word in clause[:4] if word and word != key]
            if clause[:4].count(key) == 1 and all(map(self._partner, others)) and self._is_whole(clause, key):
                a, b, c, d = (BLANK if word == key else word for word in clause[:4])
                frames.setdefault((a, b, c, d, clause.particle), clause)
        return frames

    def _is_whole(self, clause: Clause, key: str) -> bool:
        return not (
            (clause.adverb != key and self._usage.total(clause.adverb) > thresholds.MAX_ADVERB_COUNT)
            or clause.predicate in _GRAMMATICAL.get(clause.particle, ())
            or (clause.noun in _FORMAL and not clause.modifier)
            # Keys do not tell 急に足を止める from 急な足を止める.
            or any(self._usage.count(clause.modifier, link, clause.predicate) for link in ("", "だ"))
        )

    def _promise(self, frame: Frame, mine: Frames, theirs: Frames) -> float:
        """A quick guess at which frames are worth writing out and weighing."""
        sightings = (mine.get(frame) or theirs[frame]).sightings
        seen = [math.log1p(_seen(frame, frames)) for frames in (mine, theirs)]
        return (
            min(*seen, 2.5)
            + 0.5 * seen[0]
            + 0.5 * math.log1p(sightings.alone + 2 * sightings.everyday)
            + 0.5 * (_core(frame) != frame)
            + 0.7 * (frame[4] == "が")
            - 0.4 * max(math.log(max(self._totals(frame)) / 10**4), 0)
        )

    def _totals(self, frame: Frame) -> list[int]:
        """する is not counted, being a link."""
        return [self._usage.total(word) or 10**6 for word in frame[:4] if word not in ("", BLANK)]

    def _write(self, target: Entry, frame: Frame, clause: Clause) -> Sentence | None:
        words = [target if word == BLANK else self._partner(word) for word in frame[:4]]
        text = self._phrasing.text(clause, words, target, grade_of(target))
        if not text or len(text) < thresholds.MIN_COMPOSED_LENGTH:
            return None
        found = sentence.in_text(target, analyse(text), self._lexicon, "composed")
        return found if found and sentence.suits(found, grade_of(target), self._lexicon) else None

    def _support(self, frame: Frame, found: Sentence, mine: Frames, theirs: Frames) -> dict[str, float]:
        """The evidence that the sentence is natural."""
        clause, usage, text = mine.get(frame) or theirs[frame], self._usage, found.text
        here, partners, totals = clause.sightings, self._partners(frame), self._totals(frame)
        modifier, noun, adverb, predicate = (found.owner.normal_form if w == BLANK else w for w in frame[:4])
        of_noun, usual = self._clauses.of_noun(noun), self._clauses.of_predicate(predicate)
        bare, pointed, owned = self._phrasing.noun_shares(clause) if noun else (0.3, 0.0, 0.0)
        kinds = {"noun": noun, "predicate": predicate, "modifier": modifier or adverb}
        return {
            "target in the clause": math.log1p(mine[frame].sightings.seen if frame in mine else 0),
            "option in the clause": math.log1p(theirs[frame].sightings.seen if frame in theirs else 0),
            "target in its core": math.log1p(_seen(frame, mine)),
            "option in its core": math.log1p(_seen(frame, theirs)),
            "seen alone": math.log1p(here.alone),
            "share alone": (here.alone + 0.5) / (here.seen + 3),
            "seen in everyday text": math.log1p(here.everyday),
            "seen after a person": math.log1p(here.after_person),
            "personal": math.log(self._phrasing.personal(clause) + 0.001),
            "predicate stands alone": (usual.alone + 1) / (usual.seen + 5),
            "predicate is everyday": math.log((usual.everyday + 0.5) / (usual.seen + 50)),
            "noun is everyday": math.log((of_noun.everyday + 0.5) / (of_noun.seen + 50)),
            "share of the noun's uses": math.log((here.seen + 1) / (of_noun.seen + 20)) * bool(noun),
            "share of the predicate's uses": math.log((here.seen + 1) / (usual.seen + 20)) * bool(predicate),
            "share of the modifier's uses": math.log((here.seen + 1) / (usage.total(modifier or adverb) + 20))
            * bool(modifier or adverb),
            "noun is bare": bare,
            "noun is pointed at": pointed,
            "noun is owned": owned,
            "noun follows の": usage.share_before("の", noun),
            "noun is like a person": self._phrasing.person_likeness(noun),
            "modifier is adverbial": self._clauses.share_adverbial(modifier),
            "predicate is ongoing": self._clauses.share_ongoing(predicate),
            "commonest partner": math.log(max(totals)),
            "rarest partner": math.log(min(totals)),
            "partner's senses": math.log(max(len(entry.senses) for entry in partners)),
            "partner's grade": max(entry.grade for entry in partners),
            "partner of one character": any(len(entry.spelling) == 1 for entry in partners),
            **{f"has {word}": word in text for word in ("それは", "それを", "その", "彼の", "あの人")},
            **{f"predicate takes {link}": usage.share_before(link, predicate) for link in "をがに"},
            "modifier seen with the noun": math.log1p(
                sum(usage.count(modifier, link, noun) for link in ("", "だ", "の"))
            ),
            "adverb seen with the predicate": math.log1p(
                sum(usage.count(adverb, link, predicate) for link in ("", "だ", "に", "と"))
            ),
            "modifier is a noun": any(
                entry.pos == "noun" for entry in self._lexicon.with_normal_form(modifier)[:1]
            ),
            **{f"has a {role}": bool(word) for role, word in zip(ROLES, frame, strict=False)},
            **{f"is the {role}": word == BLANK for role, word in zip(ROLES, frame, strict=False)},
            **{f"with {particle}": clause.particle == particle for particle in "をがにと"},
            **{ending: clause.ending == ending for ending in ("ongoing", "negative", "passive", "state")},
            **{f"with {verb}": predicate == verb for verb in ("為る", "有る", "持つ")},
            **{
                name: value
                for role, word in kinds.items()
                for name, value in zip(_kind_names(role), usage.habits(word)[-KINDS:].tolist(), strict=True)
            },
        }


@cache
def _kind_names(role: str) -> list[str]:
    return [f"{role}'s kind {number}" for number in range(KINDS)]


def _core(frame: Frame) -> Frame:
    """The blank and the word that it depends on most."""
    modifier, noun, adverb, predicate, particle = frame
    if modifier == BLANK:
        return modifier, noun, "", "", ""
    if adverb == BLANK or not noun:
        return "", "", adverb, predicate, ""
    return ("", noun, "", predicate, particle) if predicate else frame


def _seen(frame: Frame, frames: Frames) -> int:
    found = frames.get(_core(frame)) or frames.get(frame)
    return found.sightings.seen if found else 0
