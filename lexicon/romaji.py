"""Whether Latin letters only spell out a Japanese word."""

import re
import unicodedata

from lexicon.script import hiragana


def spells(text: str, reading: str) -> bool:
    """It has the reading's vowels, in any system of romaji, and could be Japanese."""
    kana = re.sub("[きぎしじちにひびぴみり](?=[ゃゅょ])|[っー]", "", hiragana(reading))
    spoken = "".join(unicodedata.name(one, "").rpartition(" ")[2] for one in kana).lower()
    written = unicodedata.normalize("NFD", text.lower())
    heard, read = (re.sub(r"(.)\1|(o)u", r"\1\2", re.sub("[^aiueo]", "", one)) for one in (spoken, written))
    return len(heard) > 1 and heard == read and not re.search(r"[lqvx]|[^aiueon\W]$", written)
