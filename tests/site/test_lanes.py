import sys
import threading
from types import SimpleNamespace

import pytest
from waitress.task import ThreadedTaskDispatcher

from quizgen.serving.lanes import Lanes


@pytest.fixture
def lanes():
    interval, others = sys.getswitchinterval(), ThreadedTaskDispatcher()
    others.set_thread_count(1)
    lanes = Lanes(others)
    yield lanes
    lanes.shutdown()
    sys.setswitchinterval(interval)


def test_a_queue_of_learners_pages_holds_up_neither_answers_nor_teachers(lanes):
    def request(work, **parsed):
        lanes.add_task(SimpleNamespace(requests=[SimpleNamespace(**parsed)], service=work, cancel=work))

    rush_is_over, served = threading.Event(), threading.Semaphore(0)
    for _ in range(50):
        request(rush_is_over.wait, path="/q/abc/")
    request(served.release, path="/attempts/7/answer/")
    request(served.release, path="/quizzes/")
    request(served.release)
    done = [served.acquire(timeout=30) for _ in range(3)]
    rush_is_over.set()
    assert all(done)
