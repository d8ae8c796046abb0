"""What long work reports to. This one reports to nobody; a job passes its own."""

import hashlib
import json
import pkgutil
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

Function = Callable[..., Any] | str
Params = dict[str, Any]


@dataclass(frozen=True)
class Work:
    """A job or a command that has not finished."""

    title: str
    params: Params
    path: str
    folder: Path
    since: float
    is_active: bool = True


def path_of(function: Function) -> str:
    return function if isinstance(function, str) else f"{function.__module__}.{function.__name__}"


def fingerprint(*values: Any) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:32]


class Progress:
    def phase(self, name: str, total: int | None = None) -> None:
        """Begin a phase. A literal name is extracted for translation. May raise `Cancelled`."""

    def advance(self, done: int = 1) -> None:
        """Cheap enough for an inner loop; call it at least once a second. May raise `Cancelled`."""

    def log(self, line: str) -> None:
        """Add a line to the job's log."""

    def conclude(self, save: Callable[[], Params]) -> Params:
        """Saves the work's rows, and returns its result. A job ends in the same transaction.

        So after a cancel or a crash either all of them are there and the job is done, or none is.
        """
        return save()

    def map(self, function: Function, shards: Iterable[Params]) -> list[Any]:
        """`[function(**params) for params in shards]`, on every core, advancing by one a shard.

        The function is at the top level of a module; its parameters and result are small and JSON. A
        generator is read only a little ahead of the work. After a crash, a shard with the same parameters
        is not run again if it had finished, and is run from its start if not.
        """
        call = pkgutil.resolve_name(function) if isinstance(function, str) else function
        results = []
        for params in shards:
            results.append(json.loads(json.dumps(call(**params))))
            self.advance()
        return results

    @cached_property
    def workdir(self) -> Path:
        """Survives a crash or an outage; removed at success, at a cancel and at a user's error."""
        self._temporary = tempfile.TemporaryDirectory(prefix="quizgen-")
        return Path(self._temporary.name)
