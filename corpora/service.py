"""What the pages and the commands both do."""

import shutil
from pathlib import Path
from typing import Any
from uuid import UUID, uuid4

from django.conf import settings
from django.db import IntegrityError, transaction

from corpora.importing import pipeline
from corpora.models import NAME_LENGTH, Corpus, Selection
from corpora.rules import MAINTENANCE, SUBJECTS, Rules
from jobs.errors import UserError
from jobs.progress import Progress


def check_name(name: str, model: type[Corpus | Selection] = Corpus) -> str:
    name = name.strip()
    if not 0 < len(name) <= NAME_LENGTH or not name.replace("\u3000", " ").isprintable():
        raise UserError("A name takes 1 to %(limit)d characters, on one line.", limit=NAME_LENGTH)
    if model.objects.filter(name=name).exists():
        raise _taken(name)
    return name


def _taken(name: str) -> UserError:
    return UserError("The name “%(name)s” is taken. Choose another.", name=name)


def _save(new: Corpus | Selection) -> None:
    try:
        with transaction.atomic():
            new.save()
    except IntegrityError:
        raise _taken(new.name) from None


def import_corpus(progress: Progress, name: str, files: list[str]) -> dict[str, Any]:
    key = _key_of_this_import(progress.workdir)
    corpus = Corpus.objects.filter(key=key).first()
    if not corpus:
        corpus = Corpus(name=check_name(name), key=key)
        _import_into(corpus, [Path(file) for file in files], progress)
    counts = {
        field: getattr(corpus, field) for field in ("name", "articles", "categories", "tokens", "dropped")
    }
    return {**counts, "url": corpus.get_absolute_url()}


def _key_of_this_import(workdir: Path) -> UUID:
    """Kept on disk, so that a job that crashed after moving its folder into place finds it again."""
    marker = next(workdir.glob("*.corpus-key"), None) or workdir / f"{uuid4()}.corpus-key"
    marker.touch()
    return UUID(marker.stem)


def _import_into(corpus: Corpus, paths: list[Path], progress: Progress) -> None:
    building = corpus.folder if corpus.folder.exists() else progress.workdir / "corpus"
    about = pipeline.build(paths, building, settings.CACHE_DIR, progress)
    for field in ("articles", "categories", "tokens", "dropped", "sources"):
        setattr(corpus, field, about[field])
    corpus.size = sum(file.stat().st_size for file in building.rglob("*") if file.is_file())
    corpus.folder.parent.mkdir(exist_ok=True)
    building.rename(corpus.folder)
    try:
        _save(corpus)
    except UserError:
        shutil.rmtree(corpus.folder)
        raise


def create_selection(name: str, corpus: Corpus, rules: Rules) -> Selection:
    name = check_name(name, Selection)
    chosen = corpus.choose(rules)
    if not len(chosen.articles):
        raise UserError(
            "These rules take no article. Include more categories, go deeper or take a larger share."
        )
    selection = Selection(
        name=name,
        corpus=corpus,
        categories=chosen.categories,
        articles=len(chosen.articles),
        tokens=chosen.tokens,
    )
    selection.rules = rules
    _save(selection)
    return selection


def create_subject_selections(corpus: Corpus) -> list[Selection]:
    """Those of the paper's ten that this corpus has articles for, including any made before."""
    selections = []
    for subject in SUBJECTS:
        rules = Rules(include=[subject], patterns=list(MAINTENANCE))
        name = f"{corpus.name[: NAME_LENGTH - 10]}-{subject}"
        existing = corpus.selections.filter(name=name).first()
        if existing and existing.rules.include == rules.include:
            selections.append(existing)
        elif corpus.store().graph.get(subject) is not None and len(corpus.choose(rules).articles):
            selections.append(create_selection(name, corpus, rules))
    return selections
