"""The evidence that an example sentence is plain, natural Japanese: many are old or stiff translations."""

import math
from collections import Counter
from itertools import pairwise

from sudachipy import Morpheme

from lexicon.counts.usage import Usage
from lexicon.dictionary.store import Lexicon
from lexicon.script import kanji_in
from quizgen.maker import thresholds
from quizgen.maker.sentences.sentence import CONTENT_WORDS, Sentence, entry_of

_MARKERS = """
    彼 彼女 私 僕 君 貴方 我々 其の 此の 其れ の こと 物 は が を 、 ます です
    た て ない れる られる せる ば と よ ね か 有る 為る 持つ 下さる なさる 達 等 よう
""".split()  # noqa: SIM905
_ENDINGS = "だろう。 でしょう。 である。 であった。 だ。 る。 た。 い。 な。 に。 ？".split()  # noqa: SIM905
_PREDICATES = ("動詞", "形容詞", "形状詞")


def evidence(sentence: Sentence, lexicon: Lexicon, usage: Usage) -> dict[str, float]:
    words, text = sentence.words, sentence.text
    keys = Counter(word.normalized_form() for word in words)
    content = [w for w in words if w.part_of_speech()[0] in CONTENT_WORDS and w.part_of_speech()[1] != "数詞"]
    entries = [entry_of(word, lexicon) for word in content]
    grades = [entry.grade if entry else 6 for entry in entries]
    ties = [math.log1p(count) for count in _ties(words, usage)] or [2.0]
    return {
        "characters": math.log(len(text)),
        "English words to a character": len(sentence.translation.split()) / len(text),
        "predicates": sum(word.part_of_speech()[0] in _PREDICATES for word in words),
        "mean grade": sum(grades) / len(grades) if grades else 0,
        "unlisted words": sum(grade > 4 for grade in grades),
        "unusual spellings": sum(
            bool(entry and kanji_in(word.surface()) - kanji_in(entry.spelling))
            for word, entry in zip(content, entries, strict=True)
        ),
        "weakest tie": min(ties),
        "mean tie": sum(ties) / len(ties),
        "ties unseen": sum(tie < math.log1p(thresholds.ATTESTED) for tie in ties),
        **{f"count of {marker}": keys[marker] for marker in _MARKERS},
        **{f"ends in {ending}": text.endswith(ending) for ending in _ENDINGS},
    }


def has_strange_compound(sentence: Sentence, usage: Usage) -> bool:
    """Two nouns that real text does not join: a rare word in pieces, whose level and reading are unknown."""
    return any(
        a.part_of_speech()[2] != "副詞可能"
        and usage.count(a.normalized_form(), "", b.normalized_form()) < thresholds.ATTESTED
        for a, b in pairwise(sentence.words)
        if a.part_of_speech()[1] == "普通名詞"
        and (
            b.part_of_speech()[1] == "普通名詞"
            or (b.part_of_speech()[1] == "名詞的" and usage.total(b.normalized_form()))
        )
    )


def _ties(words: list[Morpheme], usage: Usage) -> list[int]:
    """How often real text has each noun with its particle and the word that it leads to."""
    counts = []
    for place, (noun, particle) in enumerate(pairwise(words)):
        link = particle.surface()
        if noun.part_of_speech()[0] != "名詞" or link not in ("を", "に", "が", "の"):
            continue
        kinds = ("名詞",) if link == "の" else _PREDICATES
        for before, word in pairwise(words[place + 1 :]):
            if word.part_of_speech()[0] in kinds:
                head = before if word.normalized_form() == "為る" else word
                if usage.total(noun.normalized_form()) and usage.total(head.normalized_form()):
                    counts.append(usage.count(noun.normalized_form(), link, head.normalized_form()))
                break
    return counts
