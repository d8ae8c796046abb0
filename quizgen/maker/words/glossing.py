"""An option of the wordbook, with what the dictionaries say of its word."""

from lexicon import ruby, wordbook
from lexicon.dictionary.store import Lexicon
from lexicon.dictionary.words import LEVELS, Entry
from lexicon.lookup import word_of
from quizgen.items.item import Option
from quizgen.maker import thresholds
from quizgen.maker.evidence.features import Features
from quizgen.maker.evidence.similarity import cosine
from quizgen.maker.sentences import printing


def explained(text: str, marked: str, features: Features, target: Entry | None = None) -> Option:
    """`text` is as the wordbook has it, and `marked` as it is printed. A target gives it a similarity."""
    model = features.chosen
    similarity = cosine(model.of_entry(target), model.of_text(ruby.plain(text))) if target else None
    return described(text, marked, entry_behind(text, marked, features.lexicon), similarity, features)


def entry_behind(text: str, marked: str, lexicon: Lexicon) -> Entry | None:
    return word_of(ruby.plain(text), lexicon, _reading(marked))


def described(
    text: str, marked: str, entry: Entry | None, similarity: float | None, features: Features
) -> Option:
    if entry and (known := features.wordbook.senses(entry.id)):
        first, meaning = known[0], " / ".join(sense.meaning for sense in known)
        return Option(marked, first.spelling, first.reading, meaning, first.level, similarity)
    # JMdict's rare expressions have special senses: 見てもらう is "to see a doctor".
    if entry and entry.commonness:
        meaning = printing.meaning(entry.senses[0].glosses)
        return Option(marked, entry.spelling, entry.reading, meaning, entry.level, similarity)
    plain = ruby.plain(text)
    return Option(marked, plain, _reading(marked), wordbook.PHRASES.get(plain), "", similarity)


def _reading(marked: str) -> str:
    return ruby.spoken(marked).replace(printing.SPACE, "")


def merit(option: Option, grade: int, features: Features) -> float:
    """As a wrong option: near the target, and a word that the class knows."""
    own = LEVELS.index(option.level) if option.level else grade
    return features.chosen.scaled(option.similarity) - level_penalty(own, grade)


def level_penalty(own: int, grade: int) -> float:
    above, below = max(own - grade, 0), max(grade - own - 1, 0)
    return thresholds.ABOVE_LEVEL_PENALTY * above + thresholds.BELOW_LEVEL_PENALTY * below
