"""How a piece of work ended, in a form that crosses processes and fits in a row."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from common import disk
from common.errors import Cancelled, Outage, UserError


@dataclass
class Outcome:
    kind: Literal["done", "mistake", "outage", "bug", "stopped", "killed"]
    result: Any = None
    message: str = ""
    values: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, work: Callable[[], Any]) -> "Outcome":
        try:
            with disk.explaining_a_full_disk():
                return cls("done", work())
        except Cancelled:
            return cls("stopped")
        except UserError as error:
            return cls.failure(error)
        except Exception as error:
            traceback.print_exc()
            return cls("bug", message=f"{type(error).__name__}: {error}")

    @classmethod
    def failure(cls, error: UserError) -> Self:
        return cls("outage" if isinstance(error, Outage) else "mistake", None, error.template, error.values)

    def unwrap(self) -> Any:
        match self.kind:
            case "done":
                return self.result
            case "mistake":
                raise UserError(self.message, **self.values)
            case "outage":
                raise Outage(self.message, **self.values)
            case "stopped":
                raise Cancelled
            case "killed":
                raise killed()
        raise RuntimeError(self.message)


def killed() -> Outage:
    return Outage(
        "The work was ended from outside, most likely for lack of memory. Free some memory and try again."
    )
