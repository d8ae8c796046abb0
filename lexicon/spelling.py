"""How a textbook of a given level prints a word."""

from lexicon.dictionary.levels import kanji_grades
from lexicon.dictionary.words import Entry
from lexicon.script import kanji_in, script_of

N4, N3, N2, N1 = 1, 2, 3, 4


def is_readable(text: str, grade: int) -> bool:
    """At N5 and N4 only that level's kanji are printed. From N3 on any may be, but N1's only in compounds."""
    if grade > N3 or (grade == N3 and script_of(text) == "kanji"):
        return True
    limit = grade if grade <= N4 else N1 - 1
    return all(kanji_grades().get(kanji, N1) <= limit for kanji in kanji_in(text))


def for_grade(entry: Entry, grade: int) -> str:
    return entry.spelling if is_readable(entry.spelling, grade) else entry.reading
