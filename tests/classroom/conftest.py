import pytest

from quizgen.classroom.models import Classroom


@pytest.fixture
def classroom(teacher):
    return Classroom.objects.create(teacher=teacher, name="2B")
