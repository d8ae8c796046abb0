"""The Celery app. Celery is slow to import, so only workers and senders of a message import this."""

import os

from celery import Celery

# Celery sets Django up only if this is known when the app is made.
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quizgen.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

app = Celery("quizgen", include=["jobs.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
