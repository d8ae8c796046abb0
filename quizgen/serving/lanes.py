"""Each kind of request has threads of its own, so that it never queues behind a slower kind."""

import asyncio
import re
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from quizgen.classroom.attempts.shortcut import ANSWER_PATH

T = TypeVar("T")

# A thread back from the network or the database waits this long for a busy one. The default is 5 ms.
SWITCH_SECONDS = 0.002
GIVE_WAY_SECONDS = 0.25


class Lane:
    """Python runs one thread at a time, so a lane's threads are its share of a process that is busy.

    Each thread also keeps a database connection.
    """

    def __init__(self, threads: int, gives_way_to: "Lane | None" = None) -> None:
        self._pool, self._free = ThreadPoolExecutor(threads), asyncio.Semaphore(threads)
        self._first = gives_way_to

    async def run(self, work: Callable[[], T]) -> T:
        async with self._free:
            if self._first and self._first._free.locked():
                with suppress(TimeoutError):
                    async with asyncio.timeout(GIVE_WAY_SECONDS):
                        while self._first._free.locked():
                            await asyncio.sleep(0.005)
            return await asyncio.get_running_loop().run_in_executor(self._pool, work)


class Lanes:
    def __init__(self) -> None:
        sys.setswitchinterval(SWITCH_SECONDS)
        answers = Lane(5)
        self._by_path = [
            (ANSWER_PATH, answers),
            # What a whole school opens at the same instant.
            (re.compile("/(q|c|attempts)/|/learn/$"), Lane(3, gives_way_to=answers)),
            # Teachers' and admins' work, which can take a second.
            (re.compile("/(questions|quizzes|classes|models|corpora)/"), Lane(3)),
            (re.compile(""), Lane(4)),
        ]

    def of(self, path: str) -> Lane:
        return next(lane for paths, lane in self._by_path if paths.match(path))
