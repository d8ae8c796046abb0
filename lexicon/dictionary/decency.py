"""Words and sentences that have no place in a classroom quiz."""

import re
from collections.abc import Callable

from lexicon.dictionary import glosses
from lexicon.dictionary.words import Entry

_SEXUAL = (
    r"sex\w*|erotic\w*|porn\w*|obscen\w*|lewd\w*|lust(?:s|ful)?|rap(?:e|ed|es|ing|ist)|molest\w*|prostitut\w*|whore\w*"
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


def _finder(*words: str) -> Callable[[str], bool]:
    """`re.IGNORECASE` takes several times as long."""
    pattern = re.compile(rf"\b(?:{'|'.join(words)})\b")
    return lambda english: pattern.search(english.lower()) is not None


_is_sexual, _is_rude, _is_grim = _finder(_SEXUAL), _finder(_SEXUAL, _COARSE), _finder(_SEXUAL, _COARSE, _GRIM)
# Glosses that name the body or a person plainly.
_HARMLESS = re.compile(
    r"(?:opposite|same|both|two) sex|sexagen|sex education|sexual harassment|breast|menstrua|naked eye"
    r"|rape blossom|virginia|april fool|gay|lesbian|homosexual",
    re.IGNORECASE,
)
_UNFIT_TAGS = {"vulg", "derog", "sens"}


def is_unfit(entry: Entry) -> bool:
    """Sexual or abusive, and not asked about even by name.

    Judged by the main sense's first gloss, since many plain words (行く, 交通) have a rude one further down.
    """
    main = entry.senses[0]
    first = glosses.without_brackets(main.glosses[0])
    abusive = "sens" in main.tags and _is_rude("; ".join(main.glosses))
    sexual = _is_sexual(first) and not _HARMLESS.search(first)
    return bool({"vulg", "derog"}.intersection(main.tags) or abusive or sexual)


def is_delicate(entry: Entry) -> bool:
    """Coarse, grim or dated too. A teacher may ask about such a word (排泄), but we never pick it."""
    main = entry.senses[0]
    coarse = [_is_rude(gloss) for gloss in main.glosses]
    return is_unfit(entry) or "sens" in main.tags or coarse[0] or 2 * sum(coarse) > len(coarse)


def is_suggestive(entry: Entry) -> bool:
    """Even a hint of that, in its first two senses: reason to pass over a word when another would do."""
    return bool(
        _is_grim(entry.senses[0].glosses[0])
        or _is_rude("; ".join(entry.senses[0].glosses))
        or any(
            _UNFIT_TAGS.intersection(sense.tags) or _is_sexual("; ".join(sense.glosses))
            for sense in entry.senses[:2]
        )
    )


def is_unfit_translation(english: str) -> bool:
    return _is_grim(english)
