"""Every URL of the accounts and the classroom, asked for by everyone who should be turned away."""

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from quizgen.accounts import urls as account_urls
from quizgen.accounts.models import Invitation, User
from quizgen.classroom import urls as classroom_urls
from quizgen.classroom.models import Classroom
from tests.classroom.helpers import Sitter, client_of, publish

LEARNERS = {"learner", "outsider"}
STAFF = {"teacher", "colleague", "admin"}
EVERYONE = {"stranger", *LEARNERS, *STAFF}
# Open to whoever holds the secret in the address; their own tests try wrong ones.
BY_SECRET = {"accounts:first_admin", "accounts:invitation", "accounts:reset", "classroom:save_answer"}


def rules(quiz, attempt, invitation):
    """The URL's name → its arguments, and who gets through."""
    classroom, learner = quiz.classroom, attempt.learner_id
    groups = [
        ("accounts:login accounts:logout classroom:join", [], EVERYONE),
        ("accounts:account accounts:password", [], LEARNERS | STAFF),
        ("accounts:people", [], {"admin"}),
        ("accounts:reset_link accounts:access", [quiz.teacher_id], {"admin"}),
        ("accounts:withdraw", [invitation.pk], {"admin"}),
        ("classroom:sign_up", [classroom.token], EVERYONE),
        ("classroom:class_link", [classroom.token], {"stranger", *LEARNERS}),
        ("classroom:quiz_link", [quiz.token], {"learner", "teacher"}),
        (
            "classroom:attempt classroom:attempt_state classroom:finish classroom:report",
            [attempt.pk],
            {"learner"},
        ),
        ("classroom:home classroom:review", [], LEARNERS),
        ("classroom:export_learner classroom:erase_learner", [learner], {"learner", "admin"}),
        ("classroom:reset_learner", [learner], {"teacher"}),
        ("classroom:classes classroom:quizzes classroom:quiz_new", [], STAFF),
        ("classroom:class classroom:class_code classroom:class_delete", [classroom.pk], {"teacher"}),
        ("classroom:class_remove", [classroom.pk, learner], {"teacher"}),
        ("classroom:quiz classroom:quiz_settings classroom:quiz_handout", [quiz.pk], {"teacher"}),
        ("classroom:quiz_control classroom:quiz_delete classroom:results", [quiz.pk], {"teacher"}),
        ("classroom:results_download", [quiz.pk, "learners.csv"], {"teacher"}),
        ("classroom:learner_attempt", [quiz.pk, attempt.pk], {"teacher"}),
        ("classroom:discard", [quiz.pk, learner], {"teacher"}),
        ("classroom:regrade", [quiz.pk, 1], {"teacher"}),
    ]
    return {name: (args, allowed) for names, args, allowed in groups for name in names.split()}


def gets_through(user, url, method):
    with transaction.atomic():
        response = getattr(client_of(user) if user else Client(), method)(url)
        transaction.set_rollback(True)
    to_login = response.get("Location", "").startswith("/login/?next=")
    return not to_login and response.status_code not in (403, 404, 405)


@pytest.mark.django_db
def test_each_url_admits_exactly_whom_its_rule_names(teacher, colleague, admin, learner):
    classroom = Classroom.objects.create(teacher=teacher, name="2B")
    classroom.learners.add(learner)
    outsider = User.objects.create_user("outsider")
    Classroom.objects.create(teacher=teacher, name="3A").learners.add(outsider)
    quiz = publish(teacher, classroom=classroom)
    invitation = Invitation(name="Sato")
    invitation.issue()
    found = rules(quiz, Sitter(quiz, user=learner).attempt, invitation)
    named = {
        f"{app.app_name}:{url.name}" for app in (account_urls, classroom_urls) for url in app.urlpatterns
    }
    assert named == found.keys() | BY_SECRET

    people = {"stranger": None} | {
        user.username: user for user in (teacher, colleague, admin, learner, outsider)
    }
    for name, (args, allowed) in found.items():
        url = reverse(name, args=args)
        admitted = {
            who
            for who, user in people.items()
            if any(gets_through(user, url, how) for how in ("get", "post"))
        }
        assert admitted == allowed, name
