"""Quizzes, and learners who use them through the same requests as a browser."""

from datetime import timedelta

from django.test import Client
from django.urls import reverse
from django.utils import timezone

from quizgen.accounts.models import User
from quizgen.classroom import publishing
from quizgen.classroom.attempts import lifecycle, saving
from quizgen.classroom.models import Answer, Attempt, Quiz
from tests.questions.factory import questions


def publish(teacher, count=3, **settings):
    quiz = Quiz(teacher=teacher, **{"title": "N2 の言い換え", **settings})
    assert not publishing.publish(quiz, questions(teacher, count))
    return quiz


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def control(quiz, action, **fields):
    url = f"/quizzes/{quiz.pk}/control/"
    response = client_of(quiz.teacher).post(url, {"action": action, **fields}, follow=True)
    quiz.refresh_from_db()
    return response


def results(quiz):
    return client_of(quiz.teacher).get(f"/quizzes/{quiz.pk}/results/")


def import_roster(classroom, text, **fields):
    """Saves the preview as it is shown, but for `fields`."""
    client, url = client_of(classroom.teacher), f"/classes/{classroom.pk}/roster/"
    shown = client.post(url, {"text": text}).context
    data = {f"who-{place}": chosen or "" for place, (_, chosen, _) in enumerate(shown["lines"])}
    data |= {"people": shown["people"]} | ({"roster_only": "on"} if shown["closes"] else {})
    response = client.post(f"{url}save/", data | fields, follow=True)
    classroom.refresh_from_db()
    return response


def minutes(count):
    return timezone.now() + timedelta(minutes=count)


def place(answer, right=True):
    """Where the key, or else a wrong option, is shown."""
    key = answer.layout.index(str(answer.question.item.answer))
    return key if right else (key + 1) % 4


class Sitter:
    def __init__(self, quiz, name="Mai", user=None, client=None):
        self.client = client or (client_of(user) if user else Client())
        self.page = self.client.post(quiz.learner_path, {"name": name}, follow=True)
        self.attempt = self.page.context["attempt"]
        self.ticket = self.page.context["ticket"]
        self.user = self.attempt.learner

    def url(self, name):
        return reverse(f"classroom:{name}", args=[self.attempt.pk])

    def send(self, position, pick, given_at=None):
        data = {"position": position, "pick": pick, "given_at": given_at or saving.clock()}
        return self.client.post(self.url("save_answer"), data, headers={"X-Ticket": self.ticket})

    def answer(self, position, right=True):
        return self.send(position, place(self.attempt.answers.get(position=position), right))

    def report(self, position, note=""):
        return self.client.post(self.url("report"), {"position": position, "note": note})

    def finish(self, *rights):
        for position, right in enumerate(rights):
            assert self.answer(position, right).status_code == 200
        self.client.post(self.url("finish"))
        return self.client.get(self.url("attempt"))

    @property
    def score(self):
        return Attempt.objects.scored().get(pk=self.attempt.pk).score


def sat(quiz, name, choices):
    """A finished attempt with these choices, in the order of the quiz's questions."""
    learner = User.objects.create(username=f"guest:{User.objects.count()}", name=name, is_guest=True)
    if quiz.classroom:
        quiz.classroom.learners.add(learner)
    attempt = lifecycle.start(quiz, learner, None)
    answers = list(attempt.answers.order_by("question__number"))
    for answer, choice in zip(answers, choices, strict=True):
        answer.choice = choice
    Answer.objects.bulk_update(answers, ["choice"])
    lifecycle.finish(attempt)
    return attempt
