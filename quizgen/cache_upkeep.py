"""Rids the cache folder of what earlier releases and dictionaries left."""

from django.conf import settings

from common import caching
from corpora.tokens import entries
from embeddings import models
from embeddings.refinement import thesaurus
from lexicon.dictionary import editions, store
from quizgen.maker import indexes

_DIGEST = "[0-9a-f]{12}"
_OURS = (
    rf"lexicon-{_DIGEST}\.(sqlite3|jsonl)",
    rf"(thesaurus|targets)-{_DIGEST}\.json",
    rf"[a-z_-]+-{_DIGEST}-{_DIGEST}\.index\.json",
    r"starter(-[0-9a-f]{1,8}){4}",
    r"forms-sudachidict-\w+-\d+",
    r"\.unfinished-\w{8}",
)


def prune() -> None:
    folder = settings.CACHE_DIR
    wanted = [entries.location(folder), models.bundled_location(), thesaurus.location(folder)]
    for edition in {editions.INSTALLED, editions.in_use(settings.DATA_DIR)}:
        lexicon = store.location(folder, edition)
        wanted += [lexicon, *folder.glob(f"*-{indexes.generation(lexicon)}-*")]
    caching.prune(folder, "|".join(_OURS), wanted)
