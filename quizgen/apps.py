from importlib import import_module

from django.apps import AppConfig


class QuizgenConfig(AppConfig):
    name = "quizgen"

    def ready(self) -> None:
        import_module("quizgen.celery")
