"""What a question is about. Two questions with a subject in common have, in effect, one key."""

import hashlib

from quizgen.items.item import Item
from quizgen.questions.models import searchable


def of(question_id: int, item: Item) -> set[int]:
    """Finds other versions, copies, the pair asked the other way round, and the word in another spelling."""
    key = searchable(item.key.lemma or item.key.text)
    return {
        digest("question", str(question_id)),
        of_word(item.target),
        digest("pair", *sorted([searchable(item.target), key])),
        digest("sound", searchable(item.reading or item.target), key),
    }


def of_word(word: str) -> int:
    return digest("word", searchable(word))


def digest(*parts: str) -> int:
    """Stored with every published question, so a change needs a migration."""
    return int.from_bytes(hashlib.sha256("\n".join(parts).encode()).digest()[:8], signed=True)
