"""How long the next question takes, over HTTP: python -m benchmarks.study

The learner has 3,000 cards and 20,000 earlier answers, and an exam of 40 questions is withheld from them.
The field is made up: 3,000 of the wordbook's words, with its sentences.
"""

import os
import re
import signal
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import requests

from benchmarks import serving
from tests.servers import App

BAR_MS = 100
QUESTIONS = 300
STUDY = "/learn/review/"
FILL = """
import re
from datetime import timedelta
from django.conf import settings
from django.utils import timezone
from embeddings import starter
from embeddings.field import record
from lexicon import ruby, wordbook
from quizgen.classroom import publishing
from quizgen.maker.order import Order
from quizgen.questions import making
from quizgen.questions.wordlists import lines
from quizgen.study import lists, schedule, sources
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
study_list = StudyList.objects.create(classroom=classroom, title="List")
listed = "\\n".join(w.text for w in sources.of_level(making.lexicon(), "N1")[:100]).encode()
lists.save(study_list, *lists.read(lines.read(listed, "list", making.lexicon()), making.maker_behind(None)))
own = [wordbook.load().senses(n)[0] for n in wordbook.load().by_id.levels["N1"][:3000]]
forms = [(making.lexicon().entry(sense.id).normal_form, sense) for sense in own]
marked = {form: [ruby.plain(text) for text in (s.sentence, s.cloze) if text] for form, s in forms if form}
examples = {
    form: [record.Sentence(re.sub("[【】]", "", t), "記事", t.index("【"), t.index("】") - 1) for t in texts]
    for form, texts in marked.items()
}
marking = [record.Word(form, one.spelling, one.id, 0.5, 9, 9) for form, one in forms if form]
model = VectorModel.objects.create(name="field", origin="trained", folder_name="f", words=1, dimensions=1)
starter.vectors().save(model.folder)
record.Field(marking, [], examples, []).save(model.folder)
print(client_of(learner).cookies[settings.SESSION_COOKIE_NAME].value, settings.SESSION_COOKIE_NAME)
print(f"list-{study_list.pk} field-{model.pk}")
"""
NEW_WORD_NEXT = "Card.objects.update(due_at='2100-01-01T00:00Z'); Turn.objects.filter(day=None).delete()"


class Learner(requests.Session):
    def __init__(self, app: App, key: str, cookie: str) -> None:
        super().__init__()
        self.app, self.trust_env = app, False
        self.times: dict[str, list[float]] = defaultdict(list)
        self.cookies[cookie] = key
        self.get(app.url + "/learn/study/plan/")
        self.headers.update({"HX-Request": "true", "X-CSRFToken": self.cookies["csrftoken"]})

    def timed(self, name: str, path: str, **data: object) -> str:
        began = time.perf_counter()
        response = self.request("post" if data else "get", self.app.url + path, data=data)
        self.times[name].append(1000 * (time.perf_counter() - began))
        response.raise_for_status()
        return response.text

    def answer(self, name: str, path: str, page: str) -> str:
        return self.timed(name, path, turn=re.findall(r'name="turn" value="(\d+)"', page)[0], pick=0)

    def study(self, name: str, questions: int) -> None:
        for _ in range(questions):
            assert "verdict" in self.answer("feedback", STUDY, self.timed(name, STUDY))

    def restart(self) -> None:
        self.app.process.send_signal(signal.SIGINT)
        self.app.process.wait()
        serving.wait_until_idle(self.app.serve())


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        App(Path(folder) / "data", QUIZGEN_CACHE_DIR="", QUIZGEN_WEB_PROCESSES=1) as app,
    ):
        key, cookie, *plans = app.serve().python(FILL).split()
        learner = Learner(app, key, cookie)
        for index in app.folder.glob("cache/*.json"):
            index.unlink()
        for cache in ("the school's first", "a new process's first"):
            learner.restart()
            learner.timed(f"{cache} progress page", "/learn/study/")
            learner.restart()
            page = learner.timed(f"{cache} placement", "/learn/study/placement/", start=1)
            while 'name="turn"' in page:
                page = learner.answer("placement", "/learn/study/placement/question/", page)
            learner.study(f"{cache} ten questions", 10)
        learner.study("next question", QUESTIONS)
        for _ in range(10):
            learner.timed("progress page", "/learn/study/")
        print("The largest web process:", serving.memory(app))
        for source in ("N1", *plans):
            learner.post(app.url + "/learn/study/plan/", {"source": source}, allow_redirects=False)
            app.python(NEW_WORD_NEXT)
            learner.restart()
            learner.study(f"a new process's first ten of {source}", 10)
            learner.study(f"next question of {source}", QUESTIONS // 5)
    for name, taken in learner.times.items():
        shown = ", ".join(f"{one:.0f}" for one in taken)
        if len(taken) > 10:
            high = statistics.quantiles(taken, n=100, method="inclusive")[98]
            shown = f"median {statistics.median(taken):.0f}, 99% {high:.0f}, slowest {max(taken):.0f}"
        print(f"{name}: {shown} ms")
    print(f"load average {os.getloadavg()[0]:.1f}")
    sys.exit(0 if max(learner.times["next question"]) < BAR_MS else "The bar was missed.")


if __name__ == "__main__":
    main()
