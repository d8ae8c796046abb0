"""The one Sudachi dictionary, and a tokenizer for each thread."""

import threading
from functools import cache
from importlib.metadata import version

from sudachipy import Dictionary, Morpheme

DICTIONARY_VERSION = f"sudachidict-core {version('sudachidict-core')}"
# Sudachi refuses more than 49,149 bytes, and a character takes at most four.
CONTENT_WORDS = ("名詞", "動詞", "形容詞", "形状詞", "副詞")
MAX_CHARACTERS = 12_000

_local = threading.local()


@cache
def dictionary() -> Dictionary:
    return Dictionary()


def analyse(text: str) -> list[Morpheme]:
    """The longest units (mode C) of a text of at most MAX_CHARACTERS. Their normalised forms are our keys."""
    if not hasattr(_local, "tokenizer"):
        _local.tokenizer = dictionary().tokenizer(mode="C")
    return [morpheme for morpheme in _local.tokenizer.tokenize(text) if morpheme.surface()]
