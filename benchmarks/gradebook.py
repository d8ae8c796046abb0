"""How long a gradebook of 40 learners and 40 quizzes of 20 questions takes: python -m benchmarks.gradebook"""

from benchmarks.results_page import measure

FILL = """
import random
from django.conf import settings
from django.db import transaction
from quizgen.classroom.attempts import lifecycle
from quizgen.classroom.models import Answer
from quizgen.classroom.rosters import importing, reading
from tests.classroom.helpers import client_of, publish
teacher = User.objects.create(username="teacher", role="teacher")
classroom = Classroom.objects.create(teacher=teacher, name="2B")
importing.save(classroom, [reading.Person(f"Learner {number}", "", str(number)) for number in range(40)], {})
rng = random.Random(1)
with transaction.atomic():
    for number in range(40):
        quiz = publish(teacher, 20, classroom=classroom, title=f"Lesson {number}")
        for learner in classroom.learners.all():
            lifecycle.finish(lifecycle.start(quiz, learner, None))
    for pk in Answer.objects.values_list("pk", flat=True):
        Answer.objects.filter(pk=pk).update(choice=rng.randrange(4))
session = client_of(teacher).cookies[settings.SESSION_COOKIE_NAME]
print(f"/classes/{classroom.pk}/gradebook/", f"{session.key}={session.value}")
"""

if __name__ == "__main__":
    measure(FILL)
