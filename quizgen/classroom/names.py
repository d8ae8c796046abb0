"""Names by which a teacher can tell learners apart."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime

from quizgen.accounts.models import User
from quizgen.classroom.models import Attempt, RosterEntry


def distinct(
    learners: Iterable[User], attempts: Iterable[Attempt] = (), roster: Iterable[RosterEntry] = ()
) -> dict[int, str]:
    """Whoever had a name first keeps it, and the next is "name (2)".

    An attempt keeps its own name, and a roster's comes before any other.
    """
    claims = {one.pk: (one.renamed_at or one.date_joined, str(one)) for one in learners}
    for attempt in attempts:
        since = claims[attempt.learner_id][0]
        claims[attempt.learner_id] = (min(since, attempt.started_at), attempt.name)
    for entry in roster:
        if entry.learner_id in claims:
            claims[entry.learner_id] = (datetime.min.replace(tzinfo=UTC), entry.name)
    taken: Counter[str] = Counter()
    names = {}
    for pk, (_since, name) in sorted(claims.items(), key=lambda claim: (claim[1][0], claim[0])):
        shown = name
        while taken[_looks(shown)]:
            taken[_looks(name)] += 1
            shown = f"{name} ({taken[_looks(name)]})"
        taken[_looks(shown)] += 1
        names[pk] = shown
    return names


def _looks(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())
