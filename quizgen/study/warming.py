"""Loads what the first learner would otherwise wait for."""

from lexicon.dictionary.words import LEVELS
from quizgen.questions import making
from quizgen.study import asking, sources, words
from quizgen.study.placement import sitting


def warm_up() -> None:
    if not (maker := making.maker_behind(None)):
        return
    for level in LEVELS:
        asked = asking.asked_for(sources.of_level(maker.lexicon, level)[0], maker)
        for kind in (*asking.DICTIONARY_KINDS, *asking.WORDBOOK_KINDS):
            asking.written(maker, asked, kind, 0)
    words.entries_spelt("")
    sitting.pool(maker)
