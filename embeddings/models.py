import shutil
import zlib
from contextlib import suppress
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import models, transaction
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from common import caching
from common.errors import UserError
from embeddings.field import record
from embeddings.store import Vectors, unpack

BUNDLED_FOLDER = Path(__file__).resolve().parent / "data" / "starter"

_open = lru_cache(maxsize=6)(Vectors.open)


@lru_cache(maxsize=6)
def _open_field(folder: Path, version: tuple[int, int] | None) -> record.Field:
    return record.Field.open(folder)


def bundled_location() -> Path:
    """Where the starter is unpacked."""
    files = sorted(BUNDLED_FOLDER.rglob("*.gz"))
    name = "-".join(["starter", *(f"{zlib.crc32(file.read_bytes()):x}" for file in files)])
    return settings.CACHE_DIR / name


@cache
def _open_bundled() -> Vectors:
    return Vectors.open(caching.built(bundled_location(), partial(unpack, BUNDLED_FOLDER)))


def models_folder() -> Path:
    return settings.DATA_DIR / "models"


class VectorModelQuerySet(models.QuerySet["VectorModel"]):
    def for_teachers(self) -> "VectorModelQuerySet":
        """The default comes first."""
        return self.filter(for_teachers=True).order_by("-is_default", "name")

    def default(self) -> "VectorModel | None":
        return self.for_teachers().first()

    def named(self, name: str) -> "VectorModel":
        if model := self.filter(name=name.strip()).first():
            return model
        names = ", ".join(self.values_list("name", flat=True)[:20]) or "—"
        raise UserError("There is no model “%(name)s”. The models are: %(names)s", name=name, names=names)


class VectorModel(models.Model):
    class Origin(models.TextChoices):
        BUNDLED = "bundled", _("Bundled")
        TRAINED = "trained", _("Trained")
        IMPORTED = "imported", _("Imported")
        REFINED = "refined", _("Refined")

    name = models.CharField(_("Name"), max_length=200, unique=True)
    origin = models.CharField(max_length=10, choices=Origin)
    folder_name = models.CharField(max_length=40, blank=True)
    words = models.PositiveIntegerField()
    dimensions = models.PositiveIntegerField()
    recipe = models.JSONField(default=dict)
    for_teachers = models.BooleanField(default=True)
    is_default = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    objects = VectorModelQuerySet.as_manager()
    made_by = "embeddings.service."

    class Meta:
        ordering = ["-is_default", "name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("embeddings:model", args=[self.pk])

    @property
    def is_bundled(self) -> bool:
        return self.origin == self.Origin.BUNDLED

    @property
    def folder(self) -> Path:
        return BUNDLED_FOLDER if self.is_bundled else models_folder() / self.folder_name

    def vectors(self) -> Vectors:
        return _open_bundled() if self.is_bundled else _open(self.folder)

    @property
    def has_field(self) -> bool:
        return (self.folder / record.FILE).exists()

    @property
    def field_version(self) -> tuple[int, int] | None:
        """It changes when any process replaces the field."""
        with suppress(FileNotFoundError):
            found = (self.folder / record.FILE).stat()
            return found.st_ino, found.st_mtime_ns
        return None

    def field(self) -> record.Field | None:
        return _open_field(self.folder, self.field_version) if self.has_field else None

    @transaction.atomic
    def make_default(self) -> None:
        VectorModel.objects.update(is_default=models.Q(pk=self.pk))
        VectorModel.objects.filter(pk=self.pk).update(for_teachers=True)

    def remove(self) -> None:
        """Delete the model and its files. If it was the default, the bundled model takes over."""
        with transaction.atomic():
            self.delete()
            if self.is_default:
                bundled = VectorModel.objects.filter(origin=self.Origin.BUNDLED)
                bundled.update(is_default=True, for_teachers=True)
        if not self.is_bundled:
            _open.cache_clear()
            _open_field.cache_clear()
            shutil.rmtree(self.folder, ignore_errors=True)


class Benchmark(models.Model):
    """An admin's own test: rows of five words, or of two words and a score."""

    class Kind(models.TextChoices):
        QUESTIONS = "questions", _("Four-option questions")
        PAIRS = "pairs", _("Scored word pairs")

    name = models.CharField(_("Name"), max_length=200, unique=True)
    kind = models.CharField(max_length=10, choices=Kind)
    size = models.PositiveIntegerField()
    rows = models.JSONField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class ReportQuerySet(models.QuerySet["Report"]):
    def record(self, kind: str, title: str, figures: dict[str, Any]) -> "Report":
        return self.create(kind=kind, title=Truncator(title).chars(300), figures=figures)


class Report(models.Model):
    """The figures of one run in the lab. They outlive the models that they describe."""

    class Kind(models.TextChoices):
        COMPARISON = "comparison", _("Comparison of models")
        SUBSETS = "subsets", _("Subset experiment (Toyota)")
        CONCEPTS = "concepts", _("Concept experiment (Ohno)")

    title = models.CharField(max_length=300)
    kind = models.CharField(max_length=10, choices=Kind)
    figures = models.JSONField()
    created = models.DateTimeField(auto_now_add=True)

    objects = ReportQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("embeddings:report", args=[self.pk])
