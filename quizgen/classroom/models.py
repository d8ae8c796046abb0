"""Classes, quizzes and what learners answered. An attempt's score is computed, so none goes stale."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Count, Exists, F, OuterRef, Q, Sum
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from common import rounding
from common.errors import UserError
from quizgen.accounts import codes
from quizgen.accounts.models import User
from quizgen.classroom import modes
from quizgen.items.item import Item
from quizgen.questions.arranging import PLACES
from quizgen.questions.models import QuestionVersion

MAX_QUESTIONS = 100
MAX_LEARNERS = 2000
MAX_ATTEMPTS = 100
MAX_MINUTES = 24 * 60
# Further changes of one answer still count, and only go unrecorded.
MAX_CHOICES_KEPT = 100
MAX_POINTS = 1000
# The opening time of a quiz that waits for its teacher to open it, as a copy does.
UNSCHEDULED = datetime(2200, 1, 1, tzinfo=UTC)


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


class ClassroomQuerySet(models.QuerySet["Classroom"]):
    def managed_by(self, teacher: User) -> "ClassroomQuerySet":
        """The classes that a teacher owns or co-teaches. Every teacher's page asks this."""
        return self.filter(Q(teacher=teacher) | Q(pk__in=teacher.classrooms_co_taught.values("pk")))

    def current(self) -> "ClassroomQuerySet":
        return self.filter(archived=False)


class Classroom(Joinable):
    teacher = models.ForeignKey(User, models.PROTECT, related_name="classrooms_taught")
    name = models.CharField(_("Name of the class"), max_length=80)
    open_to_join = models.BooleanField(_("New learners may join"), default=True)
    learners = models.ManyToManyField(User, related_name="classrooms")
    co_teachers = models.ManyToManyField(User, related_name="classrooms_co_taught")
    roster_only = models.BooleanField(
        _("Only learners on the roster may enter the class and its quizzes"), default=False
    )
    archived = models.BooleanField(default=False)

    objects = ClassroomQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("classroom:class", args=[self.pk])

    @property
    def learner_path(self) -> str:
        return reverse("classroom:class_link", args=[self.token])

    def has(self, user: User) -> bool:
        return self.learners.filter(pk=user.pk).exists()

    def lists(self, user: User) -> bool:
        return self.roster.filter(learner=user).exists()

    def shuts_out(self, user: User | None) -> bool:
        return self.roster_only and not (user and self.has(user) and self.lists(user))

    def is_led_by(self, manager: User) -> bool:
        """Co-teachers stand in for an owner whose account is disabled."""
        return manager.pk == self.teacher_id or not self.teacher.is_active

    def refuse_if_archived(self) -> None:
        if self.archived:
            raise UserError("The class is archived. Bring it back first.")


