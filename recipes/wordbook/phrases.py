"""Lists the options that have no meaning yet, and stores a model's glosses. `phrases.md` instructs it.

python -m recipes.wordbook.phrases sheets|save FOLDER
"""

import sys
from pathlib import Path

from lexicon import ruby, wordbook
from quizgen.maker.sentences.frames import underlines_more
from quizgen.maker.words.glossing import explained
from recipes.starter_maker import starter_maker
from recipes.wordbook import sheets

SHEET = 1000


def options() -> set[str]:
    """A key needs none where it means just what its word does."""
    return {
        ruby.plain(one)
        for sense in wordbook.read()
        for one in sense.other + sense.misfits + (sense.same if sense.same and underlines_more(sense) else ())
    }


def unexplained() -> list[str]:
    features = starter_maker().features
    return sorted(one for one in options() if not explained(one, "", features).meaning)


def save(folder: Path) -> None:
    replies = (one for sheet in sorted(folder.glob("p??.txt")) for one in sheets.replies(sheet))
    known = wordbook.PHRASES.read()
    known |= {phrase: reply[0] for _, phrase, reply in replies if reply and reply[0]}
    wordbook.PHRASES.write({phrase: known[phrase] for phrase in options() & known.keys()})


if __name__ == "__main__":
    step, path = sys.argv[1], Path(sys.argv[2])
    save(path) if step == "save" else sheets.write(path, "p", [(one, "") for one in unexplained()], SHEET)
