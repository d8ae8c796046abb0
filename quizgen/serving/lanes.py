"""Each kind of request has threads of its own, so that it never queues behind a slower kind."""

import re
import sys
from concurrent.futures import ThreadPoolExecutor

from quizgen.classroom.attempts.shortcut import ANSWER_PATH

# Python runs one thread at a time, so a lane's threads are its share of the process when all are busy.
# Each thread also keeps a database connection. The first pattern that fits wins.
THREADS = [
    (ANSWER_PATH, 6),
    # What a whole school opens at the same instant.
    (re.compile("/(q|c|attempts)/|/learn/$"), 1),
    # Teachers' and admins' work, which can take a second.
    (re.compile("/(questions|quizzes|classes|models|corpora)/"), 4),
    (re.compile(""), 4),
]
# A thread back from the network or the database waits this long for a busy one. The default is 5 ms.
SWITCH_SECONDS = 0.0005


class Lanes:
    def __init__(self) -> None:
        sys.setswitchinterval(SWITCH_SECONDS)
        self._lanes = [(paths, ThreadPoolExecutor(threads)) for paths, threads in THREADS]

    def of(self, path: str) -> ThreadPoolExecutor:
        return next(lane for paths, lane in self._lanes if paths.match(path))