class RosterEntry(models.Model):
    """A learner as the school knows them. It outlasts their leaving, so that an import brings them back."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="roster")
    learner = models.ForeignKey(User, models.CASCADE, related_name="roster_entries")
    name = models.CharField(_("Name"), max_length=80)
    reading = models.CharField(_("Reading"), max_length=80, blank=True)
    number = models.CharField(_("Student number"), max_length=80, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["classroom", "learner"], name="one_entry_a_learner")]

    def __str__(self) -> str:
        return self.name


class QuizQuerySet(models.QuerySet["Quiz"]):
    def managed_by(self, teacher: User) -> "QuizQuerySet":
        """A class's quizzes stay with the class when the teacher who made them leaves it."""
        classes = Classroom.objects.managed_by(teacher)
        return self.filter(Q(classroom__in=classes) | Q(classroom=None, teacher=teacher))

    def with_anyone_running(self) -> "QuizQuerySet":
        """Spares each quiz a query of its own."""
        running = Attempt.objects.counted().running().filter(quiz=OuterRef("pk"))
        return self.annotate(anyone_running=Exists(running))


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
    # What `closes_at` was before "Close now", for "Open now" to put back.
    planned_close = models.DateTimeField(null=True)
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
    exam_allows_guests = models.BooleanField(_("Anyone may sit this exam with just a name"), default=True)
    # Their names, in order. A quiz may have none.
    sections = models.JSONField(default=list)
    # With the school's other teachers, who may read and copy it.
    shared = models.BooleanField(default=False)

    objects = QuizQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("classroom:quiz", args=[self.pk])

    @property
    def learner_path(self) -> str:
        return reverse("classroom:quiz_link", args=[self.token])

    def is_led_by(self, manager: User) -> bool:
        """Whether one of those who manage it may also delete it or share it with the school."""
        return manager.pk == self.teacher_id or bool(self.classroom and self.classroom.is_led_by(manager))

    @property
    def delivery(self) -> modes.Mode:
        return modes.MODES[self.mode]

    @property
    def withholds_answers(self) -> bool:
        return self.delivery.is_assessed and self.reveal != self.Reveal.FINISH

    @cached_property
    def anyone_running(self) -> bool:
        return Attempt.objects.counted().running().filter(quiz=self).exists()

    @property
    def answers_are_out(self) -> bool:
        """By this quiz's own settings; `secrecy` says what a learner sees. Closing waits for extra time."""
        if not self.withholds_answers or self.released:
            return True
        return self.reveal == self.Reveal.CLOSE and self.is_closed and not self.anyone_running

    @property
    def attempts_allowed(self) -> int | None:
        return self.max_attempts or self.delivery.default_attempts

    @property
    def is_upcoming(self) -> bool:
        return self.opens_at is not None and timezone.now() < self.opens_at

    @property
    def is_unscheduled(self) -> bool:
        return self.opens_at == UNSCHEDULED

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
    # Its section's place among the quiz's.
    section = models.PositiveSmallIntegerField(default=0)
    # The order of its options on paper, and wherever they are not shuffled. See `Answer.layout`.
    layout = models.CharField(max_length=10, default=PLACES)
    # Starts as the version's own. It is kept here because it may change, and a version may not.
    explanation = models.TextField(blank=True, default="")
    # One bit for each option that earns the point, so that the database can add up scores.
    accepted = models.PositiveIntegerField()
    void = models.BooleanField(default=False)
    sent_back = models.BooleanField(default=False)
    has_unread_report = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["quiz", "number"], name="one_question_a_number")]

    def __str__(self) -> str:
        return self.item.target

    @property
    def item(self) -> Item:
        item = self.version.item
        return item if item.explanation == self.explanation else replace(item, explanation=self.explanation)

    def accepts(self, choice: int | None) -> bool:
        return choice is not None and bool(self.accepted >> choice & 1)


class Subject(models.Model):
    """One of `subjects.of` a question, stored so that the database can find its likes in other quizzes."""

    question = models.ForeignKey(QuizQuestion, models.CASCADE, related_name="subjects")
    digest = models.BigIntegerField(db_index=True)
    # It names the question in the bank, which its copies in other teachers' banks name too.
    is_original = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.digest)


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
        """All but a teacher's trials."""
        return self.filter(trial=False)

    def running(self) -> "AttemptQuerySet":
        return self.filter(Q(ends_at=None) | Q(ends_at__gt=timezone.now()), submitted=False)

    def finished(self) -> "AttemptQuerySet":
        return self.filter(Q(submitted=True) | Q(ends_at__lte=timezone.now()))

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
    # The learner's name at the start, so that renaming changes no result.
    name = models.CharField(max_length=150, default="")
    trial = models.BooleanField(default=False)
    started_at = models.DateTimeField(default=timezone.now)
    # The deadline, and once submitted the moment of that. Nothing has to run for an attempt to end.
    ends_at = models.DateTimeField(null=True)
    submitted = models.BooleanField(default=False)
    reopened = models.BooleanField(default=False)
    # The exam's answers have been out since it ended, even if they are hidden again now.
    answers_were_out = models.BooleanField(default=False)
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
        """For its teacher. What the learner sees is for `secrecy` to say."""
        if self.answers_were_out:
            return True
        return (
            Attempt.objects.finished().filter(pk=self.pk).exists()
            and Quiz.objects.get(pk=self.quiz_id).answers_are_out
        )

    @property
    def percent(self) -> int | None:
        """None if every question is void."""
        return int(rounding.percent(self.score / self.out_of)) if self.out_of else None


