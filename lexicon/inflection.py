"""Verbs and adjectives in the forms that a slot in a sentence can ask for."""

from lexicon.words import Entry

_ROWS = {
    row[2]: row
    for row in "わいうえお かきくけこ がぎぐげご さしすせそ たちつてと なにぬねの ばびぶべぼ まみむめも らりるれろ".split()
}  # noqa: SIM905
_TE = {
    **dict.fromkeys("うつる", "って"),
    **dict.fromkeys("ぬぶむ", "んで"),
    "く": "いて",
    "ぐ": "いで",
    "す": "して",
}

VERB_FORMS = (
    "plain",
    "stem",
    "te",
    "past",
    "negative",
    "conditional",
    "volitional",
    "imperative",
    "passive",
    "causative",
)
_SURU = dict(
    zip(
        VERB_FORMS,
        ("する", "し", "して", "した", "し", "すれば", "しよう", "しろ", "され", "させ"),
        strict=True,
    )
)
_ICHIDAN = dict(
    zip(VERB_FORMS, ("る", "", "て", "た", "", "れば", "よう", "ろ", "られ", "させ"), strict=True)
)

# form: (ending of an い-adjective, ending of a な-adjective)
ADJECTIVE_FORMS = {
    "attributive": ("い", "な"),
    "adverbial": ("く", "に"),
    "plain": ("い", "だ"),
    "bare": ("い", ""),  # before です, か, らしい
    "te": ("くて", "で"),
    "past": ("かった", "だった"),
    "polite-past": ("かったです", "でした"),
    "negative": ("く", "では"),  # before ない, ありません
    "seeming": ("", ""),  # before そう, すぎる
}


def verb(entry: Entry, spelling: str, form: str) -> str | None:
    """`spelling` is any spelling of the entry. `negative`, `passive` and `causative` end where ない would follow.

    A noun that takes する is inflected with it. The few irregular verbs (来る, ある, なさる) give None.
    """
    tags = entry.tags
    if entry.pos != "verb":
        return spelling + _SURU[form] if "vs" in tags else None
    if "vs-i" in tags:
        return spelling.removesuffix("する") + _SURU[form] if spelling.endswith("する") else None
    stem, last = spelling[:-1], spelling[-1]
    if "v1" in tags:
        return stem + _ICHIDAN[form]
    if last not in _ROWS or not {"v5", "v5k-s"}.intersection(tags):
        return None
    a, i, u, e, o = _ROWS[last]
    te = "って" if "v5k-s" in tags else _TE[last]
    past = te.replace("て", "た").replace("で", "だ")
    endings = (u, i, te, past, a, e + "ば", o + "う", e, a + "れ", a + "せ")
    return stem + endings[VERB_FORMS.index(form)]


def adjective(entry: Entry, spelling: str, form: str) -> str | None:
    i_ending, na_ending = ADJECTIVE_FORMS[form]
    if "adj-na" in entry.tags:
        return spelling + na_ending
    if not spelling.endswith("い") or not {"adj-i", "adj-ix"}.intersection(entry.tags):
        return None
    if i_ending != "い" and "adj-ix" in entry.tags and spelling.endswith("いい"):
        spelling = spelling[:-2] + "よい"
    if form == "seeming" and entry.reading.endswith(("よい", "いい", "ない")):
        return None  # よさそう but よすぎる; なさそう but 少なそう
    return spelling[:-1] + i_ending
