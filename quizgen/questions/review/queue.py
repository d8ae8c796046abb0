"""The questions that one visit to the review screen goes through."""

from dataclasses import dataclass

from quizgen.questions.models import Batch, Question, QuestionQuerySet

DRAFT = Question.Status.DRAFT
_LISTED = 40
_NOT_WANTED = ("title", "header", "declined", "repeated", "count")


@dataclass(frozen=True)
class Place:
    number: int
    pk: int
    target: str
    status: str


class Queue:
    def __init__(self, questions: QuestionQuerySet, scope: str, batch: Batch | None = None) -> None:
        self.questions = questions
        self.scope = scope
        self.batch = batch
        self.refresh()

    def refresh(self) -> None:
        rows = self.questions.doubtful_first().values_list("pk", "target", "status")
        self.places = [Place(number, *row) for number, row in enumerate(rows, 1)]

    def with_status(self, status: str) -> list[Place]:
        return [place for place in self.places if place.status == status]

    @property
    def waiting(self) -> int:
        return len(self.with_status(DRAFT))

    @property
    def approved(self) -> int:
        return len(self.with_status(Question.Status.APPROVED))

    @property
    def reviewed(self) -> int:
        return len(self.places) - self.waiting

    @property
    def fell_short(self) -> bool:
        """A full queue settles it without a query."""
        batch = self.batch
        return bool(batch and len(self.places) < (batch.asked or 0) and batch.fell_short())

    @property
    def missed(self) -> list[str]:
        """The words that the teacher named and wanted, and that got no question."""
        if not self.batch or self.batch.passage:
            return []
        return [word for word, reason, *_ in self.batch.left_out if reason not in _NOT_WANTED]

    def place_of(self, pk: int | None) -> Place | None:
        return next((place for place in self.places if place.pk == pk), None)

    def next_draft(self, after: int | None = None) -> int | None:
        """Going round to those that were skipped."""
        start = place.number if (place := self.place_of(after)) else 0
        turn = self.places[start:] + self.places[:start]
        return next((place.pk for place in turn if place.status == DRAFT and place.pk != after), None)

    def beside(self, pk: int | None, step: int) -> Place | None:
        """The closing page, which has no `pk`, comes after the last question."""
        number = (place.number if (place := self.place_of(pk)) else len(self.places) + 1) + step
        return self.places[number - 1] if 1 <= number <= len(self.places) else None

    def around(self, pk: int | None) -> list[Place]:
        number = place.number if (place := self.place_of(pk)) else 0
        start = max(0, min(number - _LISTED // 2, len(self.places) - _LISTED))
        return self.places[start : start + _LISTED]

    @property
    def approved_query(self) -> str:
        """Names the approved questions to the bank's export and to a new quiz."""
        return f"{self.scope}&status={Question.Status.APPROVED}"
