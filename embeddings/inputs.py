"""What work reads, as its parameters name it. It cannot be deleted meanwhile, and a retry needs it."""

from pathlib import Path

from django.conf import settings

from common.errors import UserError
from common.progress import Params
from corpora import names
from corpora.models import Corpus, Selection
from embeddings.concepts import dictionary
from embeddings.models import Benchmark, VectorModel
from jobs.models import Job
from jobs.service import release


def _models(params: Params) -> set[str]:
    named = [params.get("source"), params.get("model"), *params.get("models", [])]
    return {name.strip() for name in named if name}


def _benchmarks(params: Params) -> set[int]:
    return {params[kind] for kind in Benchmark.Kind.values if isinstance(params.get(kind), int)}


def _needs_concepts(params: Params) -> bool:
    return "children" in (params.get("steps") or []) or bool(params.get("model") and not params.get("paths"))


def delete_model(model: VectorModel) -> None:
    release(model.name, lambda params: model.name in _models(params))
    model.remove()


def delete_benchmark(benchmark: Benchmark) -> None:
    release(benchmark.name, lambda params: benchmark.pk in _benchmarks(params))
    benchmark.delete()


def delete_concepts(label: str) -> None:
    release(label, _needs_concepts)
    dictionary.location(settings.DATA_DIR).unlink(missing_ok=True)


def check_retry(job: Job) -> None:
    """Raises the error that the job would end in at once."""
    params = job.params
    for name in _models(params):
        VectorModel.objects.named(name)
    for name in params.get("selections", []):
        Selection.objects.named(name)
    if "corpus" in params:
        Corpus.objects.named(params["corpus"])
    if Benchmark.objects.filter(pk__in=_benchmarks(params)).count() < len(_benchmarks(params)):
        raise UserError("The benchmark has been deleted. Choose another.")
    for file in filter(None, [params.get("file"), *params.get("files", []), *params.get("paths", [])]):
        if not Path(file).exists():
            raise UserError("There is no file %(file)s. Check the name and the folder.", file=file)
    for model in (Corpus, VectorModel):
        if "name" in params and job.work.startswith(model.made_by) and not names.is_claimed(job.workdir):
            names.check(params["name"], model)
