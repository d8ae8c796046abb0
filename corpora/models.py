import shutil
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import models, transaction
from django.urls import reverse

from common.errors import UserError
from common.progress import Progress
from corpora import corpus_file, store
from corpora.arrays import Ints
from corpora.rules import Chosen, Rules, choose, limit_in

NAME_LENGTH = 100


def _names(rows: models.Manager) -> str:
    return ", ".join(rows.values_list("name", flat=True)[:20]) or "—"


class CorpusManager(models.Manager["Corpus"]):
    def named(self, name: str) -> "Corpus":
        if corpus := self.filter(name=name.strip()).first():
            return corpus
        raise UserError(
            "There is no corpus “%(name)s”. The corpora are: %(names)s", name=name, names=_names(self)
        )


class SelectionManager(models.Manager["Selection"]):
    def named(self, name: str) -> "Selection":
        if selection := self.filter(name=name.strip()).first():
            return selection
        raise UserError(
            "There is no selection “%(name)s”. The selections are: %(names)s", name=name, names=_names(self)
        )


class Corpus(models.Model):
    """Imported text. Its articles, tokens and categories are files that never change; see `corpora.store`."""

    name = models.CharField(max_length=NAME_LENGTH, unique=True)
    key = models.UUIDField(default=uuid4, unique=True, editable=False)
    articles = models.PositiveIntegerField()
    categories = models.PositiveIntegerField()
    tokens = models.PositiveBigIntegerField()
    size = models.PositiveBigIntegerField(help_text="Bytes on disk")
    dropped = models.JSONField(default=dict)
    sources = models.JSONField(default=list)
    created = models.DateTimeField(auto_now_add=True)

    objects = CorpusManager()
    made_by = "corpora."

    class Meta:
        ordering = ["name"]
        verbose_name_plural = "corpora"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("corpora:corpus", args=[self.pk])

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        deleted = super().delete(*args, **kwargs)
        transaction.on_commit(store.opened.cache_clear)
        transaction.on_commit(partial(shutil.rmtree, self.folder, ignore_errors=True))
        return deleted

    @property
    def folder(self) -> Path:
        return settings.DATA_DIR / "corpora" / self.key.hex

    def store(self) -> store.Store:
        return store.opened(self.folder)

    @property
    def limit(self) -> Rules | None:
        """None too if its files are missing, so that its page still opens."""
        with suppress(UserError):
            return limit_in(self.store())
        return None

    def choose(self, rules: Rules) -> Chosen:
        return choose(self.store(), rules)


class Selection(models.Model):
    """Saved rules. The corpus never changes, so they always give the same articles."""

    name = models.CharField(max_length=NAME_LENGTH, unique=True)
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="selections")
    saved_rules = models.JSONField(default=dict)
    categories = models.PositiveIntegerField()
    articles = models.PositiveIntegerField()
    tokens = models.PositiveBigIntegerField()
    created = models.DateTimeField(auto_now_add=True)

    objects = SelectionManager()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("corpora:selection", args=[self.pk])

    @property
    def rules(self) -> Rules:
        return Rules(**self.saved_rules)

    @rules.setter
    def rules(self, rules: Rules) -> None:
        self.saved_rules = asdict(rules)

    def article_ids(self) -> Ints:
        return self.corpus.choose(self.rules).articles

    def part(self) -> corpus_file.Part:
        return self.corpus.store(), self.article_ids()

    def write_tokens(self, path: Path, seed: int | None = None, progress: Progress | None = None) -> int:
        """Writes a gensim `corpus_file`, with its lines shuffled if a seed is given."""
        return corpus_file.write(path, [self.part()], seed, progress)
