"""What a learner studies by themselves."""

from functools import cached_property

from django.db import models
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from embeddings.models import VectorModel
from quizgen.accounts.models import User
from quizgen.classroom.models import Answer, Classroom
from quizgen.items.item import Item
from quizgen.questions.models import QuestionVersion
from quizgen.study.words import Word


class OfWord(models.Model):
    """The columns of a `Word`."""

    name = models.TextField(default="")
    word = models.TextField()
    entry = models.PositiveIntegerField(default=0)
    sense = models.PositiveSmallIntegerField(default=0)
    level = models.CharField(max_length=2, default="")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.word

    @property
    def studied(self) -> Word:
        return Word(self.word, self.entry, self.sense, self.level)


def columns(word: Word) -> dict[str, str | int]:
    return {
        "name": word.name,
        "word": word.text,
        "entry": word.entry,
        "sense": word.sense,
        "level": word.level,
    }


class StudyList(models.Model):
    """Words that a teacher has assigned to a class."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="study_lists")
    title = models.CharField(max_length=200)
    # Whose approved questions on its words may be asked.
    bank = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    left_out = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("study:list", args=[self.pk])


class ListedWord(OfWord):
    study_list = models.ForeignKey(StudyList, models.CASCADE, related_name="words")
    written = models.JSONField(help_text="A lexicon.lookup.Written")
    meaning = models.TextField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["study_list", "name"], name="a_word_once_in_a_list")]


class Plan(models.Model):
    """New words come from one of a level, a field and a list. With none, study is review alone."""

    learner = models.OneToOneField(User, models.CASCADE, related_name="plan")
    level = models.CharField(max_length=2, blank=True)
    field = models.ForeignKey(VectorModel, models.SET_NULL, null=True, related_name="+")
    study_list = models.ForeignKey(StudyList, models.SET_NULL, null=True, related_name="plans")
    # Where in the source the search for a new word goes on, so that words with no question are passed once.
    position = models.PositiveIntegerField(default=0)
    goal = models.PositiveSmallIntegerField(default=20)
    furigana = models.BooleanField(default=True)
    # The day on which the learner chose to go on past its end.
    going_on = models.DateField(null=True)

    def __str__(self) -> str:
        return str(self.level or self.field or self.study_list or "")


class CardQuerySet(models.QuerySet["Card"]):
    def due(self) -> "CardQuerySet":
        midnight = timezone.localtime().replace(hour=23, minute=59, second=59, microsecond=999_999)
        return self.filter(due_at__lte=midnight)


class Card(OfWord):
    """A word that a learner has met or missed, and when to ask it again."""

    learner = models.ForeignKey(User, models.CASCADE, related_name="cards")
    # The latest miss in a quiz. The card outlives it.
    miss = models.ForeignKey(Answer, models.SET_NULL, null=True, related_name="+")
    field = models.ForeignKey(VectorModel, models.SET_NULL, null=True, related_name="+")
    memory = models.JSONField(help_text="An fsrs.Card")
    due_at = models.DateTimeField()
    reviews = models.PositiveIntegerField(default=0)
    is_known = models.BooleanField(default=False)
    asked_at = models.DateTimeField(null=True)

    objects = CardQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["learner", "name"], name="one_card_a_sense")]


class Turn(OfWord):
    """One question that was shown, and its answer. It outlives its card, its quiz and its question."""

    learner = models.ForeignKey(User, models.CASCADE, related_name="turns")
    kind = models.CharField(max_length=20, default="")
    fingerprint = models.BigIntegerField(null=True)
    context = models.BigIntegerField(null=True)
    # The item in the order shown. Only a learner's last few turns keep it.
    data = models.JSONField(null=True)
    # One bit for each right option, since a regrade may have accepted a second.
    accepted = models.PositiveIntegerField(default=0)
    version = models.ForeignKey(QuestionVersion, models.SET_NULL, null=True, related_name="+")
    field = models.ForeignKey(VectorModel, models.SET_NULL, null=True, related_name="+")
    is_new = models.BooleanField(default=False)
    option = models.PositiveSmallIntegerField(null=True)  # None for "I don't know"
    is_right = models.BooleanField(default=False)
    # Both are empty until it is answered. The day is the school's.
    received_at = models.DateTimeField(null=True)
    day = models.DateField(null=True)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["learner", "day"]), models.Index(fields=["learner", "name"])]
        constraints = [
            models.UniqueConstraint(fields=["learner"], condition=models.Q(day=None), name="one_open_turn")
        ]

    @cached_property
    def item(self) -> Item:
        return Item.from_json(self.data or {})


class ProblemReport(models.Model):
    """A learner's complaint, which withdraws the question for them."""

    learner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="study_reports")
    family = models.BigIntegerField()
    data = models.JSONField()
    note = models.CharField(_("What is wrong?"), max_length=300, blank=True)
    settled = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["learner", "family"], name="one_report_a_question")]

    def __str__(self) -> str:
        return self.item.target

    @cached_property
    def item(self) -> Item:
        return Item.from_json(self.data)


@receiver(pre_delete, sender=User)
def _forget_reporter(instance: User, **_signal: object) -> None:
    """A question stays flagged until an admin has looked at it, with nothing of who said what."""
    instance.study_reports.filter(settled=True).delete()
    instance.study_reports.update(note="")


class Withdrawal(models.Model):
    """A question that an admin has taken out of everyone's study. It outlasts its reporters' erasure."""

    family = models.BigIntegerField(unique=True)
    data = models.JSONField()

    def __str__(self) -> str:
        return self.item.target

    @cached_property
    def item(self) -> Item:
        return Item.from_json(self.data)


class Placement(models.Model):
    """One sitting of the placement test. What it found is kept, since difficulties go on changing."""

    learner = models.ForeignKey(User, models.CASCADE, related_name="placements")
    finished_at = models.DateTimeField(null=True)
    ability = models.FloatField(null=True)
    # Each is the low end of its interval, the estimate and the high end.
    levels = models.JSONField(default=list)
    vocabulary = models.JSONField(default=list)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["learner"], condition=models.Q(finished_at=None), name="one_open_placement"
            )
        ]

    def __str__(self) -> str:
        return self.levels[1] if self.levels else ""


class PlacementTurn(OfWord):
    placement = models.ForeignKey(Placement, models.CASCADE, related_name="turns")
    number = models.PositiveSmallIntegerField()
    fingerprint = models.BigIntegerField()
    # The item in the order shown, until it is answered.
    data = models.JSONField(null=True)
    difficulty = models.FloatField()
    variance = models.FloatField()
    is_right = models.BooleanField(null=True)  # None for "I don't know"
    received_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["placement", "number"], name="one_turn_a_number")]

    @cached_property
    def item(self) -> Item:
        return Item.from_json(self.data or {})


class Difficulty(models.Model):
    """What the school's answers say of an item, on the scale of `rasch`."""

    fingerprint = models.BigIntegerField(primary_key=True)
    value = models.FloatField()
    variance = models.FloatField()
    answers = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.value:.2f}"
