"""What a test may be skipped for outside CI."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


def _missing(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is missing")


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or _missing(names[0])


def shared(path):
    found = ROOT.parent / "shared" / path
    return found if found.exists() else _missing(f"../shared/{path}")


def folder(path):
    return Path(path) if Path(path).is_dir() else _missing(path)
