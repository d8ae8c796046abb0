"""Three queues for the web server's threads, so that a school starting a quiz delays nobody's answer."""

import re
import sys
from typing import Any

from waitress.task import ThreadedTaskDispatcher

from quizgen.classroom.attempts.shortcut import ANSWER_PATH

# Python runs one thread at a time, so a lane's threads are its share of the processor when all are busy.
ANSWER_THREADS = 4
QUIZ_PAGE_THREADS = 1
OTHER_THREADS = 8
QUIZ_PAGES = re.compile("/(q|c|attempts)/|/learn/$")
# A thread back from the network or the database waits this long for a busy one. The default is 5 ms.
SWITCH_SECONDS = 0.0005


class Lanes:
    """Stands where waitress has its one dispatcher."""

    def __init__(self, others: ThreadedTaskDispatcher) -> None:
        sys.setswitchinterval(SWITCH_SECONDS)
        self.answers, self.quiz_pages, self.others = (
            ThreadedTaskDispatcher(),
            ThreadedTaskDispatcher(),
            others,
        )
        self.answers.set_thread_count(ANSWER_THREADS)
        self.quiz_pages.set_thread_count(QUIZ_PAGE_THREADS)

    def add_task(self, channel: Any) -> None:
        # A request that could not be parsed has no path.
        path = getattr(channel.requests[0], "path", "")
        if ANSWER_PATH.fullmatch(path):
            self.answers.add_task(channel)
        else:
            (self.quiz_pages if QUIZ_PAGES.match(path) else self.others).add_task(channel)

    def shutdown(self) -> None:
        for lane in (self.answers, self.quiz_pages, self.others):
            lane.shutdown()
