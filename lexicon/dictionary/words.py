"""A dictionary word and its senses."""

from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

LEVELS = ("N5", "N4", "N3", "N2", "N1")
POS_BY_TAG = {
    **dict.fromkeys(("n", "vs", "adj-no"), "noun"),
    **dict.fromkeys(("v1", "v5", "v5k-s", "vs-i", "v-special"), "verb"),
    **dict.fromkeys(("adj-i", "adj-ix", "adj-na"), "adjective"),
    **dict.fromkeys(("adv", "adv-to"), "adverb"),
}


class Sense(NamedTuple):
    # JMdict's short codes: parts of speech (n, vs, adj-na, vt …) and usage (uk, hon, arch …).
    tags: tuple[str, ...]
    glosses: tuple[str, ...]
    note: str = ""
    see_also: tuple[str, ...] = ()
    antonyms: tuple[str, ...] = ()

    @property
    def voices(self) -> set[str]:
        """Transitive (`vt`), intransitive (`vi`), both, or neither where JMdict does not say."""
        return {"vt", "vi"}.intersection(self.tags)

    @property
    def subjects(self) -> set[str]:
        """Those in which it is a technical term, such as computing."""
        return {tag.removeprefix("field:") for tag in self.tags if tag.startswith("field:")}


@cache
def _shared(*tags: str) -> tuple[str, ...]:
    """Few combinations occur, so each is kept once."""
    return tags


@dataclass(eq=False, slots=True, weakref_slot=True)
class Entry:
    id: int  # JMdict's sequence number
    spelling: str  # the usual one
    reading: str
    forms: tuple[str, ...]  # every spelling and reading
    senses: tuple[Sense, ...]
    # 0 for a word on none of JMdict's frequency lists, up to 3 for one on its basic and newspaper lists.
    commonness: int
    pos: str = ""  # noun, verb, adjective, adverb, or empty for any other kind of word
    normal_form: str = ""  # Sudachi's normalised form, by which models know the word; empty for a phrase
    groups: tuple[int, ...] = ()  # Sudachi's synonym groups
    level: str = ""
    listed_meanings: tuple[str, ...] = ()  # as the JLPT list has them, which points to the sense to learn

    def row(self) -> list[Any]:
        senses = list(map(list, self.senses))
        return [senses if name == "senses" else getattr(self, name) for name in Entry.__match_args__]

    @classmethod
    def from_row(cls, row: list[Any]) -> "Entry":
        """The inverse of `row`, once JSON has made lists of the tuples."""
        number, spelling, reading, forms, senses, commonness, pos, normal_form, groups, level, meanings = row
        own = [
            Sense._make((_shared(*tags), tuple(glosses), note, tuple(see_also), tuple(antonyms)))
            for tags, glosses, note, see_also, antonyms in senses
        ]
        return cls(
            number,
            spelling,
            reading,
            tuple(forms),
            tuple(own),
            commonness,
            pos,
            normal_form,
            tuple(groups),
            level,
            tuple(meanings),
        )

    @property
    def tags(self) -> tuple[str, ...]:
        return self.senses[0].tags

    @property
    def word_class(self) -> str:
        """`pos`, or for a rare word or an idiom, what JMdict says that it inflects as."""
        return self.pos or next((POS_BY_TAG[tag] for tag in self.tags if tag in POS_BY_TAG), "")

    @property
    def is_content_word(self) -> bool:
        """A noun, verb, adjective or adverb that is listed or common enough to be in a question."""
        return bool(self.pos and (self.level or self.commonness > 1))

    @property
    def grade(self) -> int:
        """0 for N5 to 4 for N1, and 5 for a word on no list."""
        return LEVELS.index(self.level) if self.level else len(LEVELS)

    def sense_number(self, meaning: str) -> int | None:
        """From 1, of the first sense with a gloss among those that `meaning` lists."""
        glosses = set(meaning.split("; "))
        return next(
            (n for n, sense in enumerate(self.senses, 1) if glosses.intersection(sense.glosses)), None
        )

    def __repr__(self) -> str:
        return f"<{self.spelling}>"
