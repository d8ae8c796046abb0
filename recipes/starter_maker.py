"""The question maker of a fresh install, without a database."""

import os
from functools import cache

import django
from django.conf import settings

from embeddings.concepts import dictionary
from lexicon.dictionary import store
from quizgen.maker.maker import Maker


@cache
def starter_lexicon() -> store.Lexicon:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quizgen.settings")
    return store.load(settings.CACHE_DIR)


@cache
def starter_maker(with_wordnet: bool = False) -> Maker:
    lexicon = starter_lexicon()
    django.setup()
    from embeddings import starter

    wordnet = dictionary.installed(settings.DATA_DIR) if with_wordnet else None
    if with_wordnet and wordnet is None:
        raise SystemExit("Install Japanese WordNet first: quizgen concepts import FILE...")
    return Maker(lexicon, starter.vectors(), starter.vectors(), wordnet)
