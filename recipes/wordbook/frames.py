"""Works out how each synonym entry is printed at its own level: python -m recipes.wordbook.frames"""

from lexicon import wordbook
from lexicon.dictionary.store import Lexicon
from lexicon.dictionary.words import LEVELS
from quizgen.maker.sentences.frames import FILE, Frame
from recipes.starter_maker import starter_maker


def frames(lexicon: Lexicon) -> list[Frame]:
    return [Frame(sense, LEVELS.index(sense.level), lexicon) for sense in wordbook.read() if sense.same]


if __name__ == "__main__":
    FILE.write({frame.name: frame.row() for frame in frames(starter_maker().lexicon)})
