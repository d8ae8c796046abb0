"""Classes, quizzes and what learners answered. Scores are never stored, so no regrade leaves one stale."""

from datetime import datetime, timedelta
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Count, Exists, F, OuterRef, Q, Sum
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from quizgen.accounts.models import User
from quizgen.classroom import codes
from quizgen.questions.maker.item import Item
from quizgen.questions.models import QuestionVersion

MAX_QUESTIONS = 100
MAX_LEARNERS = 2000
MAX_ATTEMPTS = 100
MAX_MINUTES = 24 * 60


class Joinable(models.Model):
    """What a code or a link leads to."""

    code = models.CharField(max_length=codes.LENGTH, unique=True)
    token = models.CharField(max_length=16, unique=True)
    allow_guests = models.BooleanField(_("Learners may join with just a name"), default=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self.code:
            self.renew_code()
        super().save(*args, **kwargs)

    def renew_code(self) -> None:
        self.code, self.token = codes.new_code(), codes.new_token()
        while find_by_code(self.code):
            self.code = codes.new_code()


def find_by_code(code: str) -> "Classroom | Quiz | None":
    return Classroom.objects.filter(code=code).first() or Quiz.objects.filter(code=code).first()


class Classroom(Joinable):
    teacher = models.ForeignKey(User, models.PROTECT, related_name="classrooms_taught")
    name = models.CharField(_("Name of the class"), max_length=80)
    open_to_join = models.BooleanField(_("New learners may join"), default=True)
    learners = models.ManyToManyField(User, related_name="classrooms")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("classroom:class", args=[self.pk])

    @property
    def learner_path(self) -> str:
        return reverse("classroom:class_link", args=[self.token])

    def has(self, user: User) -> bool:
        return self.learners.filter(pk=user.pk).exists()


class Quiz(Joinable):
    class Mode(models.TextChoices):
        PRACTICE = "practice", _("Practice")
        EXAM = "exam", _("Exam")

    class Reveal(models.TextChoices):
        RELEASE = "release", _("When I release them")
        CLOSE = "close", _("When the quiz closes")
        FINISH = "finish", _("As each learner finishes")

    class Furigana(models.TextChoices):
        OFF = "off", _("Off")
        ON = "on", _("On")
        AFTER = "after", _("After answering")

    teacher = models.ForeignKey(User, models.PROTECT, related_name="quizzes")
    classroom = models.ForeignKey(Classroom, models.PROTECT, null=True, blank=True, related_name="quizzes")
    title = models.CharField(_("Title"), max_length=200)
    mode = models.CharField(_("Mode"), max_length=10, choices=Mode, default=Mode.PRACTICE)
    reveal = models.CharField(
        _("Show an exam's scores and answers"), max_length=10, choices=Reveal, default=Reveal.RELEASE
    )
    released = models.BooleanField(default=False)
    opens_at = models.DateTimeField(_("Opens"), null=True, blank=True)
    closes_at = models.DateTimeField(_("Closes"), null=True, blank=True)
    minutes = models.PositiveSmallIntegerField(
        _("Time limit in minutes"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_MINUTES)],
    )
    max_attempts = models.PositiveSmallIntegerField(
        _("Attempts"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_ATTEMPTS)],
    )
    shuffle_questions = models.BooleanField(_("Shuffle the questions"), default=True)
    shuffle_options = models.BooleanField(_("Shuffle the options"), default=True)
    furigana = models.CharField(_("Furigana"), max_length=10, choices=Furigana, default=Furigana.ON)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("classroom:quiz", args=[self.pk])

    @property
    def learner_path(self) -> str:
        return reverse("classroom:quiz_link", args=[self.token])

    @property
    def is_exam(self) -> bool:
        return self.mode == self.Mode.EXAM

    @property
    def withholds_answers(self) -> bool:
        return self.is_exam and self.reveal != self.Reveal.FINISH

    @property
    def attempts_allowed(self) -> int | None:
        return self.max_attempts or (1 if self.is_exam else None)

    @property
    def takes_guests(self) -> bool:
        return (self.classroom or self).allow_guests

    @property
    def is_upcoming(self) -> bool:
        return self.opens_at is not None and timezone.now() < self.opens_at

    @property
    def is_closed(self) -> bool:
        return self.closes_at is not None and self.closes_at <= timezone.now()

    def deadline(self, started_at: datetime, extra_minutes: int) -> datetime | None:
        """Extra time also runs past the closing time, or it would be worth nothing in a timed lesson."""
        limit = started_at + timedelta(minutes=self.minutes) if self.minutes else None
        ends = [end for end in (limit, self.closes_at) if end]
        return min(ends) + timedelta(minutes=extra_minutes) if ends else None


class QuizQuestion(models.Model):
    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="questions")
    number = models.PositiveSmallIntegerField()
    version = models.ForeignKey(QuestionVersion, models.PROTECT, related_name="+")
    # One bit for each option that earns the point, so that the database can add up scores.
    accepted = models.PositiveIntegerField()
    void = models.BooleanField(default=False)
    sent_back = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["quiz", "number"], name="one_question_a_number")]

    def __str__(self) -> str:
        return self.item.target

    @property
    def item(self) -> Item:
        return self.version.item

    def accepts(self, choice: int | None) -> bool:
        return choice is not None and bool(self.accepted >> choice & 1)


