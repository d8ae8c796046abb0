"""Text to paste into Quizlet's Import: a card on each line, and a tab between its two sides."""

import re

from lexicon import ruby
from quizgen.items import kinds
from quizgen.items.item import Item
from quizgen.questions.arranging import full_width
from quizgen.questions.exports.paper import Paper, credits, glosses


def write(paper: Paper) -> bytes:
    """The format has no place for a note, so the credits are the last card."""
    items = [entry.item for entry in paper.entries]
    cards = [(_front(item), _back(item)) for item in items] + [("出典", " ".join(credits(items)))]
    return "\n".join("\t".join(re.sub(r"[^\S　]+", " ", side) for side in card) for card in cards).encode()


def _front(item: Item) -> str:
    layout = kinds.layout(kinds.concealed(item))
    underlined = f"【{layout.underlined}】" if layout.underlined else ""
    stem = "".join(map(ruby.plain, (layout.before, underlined, layout.after)))
    options = (f"{full_width(number)} {option.text}" for number, option in enumerate(item.options, 1))
    return "　".join([layout.prompt + stem, *options])


def _back(item: Item) -> str:
    answer = f"{full_width(item.answer + 1)} {item.key.text}"
    return "　／　".join(filter(None, [answer, str(glosses(item)[0]), item.explanation]))
