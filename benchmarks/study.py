"""How long the next question takes, over HTTP: python -m benchmarks.study

The learner has 3,000 cards and 20,000 earlier answers, and an exam of 40 questions is withheld from them.
"""

import os
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

import requests

from benchmarks.serving import wait_until_idle
from tests.servers import App

BAR_MS = 100
QUESTIONS = 300
FILL = """
from datetime import timedelta
from django.conf import settings
from django.utils import timezone
from quizgen.classroom import publishing
from quizgen.maker.order import Order
from quizgen.questions import making
from quizgen.study import schedule, sources
from quizgen.study.models import columns
from tests.classroom.helpers import client_of
teacher, learner = (User.objects.create(username=role, role=role) for role in ("teacher", "learner"))
classroom = Classroom.objects.create(teacher=teacher, name="2B")
classroom.learners.add(learner)
items = making.maker_behind(None).make(Order(40, level="N2", kinds=("reading", "cloze", "synonym"))).items
exam = Quiz(teacher=teacher, classroom=classroom, title="Exam", mode="exam")
assert not publishing.publish(exam, Question.objects.add(teacher, items, status="approved"))
now = timezone.now()
met = [w for level in ("N3", "N2") for w in sources.of_level(making.lexicon(), level)][:3000]
Card.objects.bulk_create(
    Card(learner=learner, memory=schedule.fresh(), due_at=now + timedelta(n % 20), reviews=1, **columns(w))
    for n, w in enumerate(met)
)
Turn.objects.bulk_create(
    Turn(learner=learner, day=(now - timedelta(days=200 - n // 101)).date(), **columns(met[n % 3000]))
    for n in range(20_000)
)
Plan.objects.create(learner=learner, level="N2", goal=80, going_on=timezone.localdate())
print(client_of(learner).cookies[settings.SESSION_COOKIE_NAME].value, settings.SESSION_COOKIE_NAME)
"""


def main() -> None:
    times: dict[str, list[float]] = {
        "next question": [],
        "feedback": [],
        "placement": [],
        "progress page": [],
    }
    with (
        tempfile.TemporaryDirectory() as folder,
        App(Path(folder) / "data") as app,
        requests.Session() as session,
    ):
        key, cookie = app.serve().python(FILL).split()
        wait_until_idle(app)
        session.trust_env = False
        session.cookies[cookie] = key
        session.get(app.url + "/learn/study/")
        session.headers.update({"HX-Request": "true", "X-CSRFToken": session.cookies["csrftoken"]})

        def timed(name: str, path: str, answering: str = "") -> str:
            turn = re.search(r'name="turn" value="(\d+)"', answering) if answering else None
            data, began = turn and {"turn": turn[1], "pick": 0}, time.perf_counter()
            response = session.request("post" if answering else "get", app.url + path, data=data)
            times[name].append(1000 * (time.perf_counter() - began))
            response.raise_for_status()
            return response.text

        for _ in range(QUESTIONS):
            assert "verdict" in timed("feedback", "/learn/review/", timed("next question", "/learn/review/"))
        page = session.post(app.url + "/learn/study/placement/").text
        while 'name="turn"' in page:
            page = timed("placement", "/learn/study/placement/question/", page)
        for _ in range(10):
            timed("progress page", "/learn/study/")
    for name, taken in times.items():
        high = statistics.quantiles(taken, n=100, method="inclusive")[98]
        print(f"{name}: median {statistics.median(taken):.0f}, 99% {high:.0f}, slowest {max(taken):.0f} ms")
    print(f"load average {os.getloadavg()[0]:.1f}")
    sys.exit(0 if max(times["next question"]) < BAR_MS else "The bar was missed.")


if __name__ == "__main__":
    main()
