"""Works out how each synonym entry is printed at its own level: python -m recipes.wordbook.frames"""

import json
from collections.abc import Iterator

from lexicon import wordbook
from lexicon.dictionary.store import Lexicon
from lexicon.dictionary.words import LEVELS
from quizgen.maker.sentences import frames
from quizgen.maker.sentences.frames import Frame
from recipes.starter_maker import starter_maker


def lines(lexicon: Lexicon) -> Iterator[str]:
    for sense in wordbook.read():
        if sense.same:
            frame = Frame(sense, LEVELS.index(sense.level), lexicon)
            yield f"{frame.name}\t{json.dumps(frame.row(), ensure_ascii=False, separators=(',', ':'))}\n"


if __name__ == "__main__":
    frames.FILE.write_bytes("".join(lines(starter_maker().lexicon)).encode())
