"""What the model, the dictionaries and real usage say about a pair of words."""

import math
from dataclasses import dataclass
from typing import Protocol

from embeddings.field.record import Field
from lexicon.counts import topics
from lexicon.counts import usage as counts
from lexicon.counts.topics import Topics
from lexicon.counts.usage import LINKS, Usage
from lexicon.dictionary import glosses
from lexicon.dictionary.store import Lexicon
from lexicon.dictionary.words import Entry
from lexicon.script import kanji_in, script_of
from lexicon.wordbook import Wordbook
from quizgen.items.item import Evidence
from quizgen.maker.evidence.similarity import Similarity
from quizgen.maker.sentences.sentence import Sentence
from quizgen.maker.words.candidates import Candidates, are_antonyms, grade_of
from quizgen.maker.words.meanings import Glossed, Meaning

FeatureRow = dict[str, float]


class WordNet(Protocol):
    def synonyms(self, key: str) -> set[str]: ...
    def parents(self, key: str) -> set[str]: ...
    def children(self, key: str) -> set[str]: ...
    def siblings(self, key: str) -> set[str]: ...
    def antonyms(self, key: str) -> set[str]: ...


@dataclass(eq=False)
class Features:
    """The chosen model proposes and ranks the options. The starter, refined and raw, is a witness to them.

    The weights were fitted on the starter's cosines. A small model's are too noisy to say how sure a key is.
    """

    candidates: Candidates
    chosen: Similarity
    refined: Similarity
    raw: Similarity
    wordnet: WordNet | None
    field: Field | None = None  # the chosen model's

    @property
    def lexicon(self) -> Lexicon:
        return self.candidates.lexicon

    @property
    def usage(self) -> Usage:
        return counts.load()

    @property
    def topics(self) -> Topics:
        return topics.load()

    @property
    def wordbook(self) -> Wordbook:
        return self.candidates.wordbook

    def _meaning(self, entry: Entry) -> Meaning:
        return self.candidates.meanings.of(entry)

    def lean(self, target: Entry, other: Entry) -> float:
        """How much nearer the chosen model has the two than the starter does, from -1 to 1."""
        chosen, starter = (model.between(target, other) or 0 for model in (self.chosen, self.refined))
        return min(max(chosen - starter, -1), 1)

    def pair(self, target: Entry, other: Entry) -> FeatureRow:
        return (
            self._glosses(target, other)
            | self._links(target, other)
            | self._use(target, other)
            | _kinds(target, other)
        )

    def best_senses(self, target: Entry, other: Entry) -> tuple[int, int, float]:
        """The places of the two senses that agree best, early ones preferred, and how well they agree."""
        theirs = self._meaning(other)
        scored = [
            (i, j, mine.overlap(sense))
            for i, mine in enumerate(self._meaning(target).senses)
            if not theirs.cores.isdisjoint(mine.weights)
            for j, sense in enumerate(theirs.senses)
        ]
        return max(
            scored, key=lambda found: found[2] / (1 + 0.25 * (found[0] + found[1])), default=(0, 0, 0.0)
        )

    def _glosses(self, target: Entry, other: Entry) -> FeatureRow:
        mine, theirs = self._meaning(target), self._meaning(other)
        i, j, agreement = self.best_senses(target, other)
        a, b = mine.senses[i], theirs.senses[j]
        shared = a.weights.keys() & b.weights.keys()
        translated = self.usage.translations(target.normal_form), self.usage.translations(other.normal_form)
        return {
            "main senses agree": mine.senses[0].overlap(theirs.senses[0]),
            "best senses agree": agreement,
            "target's sense is later": math.log1p(i),
            "option's sense is later": math.log1p(j),
            "target's sense covered": a.covered_by(b.weights),
            "option's sense covered": b.covered_by(a.weights),
            "target's main sense covered": mine.senses[0].covered_by(theirs.cores),
            "option's main sense covered": theirs.senses[0].covered_by(mine.cores),
            "same first gloss": a.first == b.first,
            "target's first gloss shared": mine.senses[0].first in b.weights,
            "option's first gloss shared": theirs.senses[0].first in a.weights,
            "glosses shared": math.log1p(len(shared)),
            "glosses shared in any sense": math.log1p(len(mine.cores & theirs.cores)),
            "rarity of shared glosses": sum(
                1 / math.sqrt(len(self.lexicon.with_gloss(core)) or 1) for core in shared
            )
            ** 0.5,
            "shared gloss is qualified": sum(
                a.originals[c] != b.originals[c] and "(" in a.originals[c] + b.originals[c] for c in shared
            )
            / (len(shared) or 1),
            "target is qualified": "(" in a.sense.glosses[0],
            "option is qualified": "(" in b.sense.glosses[0],
            "gloss words agree": _dot(mine.words, theirs.words),
            "translations agree": _dot(*translated),
            "target translated as the option's gloss": _dot(translated[0], theirs.words),
            "option translated as the target's gloss": _dot(translated[1], mine.words),
            "target translated as its gloss": _dot(translated[0], mine.words),
            "option translated as its gloss": _dot(translated[1], theirs.words),
            "target is narrower": _narrows(a, b),
            "option is narrower": _narrows(b, a),
            "target's senses": math.log(len(mine.senses)),
            "option's senses": math.log(len(theirs.senses)),
            "listed meanings agree": len(mine.listed & theirs.listed)
            / (len(mine.listed | theirs.listed) or 1),
            "target's listed meaning shared": len(mine.listed & b.weights.keys()) / (len(mine.listed) or 1),
            "option's listed meaning shared": len(theirs.listed & a.weights.keys())
            / (len(theirs.listed) or 1),
            "technical": "field" in a.sense.tags + b.sense.tags,
            "transitivity differs": bool(
                a.sense.voices and b.sense.voices and not a.sense.voices & b.sense.voices
            ),
        }

    def _links(self, target: Entry, other: Entry) -> FeatureRow:
        groups = set(target.groups) & set(other.groups)
        mine, theirs = self.candidates.links(target), self.candidates.links(other)
        features = {
            "same group": bool(groups),
            "same small group": max((1 / len(self.lexicon.in_group(g) or "..") for g in groups), default=0),
            "groups agree": len(groups) / (len({*target.groups, *other.groups}) or 1),
            "different groups": bool(target.groups and other.groups and not groups),
            # The models' vectors for 載る and 応える are mostly those of 乗る and 答える.
            "target's key is another's": self.candidates.borrows_normal_form(target),
            "option's key is another's": self.candidates.borrows_normal_form(other),
            "the wordbook's key": other in self.candidates.confirmed(target),
            "the wordbook's word for it": target in self.candidates.confirmed(other),
            "cross-reference": bool(_reference(target, other)),
            "common synonyms": len(mine & theirs) / math.sqrt((len(mine) + 1) * (len(theirs) + 1)),
            "target's synonyms": math.log1p(len(mine)),
            "option's synonyms": math.log1p(len(theirs)),
        }
        if self.wordnet is not None:
            features["same synset"] = other.normal_form in self.wordnet.synonyms(target.normal_form)
        return features

    def _use(self, target: Entry, other: Entry) -> FeatureRow:
        usage, a, b = self.usage, target.normal_form, other.normal_form
        before, after = usage.frame_distance(a, b)
        refined, raw = self.refined.between(target, other) or 0.0, self.raw.between(target, other)
        joined = usage.count(a, "と", b) + usage.count(b, "と", a)
        spelt, main, nearest = self.topics.between(target, other)
        return {
            "similarity": refined,
            "one topic by spelling": spelt,
            "one topic by main senses": main,
            "one topic by any sense": nearest,
            "raw similarity": 0.7 if raw is None else raw,
            "not learnt from text": raw is None,
            "habits agree": float(usage.habits(a) @ usage.habits(b)),
            "particles before differ": before * (target.pos != "noun" or other.pos != "noun"),
            "particles after differ": after,
            "objects differ": abs(usage.share_before("を", a) - usage.share_before("を", b))
            * ("verb" in (target.pos, other.pos)),
            "rewritten as option": math.log1p(usage.rewrites(a, b)),
            "option rewritten as it": math.log1p(usage.rewrites(b, a)),
            "contrasted": math.log1p(joined),
            "combined": math.log1p(
                sum(usage.count(x, link, y) for x, y in ((a, b), (b, a)) for link in ("", "の"))
            ),
            "target's frequency": math.log(usage.total(a) + 10),
            "option's frequency": math.log(usage.total(b) + 10),
        }

    def in_sentence(self, target: Entry, other: Entry, sentence: Sentence) -> FeatureRow:
        """Whether the sentence uses the sense that the two share, and the option keeps such company."""
        return self._fit(target, other, sentence) | self.translation(target, other, sentence)

    def _fit(self, target: Entry, other: Entry, sentence: Sentence) -> FeatureRow:
        usage, slot = self.usage, sentence.slot
        ties = sentence.companies(usage)
        seen = [
            [sum(company.count(entry.normal_form) for company in tie) for tie in ties]
            for entry in (target, other)
        ]
        ratio = (usage.total(other.normal_form) + 10) / (usage.total(target.normal_form) + 10)
        largest = [found for tie in ties if (found := max(tie, key=lambda company: company.total)).total]
        likeness = [
            sum(c.likeness(entry.normal_form) for c in largest) / (len(largest) or 1)
            for entry in (target, other)
        ]
        shares = [particle_share(entry, sentence, usage) + 0.02 for entry in (target, other)]
        return {
            "option seen here": math.log1p(sum(seen[1])),
            "option seen at all": any(seen[1]),
            "target seen here": math.log1p(sum(seen[0])),
            "option missing here": sum(math.log1p(t * ratio) for t, o in zip(*seen, strict=True) if not o),
            "option as usual here": sum(
                math.log((o + 0.5) / (t * ratio + 0.5)) for t, o in zip(*seen, strict=True)
            ),
            "option suits the company": likeness[1],
            "option suits it less": min(likeness[1] - likeness[0], 0),
            "no company": not largest,
            "option takes the particle": min(math.log(shares[1] / shares[0]), 0),
            "length": math.log(len(sentence.text)),
            "verb slot": slot.pos == "verb",
            "adverbial slot": slot.form == "adverbial",
            "before の": slot.pos == "noun" and sentence.particle_after == "の",
            "before に": slot.pos == "noun" and sentence.particle_after in ("に", "で"),
            "negated adverb": slot.pos == "adverb" and sentence.is_negative,
            "before いる": slot.form == "te" and sentence.particle_after == "居る",
        }

    def translation(self, target: Entry, other: Entry, sentence: Sentence) -> FeatureRow:
        if not sentence.translation:
            return {}
        mine, theirs, english = self._meaning(target), self._meaning(other), sentence.english
        my_cores, their_cores = ({core for core in m.cores if f" {core} " in english} for m in (mine, theirs))
        used = next(
            (sense for sense in mine.senses if not my_cores.isdisjoint(sense.weights)), mine.senses[0]
        )
        words = set(english.split()) - glosses.FUNCTION_WORDS
        return {
            "translated by a shared gloss": bool(my_cores & their_cores),
            "translated by another gloss": bool(my_cores - their_cores),
            "translated by the option's gloss": bool(their_cores),
            "translated by the option's main sense": theirs.senses[0].covered_by(their_cores) ** 0.5,
            "translated by the option's first gloss": theirs.senses[0].first in their_cores,
            "translated freely": not my_cores,
            "translated by a later sense": used is not mine.senses[0],
            "sense in use agrees": max(used.overlap(s) / (1 + 0.25 * j) for j, s in enumerate(theirs.senses)),
            "option's usual translation": sum(
                self.usage.translations(other.normal_form).get(w, 0) for w in words
            ),
            "target's usual translation": sum(
                self.usage.translations(target.normal_form).get(w, 0) for w in words
            ),
            "option's words in translation": max((theirs.words.get(word, 0) for word in words), default=0),
        }

    def shown(self, target: Entry, other: Entry, sentence: Sentence | None = None) -> tuple[Evidence, ...]:
        """The evidence that a teacher can check."""
        found = [Evidence("wordbook")] if other in self.candidates.confirmed(target) else []
        i, j, _ = self.best_senses(target, other)
        a, b = self._meaning(target).senses[i], self._meaning(other).senses[j]
        if shared := [core for core in a.weights if core in b.weights]:
            found.append(Evidence("gloss", "; ".join(b.originals[core] for core in shared)))
        if sentence and (used := [core for core in shared if f" {core} " in sentence.english]):
            found.append(Evidence("translation", b.originals[used[0]]))
        if groups := sorted(set(target.groups) & set(other.groups)):
            members = self.lexicon.numbered(self.lexicon.in_group(groups[0])[:6])
            found.append(Evidence("sudachi", "、".join(entry.spelling for entry in members)))
        if word := _reference(target, other):
            found.append(Evidence("cross-reference", word))
        if are_antonyms(target, other) or (
            self.wordnet is not None and other.normal_form in self.wordnet.antonyms(target.normal_form)
        ):
            found.append(Evidence("antonym"))
        elif self.wordnet is not None and other.normal_form in self.wordnet.synonyms(target.normal_form):
            found.append(Evidence("wordnet"))
        elif self.wordnet is not None and other.normal_form in self.wordnet.siblings(target.normal_form):
            found.append(Evidence("sibling"))
        return tuple(found)


