"""Building the bundled model, by the same import, training and refinement as any other."""

import shutil
from pathlib import Path
from typing import Any

from django.conf import settings

from common import disk
from common.errors import UserError
from common.progress import Progress
from corpora import service as corpora
from corpora.models import Corpus, Selection
from corpora.rules import Rules
from embeddings import service
from embeddings.concepts import files
from embeddings.concepts.dictionary import ConceptDictionary
from embeddings.models import VectorModel
from embeddings.refinement import refining, thesaurus
from embeddings.store import Vectors
from jobs.service import run

RAW_NAME = "starter-raw"
STEPS = ("centre", "retrofit", "synonyms")
MIN_COUNT = 5
WORDS = 50_000
MAX_BYTES = 20_000_000


def trained(wiki: list[str], books: list[str]) -> str:
    """The corpora and the raw model stay in the data folder, and a second run starts from them."""
    if not VectorModel.objects.filter(name=RAW_NAME).exists():
        # The encyclopedia is read twice, since it is the smaller text and the only modern one.
        selections = [_everything_in("samplewiki", wiki)] * 2 + [_everything_in("aozora", books)]
        changes = {"min_count": MIN_COUNT}
        run(
            service.train,
            "Train the starter",
            name=RAW_NAME,
            selections=selections,
            steps=[],
            changes=changes,
            from_nothing=True,
        )
    return RAW_NAME


def bundle(progress: Progress, model: str, wordnet: list[str], output: str) -> dict[str, Any]:
    concepts = files.read([Path(path) for path in wordnet], progress).dictionary(progress)
    words = thesaurus.load(settings.CACHE_DIR)
    raw = most_useful(VectorModel.objects.named(model).vectors(), words, concepts, WORDS)
    vectors = refining.apply(raw, STEPS, lambda: words, concepts, progress)
    # Packing keeps so few bits that the direction which all raw vectors share has to go first.
    vectors.raw = refining.centre(raw)
    vectors.raw.recipe = raw.recipe | {"steps": ["centre"]}
    vectors.save(progress.workdir / "starter", packed=True)
    size = disk.size(progress.workdir / "starter")
    if size > MAX_BYTES:
        raise UserError("The model takes %(size)s bytes, which is over the limit of 20 MB.", size=f"{size:,}")
    shutil.copytree(progress.workdir / "starter", output, dirs_exist_ok=True)
    return {"words": len(vectors), "estimated": vectors.recipe["estimated"], "bytes": size, "folder": output}


def _everything_in(name: str, paths: list[str]) -> str:
    if not Corpus.objects.filter(name=name).exists():
        run(corpora.import_corpus, f"Import {name}", name=name, files=paths)
    if not Selection.objects.filter(name=f"{name}-all").exists():
        corpora.create_selection(f"{name}-all", Corpus.objects.named(name), Rules())
    return f"{name}-all"


def most_useful(
    vectors: Vectors, words: thesaurus.Thesaurus, concepts: ConceptDictionary, limit: int
) -> Vectors:
    """Every common word, then the commonest of the rest, where a dictionary word outweighs many names."""

    def worth(row: int) -> tuple[bool, int]:
        normal_form = vectors.words[row]
        weight = (30 if normal_form in words.features else 1) * (
            4 if normal_form in concepts.concepts_of else 1
        )
        return normal_form in words.common, weight * vectors.count(normal_form)

    rows = sorted(sorted(range(len(vectors)), key=worth, reverse=True)[:limit])
    return Vectors(
        [vectors.words[row] for row in rows], vectors.matrix[rows], vectors.counts[rows], vectors.recipe
    )
