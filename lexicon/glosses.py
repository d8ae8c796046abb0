"""English glosses, reduced so that two ways of writing one meaning compare equal."""

import re
import threading
from functools import lru_cache

import Stemmer

_BRACKETS = re.compile(r"\([^()]*\)")
_WORD = re.compile(r"[a-z]+(?:'[a-z]+)?")
_EMPTY = {
    "to",
    "a",
    "an",
    "the",
    "be",
    "one's",
    "someone's",
    "oneself",
    "someone",
    "something",
    "etc",
    "e",
    "g",
}
FUNCTION_WORDS = frozenset(
    """of in on at for with by from up out off down into over as or and not no one it is that
    do make get have take put go come becom give be veri thing person esp""".split()  # noqa: SIM905
)
_stemmer = Stemmer.Stemmer("english", 0)
_lock = threading.Lock()  # a stemmer has state


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    with _lock:
        return _stemmer.stemWord(word)


def stems(english: str) -> list[str]:
    return [_stem(word) for word in _WORD.findall(english.lower()) if word not in _EMPTY]


def core(gloss: str) -> str:
    """`to put (something) in order` and `putting in order` both give `put in order`."""
    return " ".join(stems(_BRACKETS.sub("", _BRACKETS.sub("", gloss))))


def is_qualified(gloss: str) -> bool:
    return "(" in gloss
