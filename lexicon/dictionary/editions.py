"""Which JMdict is in use: the one that came installed, or an update in the data folder."""

import hashlib
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from pathlib import Path

from common.errors import UserError
from lexicon.dictionary import edrdg


@dataclass(frozen=True)
class Edition:
    created: date
    digest: str = ""
    file: Path | None = field(default=None, compare=False)

    @classmethod
    def of(cls, file: Path) -> "Edition":
        created, digest = edrdg.created(file), hashlib.sha256()
        for chunk in edrdg.chunks(file):
            digest.update(chunk)
        return cls(created, digest.hexdigest(), file)


INSTALLED = Edition(date(2021, 4, 17))


def location(data_dir: Path) -> Path:
    return data_dir / "dictionary" / "JMdict_e.gz"


def in_use(data_dir: Path | None) -> Edition:
    """Cheap enough to ask at every request. The installed one stands in for a damaged update."""
    if data_dir is None:
        return INSTALLED
    try:
        state = location(data_dir).stat()
    except FileNotFoundError:
        return INSTALLED
    return _read(location(data_dir), state.st_ino, state.st_mtime_ns, state.st_size)


def is_damaged(data_dir: Path) -> bool:
    return location(data_dir).exists() and in_use(data_dir) is INSTALLED


@lru_cache(maxsize=4)
def _read(file: Path, *_state: int) -> Edition:
    try:
        return Edition.of(file)
    except UserError:
        return INSTALLED
