"""Words and sentences that have no place in a classroom quiz."""

import re

from lexicon.words import Entry

_SEXUAL = (
    r"sex\w*|erotic\w*|porn\w*|obscen\w*|lewd\w*|lust\w*|rap(?:e|ed|es|ing|ist)|molest\w*|prostitut\w*|whore\w*"
    r"|brothel\w*|genital\w*|penis\w*|vagina\w*|testic\w*|semen|sperm|masturbat\w*|orgasm\w*|intercourse"
    r"|copulat\w*|condoms?|nude\w*|naked\w*|breasts?|boobs?|nipples?|virgin\w*|adulter(?:y|er|ous)|mistress"
    r"|concubine|panties|pervert\w*|homosexual\w*|gay|lesbian|menstrua\w*|make love|slept with|love affair"
)
_COARSE = (
    r"idiot\w*|fool|fools|stupid\w*|moron\w*|bastard\w*|bitch\w*|fuck\w*|shit\w*|damn\w*|ass|feces|excrement"
    r"|urin\w+|fart\w*|ugly|insane|lunatic|madman|madness|crazy|cripple\w*|retard\w*|negro\w*|slave\w*"
    r"|suicid\w*|murder\w*|corpses?|tortur\w*|massacre\w*|slaughter\w*|abortion"
)
# Fine as words, but a sentence picked for its vocabulary should not bring these subjects into a lesson.
_GRIM = (
    r"kill\w*|shot|stab\w*|hang(?:ed)? (?:him|her)self|guns?|bomb\w*|drugs?|drunk\w*|kiss\w*|hell|fat|bald"
    r"|(?:hit|beat|struck|punched|slapped|kicked) (?:him|her|me)"
    r"|jew\w*|muslims?|nazi\w*|races|racial|blacks|whites|women|men are|a woman's|die|dead|cancer"
)
_UNFIT_WORD = re.compile(rf"\b(?:{_SEXUAL}|{_COARSE})\b", re.IGNORECASE)
_SEXUAL_WORD = re.compile(rf"\b(?:{_SEXUAL})\b", re.IGNORECASE)
_UNFIT_SENTENCE = re.compile(rf"\b(?:{_SEXUAL}|{_COARSE}|{_GRIM})\b", re.IGNORECASE)
_UNFIT_TAGS = {"vulg", "derog", "sens"}


def is_unfit(entry: Entry) -> bool:
    """Judged by the main sense, since many plain words (行く, 物) have a rude one far down the entry."""
    main = entry.senses[0]
    return bool(_UNFIT_TAGS.intersection(main.tags) or _UNFIT_WORD.search("; ".join(main.glosses)))


def is_suggestive(entry: Entry) -> bool:
    """Unfit, grim, or with such a second sense: reason to pass over a word when another would do."""
    return (
        bool(_UNFIT_SENTENCE.search(entry.senses[0].glosses[0]))
        or is_unfit(entry)
        or any(
            _UNFIT_TAGS.intersection(sense.tags) or _SEXUAL_WORD.search("; ".join(sense.glosses))
            for sense in entry.senses[1:2]
        )
    )


def is_unfit_translation(english: str) -> bool:
    return bool(_UNFIT_SENTENCE.search(english))
