"""Which of the dictionary's words each line of a list means."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from lexicon.dictionary.store import Lexicon
from lexicon.dictionary.words import Entry
from lexicon.lookup import Found, look_up, sense_in
from lexicon.script import kanji_in
from quizgen.maker.order import Asked, LeftOut, Reason
from quizgen.questions.wordlists.lines import Line


@dataclass(frozen=True)
class ReadLine:
    line: Line
    found: Found
    lexicon: Lexicon

    @property
    def entry(self) -> Entry | None:
        """What the line is taken for, unless the teacher picks another."""
        return None if self.line.skipped else self.found.sure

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


def settle(choices: Collection[ReadLine], picks: Mapping[int, int]) -> tuple[list[Asked], list[LeftOut]]:
    """`picks` gives a line's place in the list the id of the teacher's entry, or 0 to leave it out."""
    asked, left_out = [], []
    for place, choice in enumerate(choices):
        text, entry = str(choice.line.word), choice.entry
        if place in picks:
            entry = next((entry for entry in choice.found.possible if entry.id == picks[place]), None)
        if entry:
            asked.append(Asked(text, entry, choice.sense(entry), choice.line.word.meaning))
        elif choice.entry:
            left_out.append(LeftOut(text, "declined"))
        elif choice.reason != "header":
            offered = () if choice.line.skipped else choice.found.likely or choice.found.possible
            left_out.append(LeftOut(text, choice.reason, " / ".join(map(choice.name, offered))))
    return asked, left_out
