"""Loaded before Django's settings, so that no test touches a real data folder."""

import atexit
import os
import shutil
import sys
import tempfile
from contextlib import ExitStack

from tests import servers
from tests.needs import ROOT

os.environ["QUIZGEN_DATA_DIR"] = tempfile.mkdtemp(prefix="quizgen-tests-")
atexit.register(shutil.rmtree, os.environ["QUIZGEN_DATA_DIR"], ignore_errors=True)
os.environ.setdefault("QUIZGEN_CACHE_DIR", str(ROOT / ".pytest_cache" / "quizgen"))
# The tests start hundreds of processes, which would each compile the project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# Playwright runs an event loop in the tests' thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

if servers.SCHOOL:
    _servers = ExitStack()
    atexit.register(_servers.close)
    os.environ["DATABASE_URL"] = _servers.enter_context(servers.postgres())
    os.environ["CELERY_BROKER_URL"] = _servers.enter_context(servers.redis())
else:
    os.environ.pop("CELERY_BROKER_URL", None)
