"""What a whole bank's exports and the longest word list cost a web process: python -m benchmarks.bulk

Each is the first request of a new server. The bank has every level and kind.
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks import serving
from benchmarks.teacher import Teacher

QUESTIONS, WORDS = 5000, 10_000
FORMATS = ("csv", "moodle", "gift", "qti", "anki", "kahoot", "quizlet", "print", "answers", "key", "docx")
FILL = f"""
import random
from quizgen.items.kinds import KINDS
from quizgen.maker.order import Order
from quizgen.questions import making
kinds = tuple(kind for kind in KINDS if kind != "term")
maker, items, seed = making.maker_behind(None), [], 0
while len(items) < {QUESTIONS}:
    items += maker.make(Order(140, seed, f"N{{seed % 5 + 1}}", kinds=kinds)).items
    seed += 1
Question.objects.add(User.objects.get(), items[:{QUESTIONS}], status="approved")
print(*(entry.spelling for entry in random.Random(0).sample(making.lexicon().entries, {WORDS})), sep="\\n")
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", type=Path, help="a checkout to measure instead, with its own .venv")
    release = parser.parse_args().release
    with (
        tempfile.TemporaryDirectory() as folder,
        serving.app_of(release, Path(folder) / "data", QUIZGEN_WEB_PROCESSES="1") as app,
    ):
        app.run("setup")
        teacher = Teacher(app)
        words = {"source": "words", "words": app.python(FILL)}
        cases = [(name, f"/questions/bank/export/?format={name}", {}) for name in FORMATS]
        for name, path, fields in [*cases, ("word list", "/questions/make/", words)]:
            app.serve("--no-worker")
            took = teacher.open(path, None, **fields)[1]
            print(f"{name}: {took.cpu:.1f} CPU s. {serving.memory(app)}", flush=True)
            app.process.terminate()
            app.process.wait()


if __name__ == "__main__":
    main()
