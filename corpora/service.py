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
from jobs.foreground import discard_stopped
from jobs.progress import Params, Progress
from jobs.service import unfinished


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
    counts = build_corpus(progress, name, files)
    return {**counts, "url": Corpus.objects.named(counts["name"]).get_absolute_url()}


def build_corpus(progress: Progress, name: str, files: list[str]) -> dict[str, Any]:
    """The import without a link to its page, for which every view would have to be loaded."""
    key = _key_of_this_import(progress.workdir)
    corpus = Corpus.objects.filter(key=key).first()
    if not corpus:
        corpus = Corpus(name=check_name(name), key=key)
        _import_into(corpus, [Path(file) for file in files], progress)
    return {
        field: getattr(corpus, field) for field in ("name", "articles", "categories", "tokens", "dropped")
    }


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


def delete(doomed: Corpus | Selection) -> None:
    """Refused while work needs it: a training looks up its text by name, and again whenever it carries on.

    Work names what it reads in a parameter called `corpus` or `selections`.
    """
    selections = doomed.selections.all() if isinstance(doomed, Corpus) else [doomed]
    names = {selection.name for selection in selections}

    def reads_it(params: Params) -> bool:
        reads_corpus = isinstance(doomed, Corpus) and params.get("corpus", "").strip() == doomed.name
        return reads_corpus or any(name.strip() in names for name in params.get("selections", []))

    for title, params in unfinished():
        if reads_it(params):
            raise UserError(
                "“%(name)s” was not deleted, because “%(work)s” still needs it. "
                "Let that finish or cancel it; if it has failed, remove it from the list of jobs.",
                name=doomed.name,
                work=title,
            )
    doomed.delete()
    # The name is free again, and a checkpoint must not be carried on with other text.
    discard_stopped(reads_it)
