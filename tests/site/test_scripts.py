"""scripts/environment.sh, in a checkout of its own whose requirements need no network."""

import shutil
import subprocess
import sys

import pytest

from tests.needs import ROOT

AS_3_14 = f"""#!/bin/sh
exec {sys.executable} -c "import sys; sys.version_info = (3, 14, 0); $2"
"""


@pytest.fixture
def checkout(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (tmp_path / "requirements.txt").write_text("--no-index\n")
    (tmp_path / "bin").mkdir()
    for program in ("dirname", "cmp", "cp", "rm"):
        (tmp_path / "bin" / program).symlink_to(shutil.which(program))
    write_python_3_14(tmp_path / "bin" / "python3")
    return tmp_path


def write_python_3_14(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(AS_3_14)
    path.chmod(0o700)


def install(checkout):
    code = "set -eu; . scripts/environment.sh; install requirements.txt"
    options = {"cwd": checkout, "env": {"PATH": str(checkout / "bin")}, "capture_output": True, "text": True}
    return subprocess.run(["/bin/sh", "-c", code, "scripts/start"], **options)


def test_with_only_python_3_14_it_says_which_to_install(checkout):
    done = install(checkout)
    assert (done.returncode, "Install python3.13" in done.stderr) == (1, True)
    assert not (checkout / ".venv").exists()


def test_a_python_that_works_is_picked_and_a_venv_of_3_14_is_made_again(checkout):
    (checkout / "bin" / "python3.12").symlink_to(sys.executable)
    write_python_3_14(checkout / ".venv" / "bin" / "python")
    assert install(checkout).returncode == 0
    assert (checkout / ".venv" / "bin" / "python").is_symlink()


def test_a_venv_whose_install_failed_is_removed(checkout):
    (checkout / "bin" / "python3.12").symlink_to(sys.executable)
    (checkout / "requirements.txt").write_text("--no-index\n./absent.whl\n")
    assert install(checkout).returncode == 1
    assert not (checkout / ".venv").exists()
