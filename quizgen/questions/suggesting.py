"""A start for a teacher who writes the question that a word did not get."""

from itertools import islice

from lexicon.dictionary.words import Entry, Sense
from lexicon.lookup import Written
from quizgen.items import kinds
from quizgen.items.item import Item, Option, Stem
from quizgen.maker.maker import Maker
from quizgen.maker.order import Asked, Order
from quizgen.maker.words import neighbours
from quizgen.questions.wordlists import cells, choices
from quizgen.questions.wordlists.lines import Line

MAX_LENGTH = 100


def draft(text: str, maker: Maker) -> Item:
    """A question of whatever kind can be made, or else the word with its neighbours and no answer."""
    text = text[:MAX_LENGTH]
    word = next(iter(cells.words([text], maker.lexicon)), Written(text))
    [read] = choices.of([Line("", text, word)], maker.lexicon)
    entry = read.found.best or read.as_written or Entry(0, word.word, "", (), (Sense(("n",), ("",)),), 0)
    made = maker.make(Order(words=[Asked(text, entry)], kinds=tuple(kinds.KINDS))).items
    if made:
        return made[0]
    near = neighbours.of(maker.features)
    rows = near.by_class[entry.word_class or "noun"]
    others = (other.sense for other, _ in islice(near.nearest(entry, rows), 3))
    options = (Option(""), *(Option(sense.spelling, meaning=sense.meaning) for sense in others))
    return Item(word.word, "word", Stem("", word.word, ""), options, 0)
