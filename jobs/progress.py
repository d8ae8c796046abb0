"""What long work reports to. This one reports to nobody; a job passes its own."""


class Progress:
    def phase(self, name: str, total: int | None = None) -> None:
        """Begin a phase. A literal name is extracted for translation. May raise `Cancelled`."""

    def advance(self, done: int = 1) -> None:
        """Cheap enough for an inner loop; call it at least once a second. May raise `Cancelled`."""

    def log(self, line: str) -> None:
        """Add a line to the job's log."""
