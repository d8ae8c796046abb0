"""The user's mistakes, as distinct from our bugs."""


class UserError(Exception):
    """Something the user can put right. The message gives the cause and what to do.

    Write it as `UserError("%(file)s is cut off. Download it again.", file=name)`: the literal template is
    extracted for translation, so a page can show the message in its reader's language.
    """

    def __init__(self, template: str, **values: str | int | float) -> None:
        super().__init__(template)
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template % self.values


class Outage(UserError):
    """A condition that passes, such as a full disk. The job keeps its work so far, and a retry carries on."""


class DamagedDatabase(UserError):
    def __init__(self) -> None:
        super().__init__(
            "The database is damaged. Keep your backups as they are, and bring back the last one with "
            "`quizgen restore FILE --replace`."
        )


def is_damage(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


class Cancelled(Exception):
    """Raised inside a job's work when someone has asked it to stop."""
