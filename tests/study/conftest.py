import pytest
from django.utils import timezone

from embeddings import starter
from quizgen.classroom.models import Classroom
from tests.study.helpers import Student


@pytest.fixture
def travel(monkeypatch):
    return lambda moment: monkeypatch.setattr(timezone, "now", lambda: moment)


@pytest.fixture
def student(learner):
    starter.install()
    return Student(learner)


@pytest.fixture
def classroom(teacher, student):
    classroom = Classroom.objects.create(teacher=teacher, name="2B")
    classroom.learners.add(student.user)
    return classroom
