"""How long the results of 40 learners and 20 questions take to open: python -m benchmarks.results_page"""

import os
import statistics
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

from benchmarks.serving import cpu_seconds, wait_until_idle
from tests.servers import App

BAR_MS = 500
VISITS = 20
FILL = """
import random
from django.conf import settings
from django.urls import reverse
from tests.classroom.helpers import client_of, publish, sat
teacher = User.objects.create(username="teacher", role="teacher")
quiz = publish(teacher, 20, classroom=Classroom.objects.create(teacher=teacher, name="2B"))
rng = random.Random(1)
for number in range(40):
    ability = rng.uniform(0.3, 0.95)
    choices = [key % 4 if rng.random() < ability else rng.randrange(4) for key in range(20)]
    sat(quiz, f"Learner {number}", choices)
session = client_of(teacher).cookies[settings.SESSION_COOKIE_NAME]
print(reverse("classroom:results", args=[quiz.pk]), f"{session.key}={session.value}")
"""


def measure(fill: str) -> None:
    """`fill` prints the page's path and the teacher's cookie."""
    with tempfile.TemporaryDirectory() as folder, App(Path(folder) / "data") as app:
        path, cookie = app.serve().python(fill).split()
        wait_until_idle(app)
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        opener.addheaders = [("Cookie", cookie)]
        times, cpu = [], cpu_seconds(app)
        for _ in range(VISITS):
            began = time.perf_counter()
            assert b"Learner 39" in opener.open(app.url + path).read()
            times.append(1000 * (time.perf_counter() - began))
        cpu = 1000 * (cpu_seconds(app) - cpu) / VISITS
    print(f"first {times[0]:.0f} ms, median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")
    print(f"{cpu:.0f} ms of CPU a visit, load average {os.getloadavg()[0]:.1f}")
    sys.exit(0 if max(times) < BAR_MS else "The bar was missed.")


if __name__ == "__main__":
    measure(FILL)
