"""The work that makes models, for the pages and the commands alike."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any
from uuid import uuid4

from django.conf import settings

from common import disk, download
from common.errors import UserError
from common.progress import Progress
from corpora import names
from corpora import service as corpora
from corpora.models import Corpus, Selection
from corpora.rules import MAINTENANCE, Rules, require_whole
from corpora.wikimedia import service as wikimedia
from embeddings import starter, vector_files
from embeddings.concepts import dictionary
from embeddings.field.record import Field
from embeddings.field.survey import survey
from embeddings.models import VectorModel, models_folder
from embeddings.refinement import refining, thesaurus
from embeddings.store import Vectors, summary
from embeddings.trainer import pipeline, training
from lexicon.dictionary import store

Result = dict[str, Any]
Origin = VectorModel.Origin

BYTES_A_TOKEN = 7
CHIVE_NAME = "chiVe"


def train(
    progress: Progress,
    name: str,
    selections: list[str],
    preset: str = "default",
    steps: Sequence[str] | None = None,
    changes: dict[str, int] | None = None,
    from_nothing: bool = False,
) -> Result:
    """A selection that is named twice is read twice. `changes` override the preset's settings."""

    chosen: list[Selection] = []

    def make() -> Vectors:
        chosen.extend(Selection.objects.named(selection) for selection in selections)
        parts = [selection.part() for selection in chosen]
        tokens = pipeline.token_count(parts)
        own = training.preset(preset, tokens).changed(changes or {})
        if not (progress.workdir / "training").exists():
            disk.require(tokens * BYTES_A_TOKEN)
        base = None if from_nothing or preset == "paper" else starter.vectors().raw
        if base and base.dimensions != own.dimensions:
            progress.log(
                f"The starter has {base.dimensions} dimensions, so this training starts from nothing"
            )
            base = None
        vectors = pipeline.learn(parts, own, settings.CORES, progress.workdir / "training", progress, base)
        vectors.recipe |= {"starter": starter.checksum()} if base else {}
        vectors.recipe |= {"preset": preset, "selections": [selection.name for selection in chosen]}
        return refined(vectors, refining.usual_steps(preset) if steps is None else steps, progress)

    return _create(progress, name, Origin.TRAINED, make, lambda made: _survey(chosen, made, progress))


def from_category(
    progress: Progress,
    name: str,
    category: str,
    depth: int,
    corpus: str = "",
    files: list[str] | None = None,
    contact: str = "",
) -> Result:
    """The whole way to a model: from a corpus, from a dump's files, or else from Wikipedia itself."""
    names.claim(progress, name, VectorModel)
    rules = category_rules(category, depth)
    if corpus:
        require_whole(Corpus.objects.named(corpus).store(), rules)
    elif files:
        corpus = corpora.build_corpus(progress, name, files, asdict(rules))["name"]
    else:
        corpus = wikimedia.fetch_category(
            progress, name, contact, category, depth, wikimedia.DEFAULT_ARTICLES
        )["name"]
    return train(progress, name, [corpora.selection_with(rules, Corpus.objects.named(corpus), name).name])


def category_rules(category: str, depth: int) -> Rules:
    return Rules([category], depth=depth, patterns=MAINTENANCE)


def add_field(progress: Progress, source: str, selections: list[str]) -> Result:
    """In place of the one that it has, if any."""
    model = VectorModel.objects.named(source)
    if model.is_bundled:
        raise UserError("The bundled model is general Japanese, and has no field. Train on a selection.")
    if not selections:
        raise UserError("This model was not trained here. Name the selection to take its field from.")
    if not (
        field := _survey([Selection.objects.named(name) for name in selections], model.vectors(), progress)
    ):
        raise UserError("No word marks this selection, and it defines none. Choose a larger or narrower one.")
    field.save(model.folder)
    facts = {"name": model.name, "field_words": len(field.words), "definitions": len(field.definitions)}
    return facts | {"url": model.get_absolute_url()}


def _survey(chosen: Sequence[Selection], vectors: Vectors, progress: Progress) -> Field | None:
    parts = [selection.part() for selection in chosen]
    general = starter.vectors().raw
    lexicon = store.load(settings.CACHE_DIR, settings.DATA_DIR)
    counts = dict(zip(general.words, general.counts.tolist(), strict=True))
    field = survey(parts, corpora.rests(chosen), vectors, counts, lexicon, progress)
    return field if field.words or field.definitions else None


def refine(progress: Progress, name: str, source: str, steps: list[str]) -> Result:
    """Steps always start from the raw vectors, so none is applied twice."""

    def make() -> Vectors:
        return refined(VectorModel.objects.named(source).vectors().raw, steps, progress)

    return _create(progress, name, Origin.REFINED, make, lambda _: VectorModel.objects.named(source).field())


def refined(vectors: Vectors, steps: Sequence[str], progress: Progress) -> Vectors:
    concepts = dictionary.installed(settings.DATA_DIR) if steps else None
    is_heir = "starter" in vectors.recipe and vectors.recipe["starter"] == starter.checksum()
    base = starter.vectors() if is_heir else None
    return refining.apply(
        vectors, steps, lambda: thesaurus.load(settings.CACHE_DIR), concepts, progress, base
    )


def import_vectors(progress: Progress, name: str, file: str) -> Result:
    return _create(
        progress, name, Origin.IMPORTED, lambda: vector_files.read(Path(file), progress.workdir, progress)
    )


def install_chive(progress: Progress, name: str = CHIVE_NAME) -> Result:
    def make() -> Vectors:
        archive = progress.workdir / "chive.tar.gz"
        download.fetch(settings.CHIVE_URL, archive, progress)
        vectors = vector_files.read(archive, progress.workdir, progress)
        vectors.recipe["file"] = settings.CHIVE_URL.rpartition("/")[2]
        return vectors

    return _create(progress, name, Origin.IMPORTED, make)


def _create(
    progress: Progress,
    name: str,
    origin: str,
    make: Callable[[], Vectors],
    field_of: Callable[[Vectors], Field | None] = lambda _: None,
) -> Result:
    """The folder's name is kept on disk, so a job that crashed at its very end finds its model again."""
    marker = next(progress.workdir.glob("*.model"), None) or progress.workdir / f"{uuid4().hex}.model"
    marker.touch()
    model = VectorModel.objects.filter(folder_name=marker.stem).first()
    if not model:
        if name.strip() == starter.NAME:
            raise names.taken(starter.NAME)
        model = VectorModel(
            name=names.claim(progress, name, VectorModel), origin=origin, folder_name=marker.stem
        )
        if not model.folder.exists():
            vectors, building = make(), progress.workdir / "model"
            field = field_of(vectors)
            progress.phase("Saving the model")
            shutil.rmtree(building, ignore_errors=True)
            vectors.save(building)
            if field:
                field.save(building)
            models_folder().mkdir(exist_ok=True)
            building.rename(model.folder)
        _register(model, progress)
    facts = {"name": model.name, "words": model.words, "dimensions": model.dimensions}
    return facts | {"url": model.get_absolute_url()}


def _register(model: VectorModel, progress: Progress) -> None:
    facts = summary(model.folder)
    model.words, model.dimensions, model.recipe = facts["words"], facts["dimensions"], facts["recipe"]
    names.save_under_a_free_name(model, progress)
