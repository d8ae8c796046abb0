"""A learner who studies through the same requests as a browser."""

from quizgen.classroom.attempts.secrecy import Keys
from quizgen.study import misses
from tests.classroom.helpers import client_of

URL = "/learn/review/"


def cards(learner):
    misses.collect(learner, Keys(learner))
    return list(learner.cards.order_by("due_at", "pk"))


def assign(classroom, words, **fields):
    page = client_of(classroom.teacher).post(
        f"/classes/{classroom.pk}/study/", {"words": words, **fields}, follow=True
    )
    return page.context["study_list"]


class Student:
    def __init__(self, user, client=None):
        self.user, self.client = user, client or client_of(user)

    def choose(self, source, **fields):
        name = source if isinstance(source, str) else f"list-{source.pk}"
        assert self.client.post("/learn/study/plan/", {"source": name, **fields}).status_code == 302
        return self

    def turn(self):
        """None at the end of the day."""
        if "_auth_user_id" not in self.client.session:
            self.client.force_login(self.user)
        return self.client.get(URL).context.get("turn")

    def send(self, turn, right=True):
        return self.client.post(URL, {"turn": turn.pk, "pick": (turn.item.answer + (not right)) % 4})

    def answer(self, right=True):
        if turn := self.turn():
            self.page = self.send(turn, right)
            assert self.page.context["marked"].is_right == right
        return turn

    def finish(self, most=100):
        """The rest of the day, rightly."""
        turns = []
        while len(turns) < most and (turn := self.answer()):
            turns.append(turn)
        return turns

    def go_on(self):
        self.client.post(URL, {"go_on": ""})
        return self

    def card(self, turn):
        return self.user.cards.get(name=turn.name)
