"""Short codes that learners type, and the long tokens in links."""

import secrets
import unicodedata

# No 0, 1, I, L or O, which are misread from a whiteboard.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
LENGTH = 6


def new_code(length: int = LENGTH) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def new_token() -> str:
    return "".join(secrets.choice(ALPHABET.lower()) for _ in range(16))


def normalised(typed: str) -> str:
    """Width, letter case, spaces and dashes make no difference."""
    return "".join(
        char for char in unicodedata.normalize("NFKC", typed).upper() if char.isascii() and char.isalnum()
    )
