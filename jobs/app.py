"""The Celery app. Celery is slow to import, so only workers and senders of a message import this."""

import os
import sys

from celery import Celery

# Celery sets Django up only if this is known when the app is made.
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quizgen.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

_import_path = sys.path.copy()
app = Celery("quizgen", include=["jobs.tasks"])
# Celery has put the current folder first, where any file might pass for one of our modules.
sys.path[:] = _import_path
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