class Answer(models.Model):
    """A question's place in an attempt. The row exists from the start, so saving can never double it."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="answers", db_index=False)
    question = models.ForeignKey(QuizQuestion, models.CASCADE, related_name="answers")
    position = models.PositiveSmallIntegerField()
    # The item's options in the order shown, as "2031". A browser knows an option only by its place here.
    layout = models.CharField(max_length=10)
    choice = models.PositiveSmallIntegerField(null=True)
    # Milliseconds, by the device's estimate of the server's clock, so a retry cannot undo a newer choice.
    given_at = models.BigIntegerField(default=0)
    reported = models.BooleanField(default=False)
    # The learner's notes, one a line.
    report = models.TextField(blank=True)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["attempt", "position"], name="one_answer_a_position")]

    def __str__(self) -> str:
        return f"{self.attempt}: {self.position}"

    @property
    def is_right(self) -> bool:
        return self.question.accepts(self.choice)

    def gives_way_to(self, given_at: int) -> bool:
        return self.attempt.quiz.delivery.replaces(None if self.choice is None else self.given_at, given_at)


class Choice(models.Model):
    """Each choice that has stood as an answer, in the order in which the server received them."""

    answer = models.ForeignKey(Answer, models.CASCADE, related_name="choices")
    option = models.PositiveSmallIntegerField()
    received_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.answer.question.item.options[self.option].text


def moment(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, UTC)


class LateAnswer(models.Model):
    """A choice that reached the server after its attempt had ended. It counts if the teacher accepts it."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting for the teacher")
        ACCEPTED = "accepted", _("Accepted")
        DECLINED = "declined", _("Not counted")

    answer = models.ForeignKey(Answer, models.CASCADE, related_name="late")
    choice = models.PositiveSmallIntegerField()
    # The device's word for it, which nothing can confirm.
    given_at = models.BigIntegerField()
    received_at = models.DateTimeField(default=timezone.now)
    attempt_ended_at = models.DateTimeField()
    key_was_out = models.BooleanField()
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)

    def __str__(self) -> str:
        return self.answer.question.item.options[self.choice].text

    @property
    def given(self) -> datetime:
        return moment(self.given_at)

    @property
    def was_given_in_time(self) -> bool:
        return self.given <= self.attempt_ended_at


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


class PaperTest(models.Model):
    """A column of the gradebook that is no quiz."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="paper_tests")
    title = models.CharField(_("Title"), max_length=200)
    day = models.DateField(_("Date"), default=timezone.localdate)
    out_of = models.PositiveSmallIntegerField(
        _("Full marks"), default=100, validators=[MinValueValidator(1), MaxValueValidator(MAX_POINTS)]
    )

    def __str__(self) -> str:
        return self.title


class Mark(models.Model):
    """What a teacher typed for a paper test, or for a quiz that the learner sat on paper or missed."""

    learner = models.ForeignKey(User, models.CASCADE, related_name="marks")
    paper_test = models.ForeignKey(PaperTest, models.CASCADE, null=True, related_name="marks")
    quiz = models.ForeignKey(Quiz, models.CASCADE, null=True, related_name="marks")
    # None for an absence.
    score = models.DecimalField(max_digits=6, decimal_places=2, null=True)
    # Voiding a question cannot regrade a typed score, so it keeps the total that it was given under.
    out_of = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["paper_test", "learner"], name="one_mark_a_paper_test"),
            models.UniqueConstraint(fields=["quiz", "learner"], name="one_mark_a_quiz"),
        ]

    def __str__(self) -> str:
        return f"{self.learner}: {self.paper_test or self.quiz}"
