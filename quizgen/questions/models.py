"""The bank: each teacher's questions, and every version that they have had."""

import uuid
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from lexicon.script import searchable
from quizgen.accounts.models import User
from quizgen.items.item import DEFAULT_KIND, Item


class EditConflict(Exception):
    """The question has changed since the editor last saw it."""


class Batch(models.Model):
    """Questions that were made or imported together."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="batches")
    title = models.CharField(max_length=200, blank=True)
    # A name and not a reference, because questions outlive the model that suggested them.
    model_name = models.CharField(max_length=200, blank=True)
    seed = models.BigIntegerField(null=True)
    asked = models.PositiveIntegerField(null=True)
    left_out = models.JSONField(default=list)
    # The text that the questions were made from, to be printed with them.
    passage = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"{reverse('questions:review')}?batch={self.pk}"

    def fell_short(self) -> bool:
        return self.questions.count() < (self.asked or 0)


class WordList(models.Model):
    """A list as it was read, while its teacher checks it. Only the latest few are kept."""

    KEPT = 10

    owner = models.ForeignKey(User, models.CASCADE, related_name="word_lists")
    title = models.CharField(max_length=200)
    lines = models.JSONField()
    # The rest of the form that it came with.
    order = models.JSONField()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("questions:word_list", args=[self.pk])


class Tag(models.Model):
    name = models.CharField(max_length=40, unique=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def named(cls, names: Iterable[str]) -> list["Tag"]:
        return [cls.objects.get_or_create(name=name)[0] for name in names]


class QuestionQuerySet(models.QuerySet["Question"]):
    def of(self, user: User) -> "QuestionQuerySet":
        return self.filter(owner=user, deleted=False).select_related("current")

    def approved_for(self, user: User) -> "QuestionQuerySet":
        return self.of(user).filter(status=Question.Status.APPROVED)

    def words_of(self, user: User, seed: int | None) -> frozenset[str]:
        """Those not rejected. For a seed that was used before, as they were then, so that it repeats."""
        words = list(self.of(user).exclude(status=Question.Status.REJECTED).values_list("pk", "target"))
        if words and seed is not None:
            same_seed = Question.objects.filter(batch__owner=user, batch__seed=seed)
            if first := min(same_seed.values_list("pk", flat=True), default=None):
                words = [(pk, word) for pk, word in words if pk < first]
        return frozenset(word for _, word in words)

    def doubtful_first(self) -> "QuestionQuerySet":
        concerned = models.Exists(Concern.objects.filter(question=models.OuterRef("pk"), settled=False))
        return self.annotate(concerned=concerned).order_by(
            "-concerned", models.F("confidence").asc(nulls_last=True), "pk"
        )

    def search(self, text: str) -> "QuestionQuerySet":
        return self.filter(*[models.Q(words__contains=word) for word in searchable(text).split()[:10]])

    @transaction.atomic
    def add(self, owner: User, items: Iterable[Item], **fields: Any) -> list["Question"]:
        items = list(items)
        questions = Question.objects.bulk_create(
            Question(owner=owner, **_columns(item), **fields) for item in items
        )
        versions = QuestionVersion.objects.bulk_create(
            QuestionVersion(question=question, number=1, data=item.to_json(), author=owner)
            for question, item in zip(questions, items, strict=True)
        )
        first = QuestionVersion.objects.filter(question=models.OuterRef("pk")).values("pk")
        added = Question.objects.filter(pk__in=[question.pk for question in questions])
        added.update(current=models.Subquery(first))
        for question, version in zip(questions, versions, strict=True):
            question.current = version
        return questions


class Question(models.Model):
    class Status(models.TextChoices):
        DRAFT = "draft", _("To review")
        APPROVED = "approved", _("Approved")
        REJECTED = "rejected", _("Rejected")

    class Fault(models.TextChoices):
        WRONG_KEY = "wrong-key", _("Wrong answer")
        SECOND_ANSWER = "second-answer", _("Two right answers")
        SENTENCE = "sentence", _("Poor sentence")
        WORD = "word", _("Word not wanted")
        OTHER = "other", _("Something else")

    owner = models.ForeignKey(User, models.CASCADE, related_name="questions")
    batch = models.ForeignKey(Batch, models.SET_NULL, null=True, related_name="questions")
    current = models.ForeignKey("QuestionVersion", models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    fault = models.CharField(max_length=20, choices=Fault, blank=True)
    tags = models.ManyToManyField(Tag, related_name="questions")
    # Quizzes and answers point at the versions, so deleting only hides a question.
    deleted = models.BooleanField(default=False)
    # False once the teacher has released its word, so that its rejection or correction is forgotten.
    teaches = models.BooleanField(default=True)
    # Counts every change, so that an editor can tell whether someone else came first.
    revision = models.PositiveIntegerField(default=1)
    # Names the question in other programs, whichever installation it came from.
    uid = models.UUIDField(default=uuid.uuid4, editable=False)
    changed_at = models.DateTimeField(default=timezone.now)
    # While it is approved, the school's other teachers may read and copy it.
    shared = models.BooleanField(default=False)
    # The first of the line of questions from which it was copied.
    original = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    # Copied from the current version, for searching and sorting.
    target = models.TextField()
    kind = models.CharField(max_length=20, default=DEFAULT_KIND)
    level = models.CharField(max_length=2, blank=True)
    confidence = models.FloatField(null=True)
    words = models.TextField()

    objects = QuestionQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["owner", "status"])]

    def __str__(self) -> str:
        return self.target

    def get_absolute_url(self) -> str:
        return reverse("questions:edit", args=[self.pk])

    @property
    def version(self) -> "QuestionVersion":
        """`current`, which is empty only while the question is being added."""
        assert self.current
        return self.current

    @property
    def item(self) -> Item:
        return self.version.item

    @property
    def family(self) -> int:
        """The same for a question and all its copies."""
        return self.original_id or self.pk

    @transaction.atomic
    def revise(self, item: Item, author: User) -> None:
        """Make a new version. Raises EditConflict unless `revision` is still the stored one."""
        self._change(teaches=self.teaches or item != self.item, **_columns(item))
        if item == self.item:
            return
        self.current = self.versions.create(
            number=self.versions.count() + 1, data=item.to_json(), author=author
        )
        self.save(update_fields=["current"])

    def restore(self, version: "QuestionVersion") -> None:
        self._change(current=version, **_columns(version.item))

    @transaction.atomic
    def decide(self, status: str, fault: str = "") -> None:
        """Approve, reject or reopen. Raises EditConflict as `revise` does."""
        self._change(status=status, fault=fault, teaches=self.teaches or bool(fault))
        if status != self.Status.DRAFT:
            self.concerns.update(settled=True)

    @transaction.atomic
    def send_back(self, reason: str, note: str = "") -> None:
        """Return an approved question to the review queue. An unsettled concern is not repeated."""
        if not self.concerns.filter(reason=reason, note=note, settled=False).exists():
            self.concerns.create(reason=reason, note=note)
            Question.objects.filter(pk=self.pk, status=self.Status.APPROVED).update(
                status=self.Status.DRAFT, **changed()
            )
            self.refresh_from_db(fields=["status", "revision"])

    def _change(self, **fields: Any) -> None:
        fields |= {"revision": self.revision + 1, "changed_at": timezone.now()}
        if not Question.objects.filter(pk=self.pk, revision=self.revision).update(**fields):
            raise EditConflict
        for name, value in fields.items():
            setattr(self, name, value)


def changed() -> dict[str, Any]:
    """For `update`, so that whoever has one of the questions open is told."""
    return {"revision": models.F("revision") + 1, "changed_at": timezone.now()}


def _columns(item: Item) -> dict[str, Any]:
    words = [item.target, item.reading, item.meaning, item.stem.text]
    words += [text for option in item.options for text in (option.text, option.lemma, option.reading)]
    return {
        "target": item.target,
        "kind": item.kind,
        "level": item.level,
        "confidence": item.confidence,
        "words": searchable(" ".join(words)),
    }


class QuestionVersion(models.Model):
    """What a learner was shown. It never changes."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    data = models.JSONField()
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "number"], name="one_version_a_number")]

    def __str__(self) -> str:
        return f"{self.item.target} ({self.number})"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("A version never changes; call Question.revise.")
        super().save(*args, **kwargs)

    @cached_property
    def item(self) -> Item:
        return Item.from_json(self.data)


class Concern(models.Model):
    """Why a question came back from the classroom."""

    class Reason(models.TextChoices):
        REPORTED = "reported", _("A learner reported this question")
        STATISTICS = "statistics", _("This question behaved badly in a quiz")

    question = models.ForeignKey(Question, models.CASCADE, related_name="concerns")
    reason = models.CharField(max_length=40, choices=Reason)
    note = models.TextField(blank=True)
    settled = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.get_reason_display()
