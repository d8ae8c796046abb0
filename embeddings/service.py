"""The work that makes models, for the pages and the commands alike."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from uuid import uuid4

from django.conf import settings

from common import disk, download
from common.progress import Progress
from corpora import names
from corpora.models import Selection
from embeddings import starter, vector_files
from embeddings.concepts import dictionary
from embeddings.models import VectorModel, models_folder
from embeddings.refinement import refining, thesaurus
from embeddings.store import Vectors, summary
from embeddings.trainer import pipeline, training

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
) -> Result:
    """A selection that is named twice is read twice. `changes` override the preset's settings."""

    def make() -> Vectors:
        chosen = [Selection.objects.named(selection) for selection in selections]
        parts = [selection.part() for selection in chosen]
        tokens = pipeline.token_count(parts)
        own = training.preset(preset, tokens).changed(changes or {})
        if not (progress.workdir / "training").exists():
            disk.require(tokens * BYTES_A_TOKEN)
        vectors = pipeline.learn(parts, own, settings.CORES, progress.workdir / "training", progress)
        vectors.recipe |= {"preset": preset, "selections": [selection.name for selection in chosen]}
        return refined(vectors, refining.usual_steps(preset) if steps is None else steps, progress)

    return _create(progress, name, Origin.TRAINED, make)


def refine(progress: Progress, name: str, source: str, steps: list[str]) -> Result:
    """Steps always start from the raw vectors, so none is applied twice."""

    def make() -> Vectors:
        return refined(VectorModel.objects.named(source).vectors().raw, steps, progress)

    return _create(progress, name, Origin.REFINED, make)


def refined(vectors: Vectors, steps: Sequence[str], progress: Progress) -> Vectors:
    concepts = dictionary.installed(settings.DATA_DIR) if steps else None
    return refining.apply(vectors, steps, lambda: thesaurus.load(settings.CACHE_DIR), concepts, progress)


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


def _create(progress: Progress, name: str, origin: str, make: Callable[[], Vectors]) -> Result:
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
            progress.phase("Saving the model")
            shutil.rmtree(building, ignore_errors=True)
            vectors.save(building)
            models_folder().mkdir(exist_ok=True)
            building.rename(model.folder)
        _register(model, progress)
    facts = {"name": model.name, "words": model.words, "dimensions": model.dimensions}
    return facts | {"url": model.get_absolute_url()}


def _register(model: VectorModel, progress: Progress) -> None:
    facts = summary(model.folder)
    model.words, model.dimensions, model.recipe = facts["words"], facts["dimensions"], facts["recipe"]
    names.save_under_a_free_name(model, progress)
