"""What the pages and the commands both do."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any
from uuid import UUID, uuid4

import numpy as np
from django.conf import settings
from django.db import IntegrityError, transaction

from common.progress import Params, Progress
from corpora import names
from corpora.arrays import Ints
from corpora.corpus_file import Part
from corpora.importing import pipeline
from corpora.models import NAME_LENGTH, Corpus, Selection
from corpora.rules import MAINTENANCE, SUBJECTS, Rules, choose, some_articles
from corpora.store import Store
from jobs.service import release, unfinished


def import_corpus(
    progress: Progress, name: str, files: list[str], only: Params | None = None, fetched: Params | None = None
) -> dict[str, Any]:
    """`only` has the rules for the articles to take, and `fetched` those that fetched the files."""
    counts = build_corpus(progress, name, files, only, fetched)
    return {**counts, "url": Corpus.objects.named(counts["name"]).get_absolute_url()}


def build_corpus(
    progress: Progress, name: str, files: list[str], only: Params | None = None, fetched: Params | None = None
) -> dict[str, Any]:
    """The import without a link to its page, for which every view would have to be loaded."""
    key = _key_of_this_import(progress.workdir)
    corpus = Corpus.objects.filter(key=key).first()
    if not corpus:
        corpus = Corpus(name=names.claim(progress, name, Corpus), key=key)
        limits = (Rules(**rules) if rules else None for rules in (only, fetched))
        _import_into(corpus, [Path(file) for file in files], progress, *limits)
    return {
        field: getattr(corpus, field) for field in ("name", "articles", "categories", "tokens", "dropped")
    }


def _key_of_this_import(workdir: Path) -> UUID:
    """Kept on disk, so that a job that crashed after moving its folder into place finds it again."""
    marker = next(workdir.glob("*.corpus-key"), None) or workdir / f"{uuid4()}.corpus-key"
    marker.touch()
    return UUID(marker.stem)


def _import_into(corpus: Corpus, paths: list[Path], progress: Progress, *limits: Rules | None) -> None:
    building = corpus.folder if corpus.folder.exists() else progress.workdir / "corpus"
    about = pipeline.build(paths, building, settings.CACHE_DIR, progress, *limits)
    for field in ("articles", "categories", "tokens", "dropped", "sources"):
        setattr(corpus, field, about[field])
    corpus.size = sum(file.stat().st_size for file in building.rglob("*") if file.is_file())
    corpus.folder.parent.mkdir(exist_ok=True)
    building.rename(corpus.folder)
    names.save_under_a_free_name(corpus, progress)


def create_selection(name: str, corpus: Corpus, rules: Rules) -> Selection:
    name = names.check(name, Selection)
    chosen = some_articles(corpus.store(), rules)
    selection = Selection(
        name=name,
        corpus=corpus,
        categories=chosen.categories,
        articles=len(chosen.articles),
        tokens=chosen.tokens,
    )
    selection.rules = rules
    try:
        with transaction.atomic():
            selection.save()
    except IntegrityError:
        raise names.taken(name) from None
    return selection


def selection_with(rules: Rules, corpus: Corpus, name: str) -> Selection:
    """One that has just these rules, made under this name or a free one if the corpus has none."""
    same = (
        made for made in corpus.selections.all() if made.saved_rules == json.loads(json.dumps(asdict(rules)))
    )
    return next(same, None) or create_selection(names.free(name, Selection), corpus, rules)


def create_subject_selections(corpus: Corpus) -> list[Selection]:
    """Those of the paper's ten that this corpus has articles for, including any made before."""
    selections = []
    for subject in SUBJECTS:
        rules = Rules(include=[subject], patterns=list(MAINTENANCE))
        name = f"{corpus.name[: NAME_LENGTH - 10]}-{subject}"
        ours = corpus.selections.filter(name__startswith=name)
        if existing := next((made for made in ours if made.rules.include == rules.include), None):
            selections.append(existing)
        elif corpus.store().graph.get(subject) is not None and len(corpus.choose(rules).articles):
            selections.append(create_selection(names.free(name, Selection), corpus, rules))
    return selections


def rests(selections: Sequence[Selection]) -> list[Part]:
    """What lies outside their categories. A random share's other articles are on its own topic."""
    outside: dict[Store, Ints] = {}
    for selection in selections:
        if not (store := selection.corpus.store()).is_partial:
            inside = choose(store, replace(selection.rules, sample=100)).articles
            outside[store] = np.setdiff1d(outside.get(store, np.arange(len(store))), inside)
    return list(outside.items())


def delete(doomed: Corpus | Selection) -> None:
    """Work names what it reads in `corpus`, `selections` or `category`, or has imported it itself."""
    corpus = doomed if isinstance(doomed, Corpus) else doomed.corpus
    selections = doomed.selections.all() if isinstance(doomed, Corpus) else [doomed]
    going = {selection.name for selection in selections}
    importers = [work.params for work in unfinished() if (work.folder / f"{corpus.key}.corpus-key").exists()]

    def reads_it(params: Params) -> bool:
        reads_corpus = params.get("corpus", "").strip() == corpus.name or params in importers
        if reads_corpus and (isinstance(doomed, Corpus) or [params.get("category")] == doomed.rules.include):
            return True
        return any(name.strip() in going for name in params.get("selections", []))

    release(doomed.name, reads_it)
    doomed.delete()
