"""The two ways to install, each in a new virtual environment. Too slow for the everyday suite."""

import re
import subprocess
import sys

import pytest
import requests

from tests.needs import ROOT
from tests.servers import App, wait_for


def run(*command):
    subprocess.run(list(map(str, command)), check=True)


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def repository(_folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, repository])
def test_the_installed_command_serves_and_generates_from_any_folder(source, tmp_path):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    run(tmp_path / "venv/bin/pip", "install", "--quiet", source(tmp_path))
    # A user's own file of the same name as one of our packages must not get in the way.
    (tmp_path / "jobs.py").write_text("raise SystemExit('the wrong jobs')")
    (tmp_path / "text.txt").write_text("猫が庭を歩いた。\n")

    with App(tmp_path / "data", QUIZGEN_CACHE_DIR="", PYTHONPATH="") as app:
        app.command = [tmp_path / "venv/bin/quizgen"]
        questions = app.json("generate", "--level", "N2", "--count", 5, "--seed", 1)
        assert [len(question["options"]) for question in questions] == [4] * 5
        assert app.json("corpus", "import", "cats", "text.txt")["articles"] == 1

        app.serve()
        assert "パスワード" in requests.get(app.first_admin_url, headers={"Accept-Language": "ja"}).text
        assert "Tatoeba" in requests.get(f"{app.url}/notices/").text
        assert requests.get(app.url + re.search(r"/static/\S+site\.css", requests.get(app.url).text)[0]).ok
        wait_for(lambda: requests.get(f"{app.url}/health/").json()["status"] == "ok")
