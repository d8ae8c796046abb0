"""The topics that a teacher can choose, and the words that each gives them."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import lru_cache

from embeddings.concepts import topics
from embeddings.concepts.dictionary import ConceptDictionary, follow
from embeddings.concepts.topics import Topic
from lexicon.dictionary.words import Entry
from lexicon.lookup import Written, look_up
from quizgen.maker.maker import Maker
from quizgen.maker.order import Asked, Order
from quizgen.maker.words import belonging

# Before a word that is a topic by itself, since the dictionary has no concept for it, or only a thin one.
OWN = "="
MAX_FOUND, MAX_BROWSED = 5, 20


@dataclass(frozen=True)
class Topics:
    dictionary: ConceptDictionary
    maker: Maker
    order: Order  # says the class's level and the kinds
    unwanted: Collection[str]
    searched: str = ""

    def asked(self, topic: str) -> list[Asked]:
        candidates = self.maker.features.candidates
        # An unlisted word's grade is only a guess, and is higher than a teacher's would be.
        return [
            Asked(entry.reading, entry, written_sense=1 if own else None, is_named=False)
            for entry in self._words(topic)
            for own in [candidates.wordbook.senses(entry.id)]
            if self.order.reaches(candidates.grade(entry) - (not own))
            and not any(form in self.unwanted for form in entry.forms)
        ]

    def _words(self, topic: str) -> dict[Entry, float]:
        return _words(self.dictionary, self.maker, topic, self._name(topic))

    def describe(self, topic: str) -> Topic:
        """Its size is the number of questions that it gives. A meaning can be asked of any word."""
        words, name = self.asked(topic), self._name(topic)
        is_sure = "meaning" in self.order.kinds
        size = len(words if is_sure else self.maker.make(replace(self.order, words=words)).items)
        if topic.startswith(OWN):
            return Topic(topic, topic.removeprefix(OWN), size, False, "")
        found = replace(
            topics.describe(self.dictionary, topic, self.maker.features.chosen.vectors), size=size
        )
        others = [word for word in found.label.split("・") if word != self.searched][:2]
        return (
            replace(found, label="・".join([self.searched, *others]))
            if name and self._is_named(topic)
            else found
        )

    def search(self) -> list[Topic]:
        """The concept that best fits its name comes first. Those that give much the same words are one."""
        found = [topic.id for topic in topics.search(self.dictionary, self.searched)]
        if (name := self._entry(self.searched)) and (
            not any(map(self._is_named, found))
            or belonging.gathering(name, self.dictionary, self.maker.features)
        ):
            found.insert(0, OWN + self.searched)

        def weight(topic: str) -> tuple[bool, bool, float]:
            return topic.startswith(OWN), self._is_named(topic), sum(list(self._words(topic).values())[:20])

        kept: list[str] = []
        for topic in sorted(found, key=weight, reverse=True):
            own = self._words(topic).keys()
            if all(2 * len(own & self._words(other).keys()) < len(own) for other in kept):
                kept.append(topic)
        return [topic for topic in map(self.describe, kept[:MAX_FOUND]) if topic.size]

    def browse(self, parent: str) -> list[Topic]:
        found = (self.describe(one.id) for one in topics.browse(self.dictionary, parent, limit=MAX_BROWSED))
        return [topic for topic in found if topic.size or topic.has_children]

    def _entry(self, text: str) -> Entry | None:
        return look_up(Written(text), self.maker.lexicon).best

    def _is_named(self, topic: str) -> bool:
        """Whether it is a sense of the word that was searched for."""
        entry = self._entry(self.searched)
        return topic.startswith(OWN) or bool(entry and topic in self.dictionary.synsets(entry.normal_form))

    def _name(self, topic: str) -> Entry | None:
        if not self._is_named(topic):
            return None
        return self._entry(topic.removeprefix(OWN) if topic.startswith(OWN) else self.searched)


@lru_cache(maxsize=256)
def _words(dictionary: ConceptDictionary, maker: Maker, topic: str, name: Entry | None) -> dict[Entry, float]:
    features = maker.features
    if name and topic.startswith(OWN):
        gathering = belonging.gathering(name, dictionary, features)
        topic, name = (gathering, None) if gathering else (_stand_in(dictionary, maker, name), name)
    below = dictionary.descendants(topic) | {topic}
    filed = {
        word: len(dictionary.synsets(word) & below) / len(dictionary.synsets(word))
        for word in follow(dictionary.words_of, below)
    }
    siblings = follow(dictionary.children_of, dictionary.parents_of.get(topic, ()))
    beside = follow(dictionary.words_of, siblings.union(*map(dictionary.descendants, siblings)))
    vector = topics.concept_vector(dictionary, topic, features.chosen.vectors)
    return belonging.words(belonging.Topic(name, vector, filed, beside), features)


def _stand_in(dictionary: ConceptDictionary, maker: Maker, name: Entry) -> str:
    """The largest concept of a word that is glossed as the name is: 車両 for 乗り物."""
    first = name.senses[0].glosses[0]
    alike = (e for e in maker.features.candidates.linked(name) if first in e.senses[0].glosses)
    concepts = sorted(follow(dictionary.concepts_of, (entry.normal_form for entry in alike)))
    return max(concepts, key=lambda concept: len(dictionary.descendants(concept)), default="")
