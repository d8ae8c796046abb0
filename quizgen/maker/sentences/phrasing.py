"""Writes a clause out as a sentence: a subject, a determiner, an ending, and the level's politeness."""

from lexicon import inflection
from lexicon.counts.clauses import Clause, Clauses
from lexicon.counts.usage import Usage
from lexicon.dictionary.words import Entry
from lexicon.spelling import N4
from quizgen.maker import thresholds
from quizgen.maker.sentences.slots import adverb_particle

_PERSONS = ("男", "青年", "学生", "医者")
_SUBJECTS = ("彼", "彼女", "私")
# For each ending: the verb's form, and what follows it in plain and in polite speech.
_ENDINGS = {
    "past": (("past", ""), ("stem", "ました")),
    "ongoing": (("te", "いる"), ("te", "います")),
    "negative": (("negative", "なかった"), ("stem", "ませんでした")),
    "passive": (("passive", "た"), ("passive", "ました")),
}
_ARU = {"past": ("ある", "あります"), "negative": ("ない", "ありません")}


class Phrasing:
    def __init__(self, usage: Usage, clauses: Clauses) -> None:
        self._usage, self._clauses = usage, clauses
        self._person = sum(map(usage.habits, _PERSONS)) / len(_PERSONS)

    def text(self, clause: Clause, words: list[Entry | None], target: Entry, grade: int) -> str | None:
        """`words` are the clause's entries. None if they cannot make a whole sentence."""
        modifier, noun, adverb, predicate = words
        polite = grade <= N4
        manner = self._adverbial(adverb) if adverb else ""
        before = _attributive(modifier) if modifier else self._determiner(clause) if noun else ""
        if before is None or manner is None or (noun and (noun.pos != "noun" or "adv" in noun.tags)):
            return None
        phrase = before + noun.spelling if noun else ""
        if not predicate:
            subject = (
                "あの人" if self.person_likeness(clause.noun) >= thresholds.MIN_PERSON_LIKENESS else "それ"
            )
            return f"{subject}は{phrase}{'です' if polite else 'だった'}。"
        # The subject is picked by the target, so that it varies in a batch and stays the same for a word.
        person = "私" if grade < N4 or before == "彼の" else _SUBJECTS[target.id // 10 % len(_SUBJECTS)]
        if clause.ending == "state":
            state = inflection.adjective(predicate, predicate.spelling, "bare" if polite else "plain")
            owned = clause.sightings.after_person and not before
            topic = f"彼は{phrase}が" if owned else phrase + ("は" if before else "が")
            return state and f"{topic}{manner}{state}{'です' if polite else ''}。"
        verb, front = self._verb(predicate, clause, polite), self._front(clause, phrase, person)
        return verb and front and f"{front}{manner}{verb}。"

    def _front(self, clause: Clause, phrase: str, person: str) -> str | None:
        """All that stands before a verb and its adverb."""
        if clause.particle == "が":
            says_little = clause.predicate == "有る" and not (clause.modifier or clause.adverb)
            return None if says_little else f"{phrase}が"
        if clause.ending == "passive":
            return "それは"
        if (
            clause.particle != "を"
            and self._usage.share_before("を", clause.predicate) > thresholds.MAX_OBJECTS
        ):
            return None if phrase else f"{person}はそれを"
        too_rare_to_tell = self._clauses.of_predicate(clause.predicate).seen < 1 / thresholds.MIN_PERSONAL
        if self.personal(clause) >= thresholds.MIN_PERSONAL or (too_rare_to_tell and clause.particle == "を"):
            return f"{person}は{phrase}{clause.particle}"
        return None

    def _verb(self, entry: Entry, clause: Clause, polite: bool) -> str | None:
        """The verb with its ending, if it can take the clause's particle."""
        ending, voices = clause.ending, entry.senses[0].voices
        if entry.normal_form == "有る":
            return _ARU[ending][polite] if clause.particle == "が" and ending in _ARU else None
        if entry.normal_form == "為る":
            fits = clause.particle == "を" and ending != "passive"
        elif ending == "passive":
            fits = clause.particle in ("が", "") and voices != {"vi"}
        else:
            fits = voices != {"が": {"vt"}, "を": {"vi"}}.get(clause.particle)
        if ending == "past" and self._clauses.share_ongoing(entry.normal_form) >= thresholds.MIN_ONGOING:
            ending = "ongoing"
        form, tail = _ENDINGS[ending][polite]
        inflected = inflection.verb(entry, entry.spelling, form) if fits else None
        return inflected and inflected + tail

    def person_likeness(self, key: str) -> float:
        return float(self._usage.habits(key) @ self._person)

    def personal(self, clause: Clause) -> float:
        """How often a person is the subject: of this clause, smoothed by the predicate's habits elsewhere."""
        usual, here = self._clauses.of_predicate(clause.predicate), clause.sightings
        return (here.after_person + 60 * usual.after_person / (usual.seen + 20)) / (here.seen + 60)

    def noun_shares(self, clause: Clause) -> tuple[float, float, float]:
        """How often the noun stands bare, after その and after 彼の, smoothed in the same way."""
        usual, here = self._clauses.of_noun(clause.noun), clause.sightings
        alone, pointed, owned = (
            (getattr(here, name) + 5 * getattr(usual, name) / (usual.seen + 1)) / (here.seen + 5)
            for name in ("alone", "pointed", "owned")
        )
        return max(alone - (pointed + owned) / 2, 0), pointed, owned

    def _determiner(self, clause: Clause) -> str:
        bare, pointed, owned = self.noun_shares(clause)
        if bare >= max(thresholds.MIN_BARE_NOUN, 2 * pointed, 2 * owned) or max(pointed, owned) < 0.02:
            return ""
        return "彼の" if owned > pointed else "この" if clause.ending == "state" else "その"

    def _adverbial(self, entry: Entry) -> str | None:
        if entry.pos == "adjective":
            return inflection.adjective(entry, entry.spelling, "adverbial")
        return entry.spelling + adverb_particle(entry, self._usage) if entry.pos == "adverb" else None


def _attributive(entry: Entry) -> str | None:
    if entry.pos == "adjective":
        return inflection.adjective(entry, entry.spelling, "attributive")
    return f"{entry.spelling}の" if entry.pos == "noun" else None
