"""Which of the dictionary's words each line of a list means."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from lexicon.dictionary.store import Lexicon
from lexicon.dictionary.words import Entry
from lexicon.lookup import Found, look_up, sense_in
from lexicon.script import kanji_in
from quizgen.maker.order import Asked, Example, LeftOut, Reason
from quizgen.questions.wordlists import unlisted
from quizgen.questions.wordlists.lines import Line


class Pick(NamedTuple):
    entry: int
    written: int | None = None  # the number of a sense of the wordbook
    sense: int | None = None  # or else the place of one of JMdict's


@dataclass(frozen=True)
class ReadLine:
    line: Line
    found: Found
    lexicon: Lexicon

    @property
    def entry(self) -> Entry | None:
        """What the line is taken for, unless the teacher picks another."""
        return None if self.line.skipped else self.found.sure

    @cached_property
    def as_written(self) -> Entry | None:
        """What can be asked of a line that has no entry."""
        return None if self.line.skipped or self.entry else unlisted.entry(self.line.word, self.found)

    @property
    def reason(self) -> Reason:
        """Why there is no entry."""
        if self.line.skipped:
            return self.line.skipped
        if self.found.likely:
            return "ambiguous"
        return "reading" if self.found.possible and not self.found.guessed else "unknown"

    def sense(self, entry: Entry) -> int | None:
        return sense_in(entry, self.line.word.context, self.lexicon)

    def name(self, entry: Entry) -> str:
        """With its kanji, since かける could be any of several words."""
        written = self.line.word.word
        spelling = written if written in entry.forms and kanji_in(written) else entry.spelling
        if kanji_in(spelling):
            return f"{spelling}（{entry.reading}）"
        return f"{spelling}（{entry.forms[0]}）" if kanji_in(entry.forms[0]) else spelling


def of(lines: Iterable[Line], lexicon: Lexicon) -> list[ReadLine]:
    return [ReadLine(line, look_up(line.word, lexicon), lexicon) for line in lines]


def settle(
    choices: Collection[ReadLine], picks: Mapping[int, Pick], examples: bool = True
) -> tuple[list[Asked], list[LeftOut]]:
    """`picks` are by a line's place in the list. Entry 0 leaves out a line that would otherwise be asked."""
    asked, left_out = [], []
    for place, choice in enumerate(choices):
        word, entry, pick = choice.line.word, choice.entry, picks.get(place)
        if pick:
            entry = next((entry for entry in choice.found.possible if entry.id == pick.entry), None)
        own = (Example(word.example),) if examples and word.example else ()
        if entry:
            sense = pick.sense if pick and pick.sense in range(len(entry.senses)) else choice.sense(entry)
            asked.append(Asked(str(word), entry, sense, word.meaning, own, pick.written if pick else None))
        elif choice.entry or (pick and choice.as_written):
            left_out.append(LeftOut(str(word), "declined"))
        elif choice.reason != "header":
            offered = () if choice.line.skipped else choice.found.likely or choice.found.possible
            doubt = LeftOut(str(word), choice.reason, " / ".join(map(choice.name, offered)))
            if choice.as_written:
                asked.append(Asked(str(word), choice.as_written, None, word.meaning, own, doubt=doubt))
            else:
                left_out.append(doubt)
    return asked, left_out


def named_level(lines: Sequence[Line]) -> str:
    """That which the list's title gives its class."""
    title = unicodedata.normalize(
        "NFKC", " ".join(line.text for line in lines[:3] if line.skipped == "title")
    )
    levels = set(re.findall(r"(?<![A-Z])N[1-5](?!\d)", title.upper()))
    return levels.pop() if len(levels) == 1 else ""
