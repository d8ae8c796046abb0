"""The makers that this process keeps ready."""

import secrets
import threading
from functools import lru_cache

from django.conf import settings

from embeddings import starter
from embeddings.concepts import dictionary
from embeddings.models import VectorModel
from lexicon.dictionary import store
from quizgen.maker.maker import Maker
from quizgen.questions.models import Question

DEFAULT_COUNT = 20

_building = threading.Lock()
_maker = lru_cache(maxsize=3)(Maker)


def lexicon() -> store.Lexicon:
    return store.load(settings.CACHE_DIR, settings.DATA_DIR)


def concepts() -> dictionary.ConceptDictionary | None:
    return dictionary.installed(settings.DATA_DIR)


def maker_for(model: VectorModel) -> Maker:
    with _building:
        return _maker(lexicon(), model.vectors(), starter.vectors(), concepts(), None, model.field())


def maker_behind(question: Question | None) -> Maker | None:
    """That of the model which suggested the question, while teachers have it, or else of the default."""
    name = question.batch.model_name if question and question.batch else ""
    model = VectorModel.objects.for_teachers().filter(name=name).first() or VectorModel.objects.default()
    return maker_for(model) if model else None


def new_seed() -> int:
    return secrets.randbelow(1_000_000)
