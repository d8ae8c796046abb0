"""What takes long to work out from the dictionaries and a model alone, kept in the cache folder."""

import hashlib
import inspect
import json
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from common import caching
from embeddings.store import Vectors
from lexicon.dictionary.store import Lexicon
from lexicon.wordbook import Wordbook

_ROOT = Path(__file__).parents[2]
# All the code and data that an index may be made with, beside the module that asks for it.
_SOURCES = (
    "lexicon/**/*.py",
    "lexicon/data/*.*",
    "embeddings/*.py",
    "quizgen/items/**/*.py",
    *(f"quizgen/maker/**/*.{suffix}" for suffix in ("py", "json", "tsv")),
)


def kept(
    name: str, work: Callable[[], Any], lexicon: Lexicon, book: Wordbook, model: Vectors | None = None
) -> Any:
    """What `work` gives, as JSON gives it back. The first process to need it does the work for all."""
    if model is not None and not model.name:
        return json.loads(json.dumps(work()))
    own = zlib.crc32(Path(inspect.getfile(work)).read_bytes())
    inputs = lexicon.file.name, book.by_id.checksum, model and model.name, _checksums(), own
    path = lexicon.file.with_name(f"{name}-{hashlib.sha256(repr(inputs).encode()).hexdigest()[:12]}.json")
    caching.built(path, lambda draft: draft.write_text(json.dumps(work(), ensure_ascii=False), "utf-8"))
    return json.loads(path.read_bytes())


@cache
def _checksums() -> list[int]:
    return [zlib.crc32(path.read_bytes()) for pattern in _SOURCES for path in sorted(_ROOT.glob(pattern))]