class ExtraTime(models.Model):
    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="extra_times")
    learner = models.ForeignKey(User, models.CASCADE, related_name="extra_times")
    minutes = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["quiz", "learner"], name="one_extra_time_a_learner")]

    def __str__(self) -> str:
        return f"{self.learner} +{self.minutes}"


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def counted(self) -> "AttemptQuerySet":
        """All but a teacher's trials of their own quiz."""
        return self.filter(trial=False)

    def running(self) -> "AttemptQuerySet":
        return self.filter(Q(ends_at=None) | Q(ends_at__gt=timezone.now()), submitted=False)

    def finished(self) -> "AttemptQuerySet":
        return self.filter(Q(submitted=True) | Q(ends_at__lte=timezone.now()))

    def revealed(self) -> "AttemptQuerySet":
        """Those whose score and answers their learner may see. Closing waits for anyone with extra time."""
        anyone_running = Exists(Attempt.objects.counted().running().filter(quiz=OuterRef("quiz")))
        closed = Q(quiz__reveal=Quiz.Reveal.CLOSE, quiz__closes_at__lte=timezone.now()) & ~anyone_running
        return self.finished().filter(
            Q(quiz__mode=Quiz.Mode.PRACTICE)
            | Q(quiz__reveal=Quiz.Reveal.FINISH)
            | Q(quiz__released=True)
            | closed
        )

    def scored(self) -> "AttemptQuerySet":
        counts = Q(answers__question__void=False)
        point = F("answers__question__accepted").bitrightshift(F("answers__choice")).bitand(1)
        return self.annotate(
            score=Sum(point, filter=counts, default=0, output_field=models.IntegerField()),
            out_of=Count("answers", filter=counts),
            answered=Count("answers__choice"),
        )


class Attempt(models.Model):
    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="attempts")
    learner = models.ForeignKey(User, models.CASCADE, related_name="attempts")
    number = models.PositiveSmallIntegerField()
    trial = models.BooleanField(default=False)
    started_at = models.DateTimeField(default=timezone.now)
    # The deadline, and once submitted the moment of that. Nothing has to run for an attempt to end.
    ends_at = models.DateTimeField(null=True)
    submitted = models.BooleanField(default=False)
    reopened = models.BooleanField(default=False)
    misses_collected = models.BooleanField(default=False)

    objects = AttemptQuerySet.as_manager()

    # From `scored`.
    score: int
    out_of: int
    answered: int

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["quiz", "learner", "number"], name="one_attempt_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.learner}: {self.quiz} ({self.number})"

    def get_absolute_url(self) -> str:
        return reverse("classroom:attempt", args=[self.pk])

    @property
    def is_running(self) -> bool:
        return not self.submitted and (self.ends_at is None or timezone.now() < self.ends_at)

    @property
    def is_revealed(self) -> bool:
        return Attempt.objects.revealed().filter(pk=self.pk).exists()

    @property
    def percent(self) -> int:
        return round(100 * self.score / self.out_of) if self.out_of else 0


class Answer(models.Model):
    """A question's place in an attempt. The row exists from the start, so saving can never double it."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="answers", db_index=False)
    question = models.ForeignKey(QuizQuestion, models.CASCADE, related_name="answers")
    position = models.PositiveSmallIntegerField()
    # The item's options in the order shown, as "2031". A browser knows an option only by its place here.
    layout = models.CharField(max_length=10)
    choice = models.PositiveSmallIntegerField(null=True)
    # Milliseconds by the server's clock, so that a late retry cannot undo a newer choice.
    given_at = models.BigIntegerField(default=0)
    reported = models.BooleanField(default=False)
    report = models.TextField(blank=True)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["attempt", "position"], name="one_answer_a_position")]

    def __str__(self) -> str:
        return f"{self.attempt}: {self.position}"

    @property
    def is_right(self) -> bool:
        return self.question.accepts(self.choice)


class Regrade(models.Model):
    class Action(models.TextChoices):
        VOID = "void", _("Voided")
        RESTORE = "restore", _("Counted again")
        ACCEPT = "accept", _("Accepted another option")
        WITHDRAW = "withdraw", _("Stopped accepting an option")

    question = models.ForeignKey(QuizQuestion, models.CASCADE, related_name="regrades")
    action = models.CharField(max_length=10, choices=Action)
    option = models.PositiveSmallIntegerField(null=True)
    note = models.CharField(max_length=200, blank=True)
    attempts_affected = models.PositiveIntegerField()
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.get_action_display()

    @property
    def option_text(self) -> str:
        return "" if self.option is None else self.question.item.options[self.option].text


class ReviewCard(models.Model):
    """A word that a learner missed, and when to ask it again."""

    learner = models.ForeignKey(User, models.CASCADE, related_name="cards")
    word = models.TextField()
    miss = models.ForeignKey(Answer, models.CASCADE, related_name="+")
    memory = models.JSONField(help_text="An fsrs.Card")
    due_at = models.DateTimeField()
    reviews = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["learner", "word"], name="one_card_a_word")]

    def __str__(self) -> str:
        return self.word