def particle_share(entry: Entry, sentence: Sentence, usage: Usage) -> float:
    """How often the word takes the particle that the sentence gives it."""
    if sentence.slot.pos == "noun":
        return (
            usage.share_after(entry.normal_form, sentence.particle_after.replace("です", "だ"))
            if sentence.particle_after in (*LINKS, "です")
            else 1.0
        )
    particles = [particle for _, particle in sentence.arguments if particle in ("を", "に", "と", "から")]
    if sentence.slot.pos == "verb" and sentence.slot.form == "passive":
        return usage.share_before("を", entry.normal_form)
    if sentence.slot.pos == "verb" and particles:
        return usage.share_before("を" if "を" in particles else particles[0], entry.normal_form)
    if sentence.slot.pos == "verb":
        return 1 - usage.share_before("を", entry.normal_form)
    return 1.0


def _kinds(target: Entry, other: Entry) -> FeatureRow:
    mine, theirs = target.forms[0], other.forms[0]
    loans = [script_of(entry.spelling) == "katakana" for entry in (target, other)]
    return {
        "kanji shared": bool(kanji_in(mine) & kanji_in(theirs)),
        "same first kanji": mine[0] == theirs[0] and bool(kanji_in(mine[0])),
        "same last kanji": mine[-1] == theirs[-1] and bool(kanji_in(mine[-1])),
        "target is a loanword": loans[0],
        "option is a loanword": loans[1],
        "both are loanwords": all(loans),
        "one is native": (script_of(mine) == "kanji") != (script_of(theirs) == "kanji") and not any(loans),
        "target is one character": len(target.spelling) == 1,
        "option is one character": len(other.spelling) == 1,
        "verb": target.pos == "verb",
        "adjective": target.pos == "adjective",
        "adverb": target.pos == "adverb",
        "parts of speech differ": target.pos != other.pos,
        "one takes する": target.pos == other.pos and ("vs" in target.tags) != ("vs" in other.tags),
        "both take する": "vs" in target.tags and "vs" in other.tags,
        "target's grade": grade_of(target),
        "option's grade": grade_of(other),
        "option is unlisted": not other.level,
    }


def _dot(a: dict[str, float], b: dict[str, float]) -> float:
    return sum(weight * b[word] for word, weight in a.items() if word in b)


def _narrows(a: Glossed, b: Glossed) -> bool:
    """`speed per hour` narrows `speed`."""
    return a.first not in b.weights and any(f" {core} " in f" {a.first} " for core in b.weights)


def _reference(a: Entry, b: Entry) -> str:
    pairs = ((a, b), (b, a))
    return next(
        (word for x, y in pairs for sense in x.senses for word in sense.see_also if word in y.forms), ""
    )
