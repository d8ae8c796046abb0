"""Loaded before Django's settings, so that no test touches a real data folder."""

import atexit
import gc
import os
import shutil
import sys
import tempfile
from contextlib import ExitStack
from datetime import datetime
from zoneinfo import ZoneInfo

from tests import servers
from tests.needs import ROOT

os.environ["QUIZGEN_DATA_DIR"] = tempfile.mkdtemp(prefix="quizgen-tests-")
atexit.register(shutil.rmtree, os.environ["QUIZGEN_DATA_DIR"], ignore_errors=True)
os.environ.setdefault("QUIZGEN_CACHE_DIR", str(ROOT / ".pytest_cache" / "quizgen"))
# The settings do this too, but a plugin may import NumPy before them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A job that gave way to the tests beside it would get a thirtieth of a core.
os.environ["QUIZGEN_JOB_NICENESS"] = "1"
# The school's day must not end in the middle of a test.
if datetime.now(ZoneInfo("Asia/Tokyo")).hour == 23:
    os.environ.setdefault("QUIZGEN_TIME_ZONE", "Asia/Dubai")
# The tests start hundreds of processes, which would each compile the project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# The collector would walk the dictionaries again and again.
gc.set_threshold(50_000)
# Playwright runs an event loop in the tests' thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

if servers.SCHOOL:
    _servers = ExitStack()
    atexit.register(_servers.close)
    # The processes of a parallel run inherit this server, and each makes its own databases on it.
    if "PYTEST_XDIST_WORKER" not in os.environ:
        os.environ["DATABASE_URL"] = _servers.enter_context(servers.postgres(connections=500))
    os.environ["CELERY_BROKER_URL"] = _servers.enter_context(servers.redis())
else:
    os.environ.pop("CELERY_BROKER_URL", None)
