"""Loaded before Django's settings, so that no test touches a real data folder."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

os.environ["QUIZGEN_DATA_DIR"] = tempfile.mkdtemp(prefix="quizgen-tests-")
atexit.register(shutil.rmtree, os.environ["QUIZGEN_DATA_DIR"], ignore_errors=True)
os.environ.setdefault("QUIZGEN_CACHE_DIR", str(ROOT / ".pytest_cache" / "quizgen"))
# Playwright runs an event loop in the tests' thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
