import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.needs import ROOT
from tests.servers import App, free_port


def quizgen(tmp_path, *arguments, **variables):
    with App(tmp_path / "data", **{"DATABASE_URL": "", "CELERY_BROKER_URL": "", **variables}) as app:
        return app.run(*arguments, check=False)


@pytest.mark.parametrize(
    ("name", "value", "hint"),
    [
        ("QUIZGEN_TIME_ZONE", "Asia/Tokio", "Did you mean Asia/Tokyo?"),
        ("QUIZGEN_TIMEZONE", "Asia/Tokyo", "Did you mean QUIZGEN_TIME_ZONE?"),
        ("QUIZGEN_PUBLIC_URL", "quiz.example.org", "https://"),
        ("QUIZGEN_PUBLIC_URL", "https://example.org/quiz", "no path"),
        ("QUIZGEN_ALLOWED_HOSTS", "http://quiz:8000", "no scheme"),
        ("QUIZGEN_TRUSTED_PROXY", "yes", "IP address"),
        ("QUIZGEN_CORES", "0", "whole number"),
        ("QUIZGEN_SECRET_KEY", "sesame", "50 or more"),
        ("QUIZGEN_DATA_DIR", str(ROOT / "manage.py"), "folder"),
        ("DATABASE_URL", "mysql://me:sesame@127.0.0.1/quiz", "postgresql://"),
        ("DATABASE_URL", "sesame", "postgresql://"),
        ("DATABASE_URL", "postgresql://me:sesame@127.0.0.1:{closed}/quiz", "cannot be used"),
        ("CELERY_BROKER_URL", "127.0.0.1:6379", "redis://"),
    ],
)
def test_a_wrong_setting_stops_the_start_with_one_line(tmp_path, name, value, hint):
    done = quizgen(tmp_path, "serve", "--port", free_port(), **{name: value.format(closed=free_port())})
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert name in line
    assert hint in line
    assert "sesame" not in line


def test_djangos_deployment_check_is_clean_behind_https(tmp_path):
    done = quizgen(
        tmp_path,
        "check",
        "--deploy",
        "--fail-level",
        "WARNING",
        QUIZGEN_PUBLIC_URL="https://quiz.example.org",
    )
    assert done.returncode == 0, done.stderr


def test_the_usage_lists_our_commands_and_not_djangos(tmp_path):
    usage, unknown = quizgen(tmp_path).stdout, quizgen(tmp_path, "serv").stderr
    assert "Did you mean serve?" in unknown
    for text in (usage, unknown):
        assert all(name in text for name in ("setup", "corpus", "train", "backup"))
        assert not any(name in text for name in ("runserver", "migrate", "makemessages"))


@pytest.mark.parametrize(
    "arguments", [["backup"], ["corpus", "import"], ["restore", "absent.zip"], ["serve", "--port=99999"]]
)
def test_a_mistake_on_the_command_line_is_one_line(tmp_path, arguments):
    done = quizgen(tmp_path, *arguments)
    assert done.returncode
    assert len(done.stderr.splitlines()) == 1, done.stderr


def test_every_dependency_is_pinned_to_a_version_that_the_project_accepts():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    development = project["dependencies"] + project["optional-dependencies"]["dev"]
    for file, wanted in {
        "requirements.txt": project["dependencies"],
        "requirements-dev.txt": development,
    }.items():
        pins = [
            Requirement(line) for line in (ROOT / file).read_text().splitlines() if not line.startswith("#")
        ]
        versions = {
            pin.name: str(pin.specifier).removeprefix("==")
            for pin in pins
            if not pin.marker or pin.marker.evaluate()
        }
        for requirement in map(Requirement, wanted):
            pinned = versions.get(canonicalize_name(requirement.name))
            assert pinned and pinned in requirement.specifier, f"{requirement}: run scripts/pin"
