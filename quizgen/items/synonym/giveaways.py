"""Whether one question gives away the answer to another."""

from quizgen.items.item import Item


def _pair(item: Item) -> set[str]:
    return {item.target, item.key.lemma or item.key.text}


def reveals(a: Item, b: Item) -> bool:
    """True if they ask about one word, or if one shows the other's target and key together.

    準備 → 用意 reveals 用意 → 準備, and so does a sentence that holds both. Their order is immaterial.
    """
    return a.target == b.target or _shows(a, b) or _shows(b, a)


def _shows(a: Item, b: Item) -> bool:
    # Once a is answered, its target and key are known to mean the same.
    if b.target in _pair(a):
        return True
    around = a.stem.text
    words = {option.lemma or option.text for option in a.options} | {a.target}
    return all(word in words or (len(word) > 1 and word in around) for word in _pair(b))
