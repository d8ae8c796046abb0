"""Verbs and adjectives in the forms that a slot in a sentence can ask for."""

from lexicon.dictionary.words import Entry

# A godan verb's last kana: its row of the syllabary, and its て form.
GODAN = {
    "う": ("わいうえお", "って"),
    "く": ("かきくけこ", "いて"),
    "ぐ": ("がぎぐげご", "いで"),
    "す": ("さしすせそ", "して"),
    "つ": ("たちつてと", "って"),
    "ぬ": ("なにぬねの", "んで"),
    "ぶ": ("ばびぶべぼ", "んで"),
    "む": ("まみむめも", "んで"),
    "る": ("らりるれろ", "って"),
}
# form: (ending of する, ending of an ichidan verb)
VERB_FORMS = {
    "plain": ("する", "る"),
    "stem": ("し", ""),
    "te": ("して", "て"),
    "past": ("した", "た"),
    "negative": ("し", ""),
    "conditional": ("すれば", "れば"),
    "volitional": ("しよう", "よう"),
    "imperative": ("しろ", "ろ"),
    "passive": ("され", "られ"),
}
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
}


def verb(entry: Entry, spelling: str, form: str) -> str | None:
    """Inflect any spelling of the entry. `negative` and `passive` end where ない would follow.

    A noun that takes する is inflected with it. The few irregular verbs (来る, ある, なさる) give None for
    any form but the plain one.
    """
    tags = entry.tags
    suru, ichidan = VERB_FORMS[form]
    if entry.pos != "verb":
        return spelling + suru if "vs" in tags else None
    if form == "plain":
        return spelling
    if "vs-i" in tags:
        return spelling.removesuffix("する") + suru if spelling.endswith("する") else None
    stem, last = spelling[:-1], spelling[-1]
    if "v1" in tags:
        return stem + ichidan
    if last not in GODAN or not {"v5", "v5k-s"}.intersection(tags):
        return None
    row, te = GODAN[last]
    a, i, u, e, o = list(row)
    te = "って" if "v5k-s" in tags else te
    past = te.replace("て", "た").replace("で", "だ")
    endings = (u, i, te, past, a, e + "ば", o + "う", e, a + "れ")
    return stem + dict(zip(VERB_FORMS, endings, strict=True))[form]


def adjective(entry: Entry, spelling: str, form: str) -> str | None:
    i_ending, na_ending = ADJECTIVE_FORMS[form]
    if "adj-na" in entry.tags:
        return spelling + na_ending
    if not spelling.endswith("い") or not {"adj-i", "adj-ix"}.intersection(entry.tags):
        return None
    if i_ending != "い" and "adj-ix" in entry.tags and spelling.endswith("いい"):
        spelling = spelling[:-2] + "よい"
    return spelling[:-1] + i_ending
