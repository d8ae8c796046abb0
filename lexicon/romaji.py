"""Whether Latin letters only spell out a Japanese word."""

import re
import unicodedata

from lexicon.script import hiragana

# Hepburn's letters as Unicode's names for the kana have them.
_SYSTEM = {
    "shi": "si",
    "chi": "ti",
    "tsu": "tu",
    "fu": "hu",
    "ji": "zi",
    "sh": "sy",
    "ch": "ty",
    "j": "zy",
    "mb": "nb",
    "mp": "np",
}


def spells(text: str, reading: str) -> bool:
    names = (
        unicodedata.name(one, "").rpartition("LETTER ")[2].lower()
        for one in re.sub("[っー]", "", hiragana(reading))
    )
    spoken = re.sub("i?small ", "", "".join(names))
    written = re.sub("[^a-z]", "", unicodedata.normalize("NFD", text.lower())).replace("tch", "ch")
    written = re.sub("|".join(_SYSTEM), lambda found: _SYSTEM[found[0]], written)
    heard, read = (re.sub(r"(.)\1|(o)u", r"\1\2", one) for one in (spoken, written))
    return bool(heard) and heard == read
