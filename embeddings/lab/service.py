"""The lab's work, for the pages and the commands alike."""

from collections.abc import Sequence
from pathlib import Path

from django.conf import settings

from common import tables
from common.errors import UserError
from common.progress import Progress
from corpora.models import Corpus
from embeddings import service
from embeddings.concepts import dictionary
from embeddings.lab import benchmarks, comparison, subsets
from embeddings.lab.benchmarks import Pair, Question
from embeddings.lab.comparison import Entrant
from embeddings.lab.scoring import Figures
from embeddings.models import Benchmark, Report, VectorModel
from embeddings.phrases import PhraseReader
from embeddings.refinement import refining
from embeddings.store import Vectors
from lexicon.dictionary import store

# A file's path, an uploaded benchmark's id, or neither.
Source = str | int | None


class Examination:
    """The same questions and pairs, put to one model after another."""

    def __init__(self, questions: Source, pairs: Source, progress: Progress) -> None:
        self.progress = progress
        self.names = {"questions_name": "", "pairs_name": ""}
        self.questions: list[Question] = self._rows("questions", questions) or benchmarks.bundled_questions()
        self.pairs: list[Pair] = self._rows("pairs", pairs)

    def _rows(self, kind: str, source: Source) -> list:
        if source is None:
            return []
        if isinstance(source, str):
            self.names[f"{kind}_name"] = Path(source).name
            return read_benchmark(kind, tables.load(source), Path(source).name)
        benchmark = Benchmark.objects.filter(pk=source, kind=kind).first()
        if not benchmark:
            raise UserError("The benchmark has been deleted. Choose another.")
        self.names[f"{kind}_name"] = benchmark.name
        return [Question(*row) if kind == "questions" else Pair(*row) for row in benchmark.rows]

    def sit(self, name: str, vectors: Vectors) -> Entrant:
        reader = PhraseReader(vectors, store.load(settings.CACHE_DIR, settings.DATA_DIR))
        return comparison.enter(name, reader, self.questions, self.pairs, self.progress)


def read_benchmark(kind: str, data: bytes, name: str) -> list[Question] | list[Pair]:
    return benchmarks.read_questions(data, name) if kind == "questions" else benchmarks.read_pairs(data, name)


def evaluate(
    progress: Progress,
    models: Sequence[str],
    questions: Source = None,
    pairs: Source = None,
    raw: bool = False,
) -> Figures:
    """With `raw`, each refined model's raw vectors are entered beside it."""
    chosen = [VectorModel.objects.named(name) for name in models]
    examination = Examination(questions, pairs, progress)
    progress.phase("Scoring the models", len(chosen))
    entrants = []
    for model in chosen:
        vectors = model.vectors()
        entrants.append(examination.sit(model.name, vectors))
        if raw and vectors.raw is not vectors:
            entrants.append(examination.sit(f"{model.name} (raw)", vectors.raw))
        progress.advance()
    return comparison.compare(entrants) | examination.names


def compare(progress: Progress, models: list[str], questions: Source, pairs: Source, raw: bool) -> Figures:
    figures = evaluate(progress, models, questions, pairs, raw)
    return {
        "url": Report.objects.record(Report.Kind.COMPARISON, ", ".join(models), figures).get_absolute_url()
    }


def subset_experiment(
    progress: Progress,
    corpus: str,
    groups: list[list[str]] | None = None,
    preset: str = "paper",
    seed: int = 1,
    questions: Source = None,
    pairs: Source = None,
) -> Figures:
    """With a concept dictionary, the smallest share is scored again with its missing words estimated."""
    articles = Corpus.objects.named(corpus).store()
    examination = Examination(questions, pairs, progress)
    planned = subsets.plan(articles, subsets.usual_groups(articles) if groups is None else groups, seed)
    steps = refining.usual_steps(preset)

    def judge(subset: subsets.Subset, vectors: Vectors) -> list[Entrant]:
        quiet = subsets.OneBar(progress)
        entrants = [examination.sit(subset.name, service.refined(vectors, steps, quiet))]
        if subset.name == f"{subsets.SHARES[-1]}%" and dictionary.installed(settings.DATA_DIR):
            filled = service.refined(vectors, [*steps, "children"], quiet)
            entrants.append(examination.sit(f"{subset.name} + concepts", filled))
        return entrants

    figures = subsets.run(articles, planned, preset, seed, settings.CORES, judge, progress)
    figures |= examination.names | {"preset": preset, "seed": seed}
    return figures | {"url": Report.objects.record(Report.Kind.SUBSETS, corpus, figures).get_absolute_url()}
