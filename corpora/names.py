"""Names of corpora, selections and models. Work that is under way holds the name of what it will make."""

from itertools import chain, count, takewhile
from pathlib import Path
from typing import Any

from django.db import IntegrityError, transaction

from common.errors import UserError
from common.progress import Progress
from corpora.models import NAME_LENGTH
from jobs.service import unfinished

CLAIMED = "name-claimed"


def check(name: str, model: Any, asker: Progress | None = None) -> str:
    """`model.made_by` begins the dotted paths of the work that makes one, if any does."""
    name = name.strip()
    if not 0 < len(name) <= NAME_LENGTH or not name.replace("\u3000", " ").isprintable():
        raise UserError("A name takes 1 to %(limit)d characters, on one line.", limit=NAME_LENGTH)
    if model.objects.filter(name=name).exists():
        raise taken(name)
    makers = getattr(model, "made_by", ())
    for work in takewhile(lambda work: not asker or work.folder != asker.workdir, unfinished()):
        if work.is_active and work.path.startswith(makers) and work.params.get("name", "").strip() == name:
            raise UserError(
                "The name “%(name)s” is taken by “%(work)s”, which is under way. Choose another.",
                name=name,
                work=work.title,
            )
    return name


def taken(name: str) -> UserError:
    return UserError("The name “%(name)s” is taken. Choose another.", name=name)


def is_claimed(workdir: Path) -> bool:
    return (workdir / CLAIMED).exists()


def claim(progress: Progress, name: str, model: Any) -> str:
    """Checked only before the work begins. Later, a clash is no reason to throw the work away."""
    if not is_claimed(progress.workdir):
        check(name, model, progress)
        (progress.workdir / CLAIMED).touch()
    return name.strip()


def free(name: str, model: Any) -> str:
    numbered = (f"{name[: NAME_LENGTH - 6]} ({number})" for number in count(2))
    return next(own for own in chain([name], numbered) if not model.objects.filter(name=own).exists())


def save_under_a_free_name(row: Any, progress: Progress) -> None:
    wanted, model = row.name, type(row)
    while row.pk is None:
        row.name = free(wanted, model)
        try:
            with transaction.atomic():
                row.save()
        except IntegrityError:
            if not model.objects.filter(name=row.name).exists():
                raise
    if row.name != wanted:
        progress.log(f"The name “{wanted}” was taken meanwhile, so this is saved as “{row.name}”")
