"""The data folder of every release opens in this one, with everything whole."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from quizgen import VERSION
from tests.servers import App
from tests.site.freeze import NAME, PASSWORD, RELEASES

READ = f"""
import json
from django.test import Client
from django.test.utils import setup_test_environment

setup_test_environment()
teacher, learner, admin = Client(), Client(), Client()
assert teacher.login(username="teacher", password={PASSWORD!r})
learner.force_login(User.objects.get(username="learner"))
admin.force_login(User.objects.get(username="admin"))
quiz, attempt, selection = Quiz.objects.get(), Attempt.objects.scored().get(), Selection.objects.get()
model = VectorModel.objects.default()
pages = [(teacher, Question.objects.first().get_absolute_url()), (learner, attempt.get_absolute_url())]
pages += [(teacher, quiz.get_absolute_url() + "results/"), (teacher, quiz.classroom.get_absolute_url())]
for row in (selection, selection.corpus, model, Report.objects.get(), Job.objects.get()):
    pages.append((admin, row.get_absolute_url()))
print(json.dumps({{
    "roles": dict(User.objects.values_list("username", "role")),
    "keys": [question.item.key.text for question in Question.objects.order_by("pk")],
    "items": [[one.item.kind, one.item.origin] for one in Question.objects.all()[:1]],
    "tagged": Tag.objects.get().questions.count(),
    "class": [user.username for user in quiz.classroom.learners.all()],
    "answers": [[answer.is_right, answer.report] for answer in attempt.answers.all()],
    "score": [attempt.score, attempt.out_of],
    "articles": [selection.corpus.articles, len(selection.article_ids())],
    "tokens_match": selection.write_tokens(selection.corpus.folder / "tokens.txt") == selection.tokens > 0,
    "model": [model.name, model.vectors().neighbours("値段", 1)[0][0]],
    "broken_pages": [url for client, url in pages if {NAME!r} not in client.get(url).text],
}}))
"""


def test_this_release_has_its_folder():
    assert (RELEASES / f"{VERSION}.zip").exists(), "run python -m tests.site.freeze"


@pytest.mark.parametrize("release", sorted(RELEASES.glob("*.zip")), ids=lambda file: file.stem)
def test_a_release_s_data_folder_opens_whole(release, tmp_path):
    shutil.unpack_archive(release, tmp_path / "data")
    with App(tmp_path / "data", DATABASE_URL="") as app:
        app.run("setup")
        found = json.loads(app.python(READ))
    assert found == {
        "roles": {
            "admin": "admin",
            "teacher": "teacher",
            "colleague": "teacher",
            "learner": "learner",
            "outsider": "learner",
        },
        "keys": [key + NAME for key in ("用意", "丈夫", "すぐに", "理由")],
        "items": [["synonym", "inferred"]],
        "tagged": 4,
        "class": ["learner"],
        "answers": [[False, NAME], [True, ""], [True, ""]],
        "score": [2, 3],
        "articles": [120, 1],
        "tokens_match": True,
        "model": [NAME, "価格"],
        "broken_pages": [],
    }


@pytest.mark.parametrize("release", sorted(RELEASES.glob("*.zip")), ids=lambda file: file.stem)
def test_a_release_s_data_can_be_backed_up_before_it_is_upgraded(release, tmp_path):
    shutil.unpack_archive(release, tmp_path / "old")
    with App(tmp_path / "old", DATABASE_URL="") as old, App(tmp_path / "new") as new:
        old.run("backup", "old.zip")
        assert not (old.folder / "backups").exists()
        new.run("restore", "old.zip")
        assert json.loads(new.python(READ))["model"] == [NAME, "価格"]


STUDY = """
import json
from django.test import Client
from django.test.utils import setup_test_environment

setup_test_environment()
client, card = Client(), Card.objects.get()
client.force_login(card.learner)
turn = client.get("/learn/review/").context["turn"]
client.post("/learn/review/", {"turn": turn.pk, "pick": turn.item.answer})
after = Card.objects.get()
print(json.dumps([card.memory, card.reviews, card.is_known, turn.word, after.memory["stability"] > 11]))
"""


def test_a_card_of_the_first_release_s_daily_review_goes_on_in_study(tmp_path):
    memory = {"card_id": 1, "state": 2, "step": None, "stability": 11.0, "difficulty": 2.1}
    memory |= {"due": "2026-01-12T00:00:00+00:00", "last_review": "2026-01-01T00:00:00+00:00"}
    shutil.unpack_archive(RELEASES / "0.1.0.zip", tmp_path / "data")
    with closing(sqlite3.connect(tmp_path / "data" / "quizgen.sqlite3")) as database, database:
        database.execute(
            """INSERT INTO classroom_reviewcard (learner_id, word, miss_id, memory, due_at, reviews)
            SELECT learner_id, ?, answer.id, ?, '2026-01-12 00:00:00', 2
            FROM classroom_answer answer JOIN classroom_attempt attempt ON attempt.id = attempt_id
            WHERE position = 0""",
            ["準備" + NAME, json.dumps(memory)],
        )
        database.execute("UPDATE questions_question SET status = 'approved'")
    with App(tmp_path / "data", DATABASE_URL="") as app:
        app.run("setup")
        assert json.loads(app.python(STUDY)) == [memory, 2, True, "準備" + NAME, True]
