"""The Celery app. Celery is slow to import, so only workers and senders of a message import this."""

from celery import Celery

app = Celery("quizgen", include=["jobs.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
