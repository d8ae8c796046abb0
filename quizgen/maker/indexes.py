"""What takes long to work out from the dictionaries and a model alone, kept in the cache folder."""

import hashlib
import json
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from common import caching
from embeddings.store import Vectors
from lexicon.dictionary.store import Lexicon
from lexicon.wordbook import Wordbook
from quizgen import VERSION

_ROOT = Path(__file__).parents[2]
# All the code and data that an index may be made with.
_SOURCES = (
    "lexicon/**/*.py",
    "lexicon/data/*.*",
    "embeddings/*.py",
    "quizgen/items/**/*.py",
    "quizgen/study/placement/*.py",
    *(f"quizgen/maker/**/*.{suffix}" for suffix in ("py", "json", "tsv")),
)


def kept(
    name: str, work: Callable[[], Any], lexicon: Lexicon, book: Wordbook, model: Vectors | None = None
) -> Any:
    """What `work` gives, as JSON gives it back. The first process to need it does the work for all."""
    result = cache(lambda: json.dumps(work(), ensure_ascii=False))
    inputs = _digest(book.by_id.checksum, model and model.name)
    path = lexicon.file.with_name(f"{name}-{generation(lexicon.file)}-{inputs}.index.json")
    if model is None or model.name:
        # A full disk must not stop a question.
        with suppress(OSError):
            return json.loads(
                caching.built(path, lambda draft: draft.write_text(result(), "utf-8")).read_bytes()
            )
    return json.loads(result())


def generation(lexicon: Path) -> str:
    """In the name of every index that this code makes from the lexicon's file."""
    return _digest(VERSION, lexicon.name, _checksums())


def _digest(*inputs: object) -> str:
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:12]


@cache
def _checksums() -> list[int]:
    return [zlib.crc32(path.read_bytes()) for pattern in _SOURCES for path in sorted(_ROOT.glob(pattern))]
