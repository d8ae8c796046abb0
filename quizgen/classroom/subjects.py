"""What a question is about. Two questions with a subject in common have, in effect, one key."""

import hashlib

from lexicon.script import searchable
from quizgen.items.item import Item
from quizgen.items.kinds import KINDS


def of(question_id: int, item: Item) -> set[int]:
    """Finds other versions and copies of it, other questions on its word, and whatever its kind adds."""
    of_its_kind = {digest(*subject) for subject in KINDS[item.kind].subjects(item)}
    return {of_question(question_id), of_word(item.target)} | of_its_kind


def of_question(question_id: int) -> int:
    return digest("question", str(question_id))


def of_word(word: str) -> int:
    return digest("word", searchable(word))


def digest(*parts: str) -> int:
    """Stored with every published question, so a change needs a migration."""
    return int.from_bytes(hashlib.sha256("\n".join(parts).encode()).digest()[:8], signed=True)
