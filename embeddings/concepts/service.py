"""Work on concept dictionaries, for the pages and the commands alike."""

from pathlib import Path
from typing import Any

from django.conf import settings
from django.urls import reverse

from common import download
from common.errors import UserError
from common.progress import Progress
from embeddings.concepts import dictionary, experiment, files
from embeddings.models import Report, VectorModel


def import_dictionary(progress: Progress, paths: list[str]) -> dict[str, Any]:
    """Replaces the installed dictionary, once the new one is whole."""
    contents = files.read([Path(path) for path in paths], progress)
    concepts = contents.dictionary(progress)
    _refuse_a_cut_replacement(contents, concepts)
    concepts.save(dictionary.location(settings.DATA_DIR))
    for name in contents.skipped:
        progress.log(f"Skipped {name}: it holds no table of concepts")
    if contents.incomplete_rows:
        progress.log(f"Rows left out for an empty cell: {contents.incomplete_rows}")
    left_out = {"skipped": contents.skipped, "incomplete_rows": contents.incomplete_rows}
    return concepts.sizes() | left_out | {"url": reverse("embeddings:concepts")}


def _refuse_a_cut_replacement(contents: files.Contents, new: dictionary.ConceptDictionary) -> None:
    """A word that was cut short is still a word, so only the dictionary that it would replace can tell."""
    old = dictionary.installed(settings.DATA_DIR) if contents.open_ended else None
    if old is not None and any(new.sizes()[part] < size for part, size in old.sizes().items()):
        raise UserError(
            "%(file)s ends without a line break and gives a smaller dictionary than the installed one, so it "
            "seems to be cut off. Get it again, or end it with a line break if it is whole.",
            file=contents.open_ended[0],
        )


def install_wordnet(progress: Progress) -> dict[str, Any]:
    path = download.fetch(settings.WORDNET_URL, progress.workdir / "wnjpn.db.gz", progress)
    return import_dictionary(progress, [str(path)])


def run_experiment(progress: Progress, paths: list[str], model: str = "", seed: int = 1) -> dict[str, Any]:
    """On a sense-tagged corpus, or else on a word model. A dictionary among the files serves for this run."""
    # Refined vectors may have been fitted to this very dictionary.
    words = VectorModel.objects.named(model).vectors().raw if model else None
    contents = files.read([Path(path) for path in paths], progress)
    if bool(contents.texts) == bool(model):
        raise UserError(
            "Give either a word model or a sense-tagged corpus (KAF XML, or lines of concept ids)."
        )
    if contents.hierarchy and not (model or contents.words):
        concepts = dictionary.ConceptDictionary([], contents.hierarchy)
    elif contents.hierarchy:
        concepts = contents.dictionary(progress)
    elif (installed := dictionary.installed(settings.DATA_DIR)) is not None:
        concepts = installed
    else:
        raise UserError("No concept dictionary is installed. Import one first, such as Japanese WordNet.")
    if words is None:
        figures = experiment.on_tagged_corpus(concepts, contents.texts, seed, progress)
    else:
        figures = experiment.on_word_model(concepts, words, seed, progress) | {"model": model}
    title = model or ", ".join(Path(path).name for path in paths)
    return figures | {"url": Report.objects.record(Report.Kind.CONCEPTS, title, figures).get_absolute_url()}
