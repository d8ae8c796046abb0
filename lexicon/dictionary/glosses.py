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
# A stemmer cannot take these back to the form that a dictionary gives.
_IRREGULAR_WORDS = """
    bear/bore/born beat/beaten become/became begin/began/begun bend/bent bite/bit/bitten blow/blew/blown
    break/broke/broken bring/brought build/built burn/burnt buy/bought catch/caught child/children
    choose/chose/chosen come/came deal/dealt dig/dug do/did/done draw/drew/drawn drink/drank
    drive/drove/driven eat/ate/eaten fall/fell/fallen feed/fed feel/felt fight/fought find/found
    flee/fled fly/flew/flown foot/feet forbid/forbade/forbidden forget/forgot/forgotten
    forgive/forgave/forgiven freeze/froze/frozen get/got/gotten give/gave/given go/went/gone
    grow/grew/grown hang/hung have/has/had hear/heard hide/hid/hidden hold/held keep/kept
    know/knew/known lay/laid lead/led lend/lent lose/lost make/made man/men mean/meant meet/met
    overcome/overcame pay/paid ride/rode/ridden ring/rang/rung rise/risen run/ran say/said see/seen
    seek/sought sell/sold send/sent shake/shook/shaken shine/shone show/shown shrink/shrank/shrunk
    sing/sang/sung sink/sank/sunk sit/sat sleep/slept speak/spoke/spoken spend/spent stand/stood
    steal/stole/stolen stick/stuck strike/struck swear/swore sweep/swept swim/swam take/took/taken
    teach/taught tear/tore/torn tell/told think/thought throw/threw/thrown tooth/teeth
    understand/understood wake/woke wear/wore/worn weep/wept win/won woman/women write/wrote/written
"""
_IRREGULAR = {form: word.split("/")[0] for word in _IRREGULAR_WORDS.split() for form in word.split("/")}
_stemmer = Stemmer.Stemmer("english", 0)
_lock = threading.Lock()  # a stemmer has state


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    with _lock:
        return _stemmer.stemWord(_IRREGULAR.get(word, word))


def stems(english: str) -> list[str]:
    return [_stem(word) for word in _WORD.findall(english.lower()) if word not in _EMPTY]


def without_brackets(gloss: str) -> str:
    return _BRACKETS.sub("", _BRACKETS.sub("", gloss))


def core(gloss: str) -> str:
    """`to put (something) in order` and `putting in order` both give `put in order`."""
    return " ".join(stems(without_brackets(gloss)))
