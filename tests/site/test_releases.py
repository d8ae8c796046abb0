"""The data folder and the backup of every release open in this one, with everything whole."""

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
quiz, attempt = Quiz.objects.earliest("pk"), Attempt.objects.scored().get()
selection = Selection.objects.get()
model = VectorModel.objects.default()
pages = [(teacher, Question.objects.first().get_absolute_url()), (learner, attempt.get_absolute_url())]
pages += [(teacher, quiz.get_absolute_url() + "results/"), (teacher, quiz.classroom.get_absolute_url())]
for row in (selection, selection.corpus, model, Report.objects.get(), Job.objects.earliest("pk")):
    pages.append((admin, row.get_absolute_url()))
print(json.dumps({{
    "keys": [question.item.key.text for question in quiz.teacher.questions.order_by("pk")],
    "items": [[one.item.kind, one.item.origin] for one in Question.objects.all()[:1]],
    "tagged": Tag.objects.get(name={NAME!r}).questions.filter(owner=quiz.teacher).count(),
    "answers": [[answer.is_right, answer.report] for answer in attempt.answers.all()],
    "score": [attempt.score, attempt.out_of],
    "articles": [selection.corpus.articles, len(selection.article_ids())],
    "tokens_match": selection.write_tokens(selection.corpus.folder / "tokens.txt") == selection.tokens > 0,
    "model": [model.name, model.vectors().neighbours("値段", 1)[0][0]],
    "broken_pages": [url for client, url in pages if {NAME!r} not in client.get(url).text],
}}))
"""


FOUND = {
    "keys": [key + NAME for key in ("用意", "丈夫", "すぐに", "理由")],
    "tagged": 4,
    "articles": [120, 1],
    "tokens_match": True,
    "model": [NAME, "価格"],
    "broken_pages": [],
}
FOUND_IN = {
    "0.1.0": {
        "items": [["synonym", "inferred"]],
        "answers": [[False, NAME], [True, ""], [True, ""]],
        "score": [2, 3],
    },
    "0.2.0": {
        "items": [["synonym", "teacher"]],
        "answers": [[False, NAME], [False, ""], [True, ""]],
        "score": [1, 3],
    },
}
each_release = pytest.mark.parametrize("release", sorted(RELEASES.glob("*.zip")), ids=lambda file: file.stem)


def contents(folder):
    """Every file of a corpus or model, and every cell of our own tables."""
    files = (file for top in ("corpora", "models") for file in (folder / top).rglob("*") if file.is_file())
    found = {file.relative_to(folder): file.read_bytes() for file in files}
    with closing(sqlite3.connect(folder / "quizgen.sqlite3")) as database:
        database.row_factory = sqlite3.Row
        for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            if not table.startswith(("sqlite_", "django_", "auth_")):
                [key] = database.execute("SELECT name FROM pragma_table_info(?) WHERE pk", [table]).fetchone()
                for row in map(dict, database.execute(f"SELECT * FROM {table}")):
                    found |= {(table, row[key], column): value for column, value in row.items()}
    return found


def is_within(old, new):
    """A migration may add to what is stored as JSON, and raise its version."""
    if isinstance(old, str) and old.startswith(("{", "[")) and old != new:
        old, new = json.loads(old), json.loads(new)
    if isinstance(old, dict):
        return all(is_within(value, new[name]) for name, value in old.items() if name != "schema")
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == new


def test_this_release_is_frozen():
    for folder in (RELEASES, RELEASES / "backups"):
        assert (folder / f"{VERSION}.zip").exists(), "run python -m tests.site.freeze"


@each_release
@pytest.mark.parametrize("kept_as", ["folder", "backup"])
def test_a_release_s_data_opens_whole(release, kept_as, tmp_path):
    shutil.unpack_archive(release, tmp_path / "frozen")
    with App(tmp_path / "data", DATABASE_URL="") as app:
        if kept_as == "folder":
            shutil.unpack_archive(release, app.folder)
            app.run("setup")
        else:
            app.migrated().run("restore", RELEASES / "backups" / release.name)
        now = contents(app.folder)
        assert json.loads(app.python(READ)) == FOUND | FOUND_IN[release.stem]
    frozen = contents(tmp_path / "frozen")
    assert len(frozen) > 300
    assert [place for place, value in frozen.items() if not is_within(value, now.get(place))] == []


@each_release
def test_a_release_s_data_can_be_backed_up_before_it_is_upgraded(release, tmp_path):
    shutil.unpack_archive(release, tmp_path / "old")
    with App(tmp_path / "old", DATABASE_URL="") as old, App(tmp_path / "new") as new:
        old.run("backup", "old.zip")
        assert not (old.folder / "backups").exists()
        new.migrated().run("restore", "old.zip")
        assert json.loads(new.python(READ)) == FOUND | FOUND_IN[release.stem]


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
