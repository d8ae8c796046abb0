from lexicon.lookup import Written, look_up
from quizgen.maker.order import Asked


def asked(maker, *words):
    return [Asked(word, look_up(Written(*word.split()), maker.lexicon).sure) for word in words]
