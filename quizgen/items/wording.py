"""The exam's instructions, which are in kana for beginners."""

from lexicon.dictionary.words import LEVELS
from lexicon.spelling import N4
from quizgen.items.item import Item

BLANK = "（　　　）"


def is_for_beginners(item: Item) -> bool:
    level = item.class_level or item.level
    return bool(level) and LEVELS.index(level) <= N4


def instructions(item: Item, asks: str, asks_beginners: str, prompt: str) -> tuple[str, str, str]:
    """The three of a `Layout`. `asks` ends in を, and `asks_beginners` is a question."""
    if is_for_beginners(item):
        end = "いちばん　いい　ものを　ひとつ　えらんで　ください。"
        return f"{asks_beginners}１・２・３・４から　{end}", asks_beginners + end, prompt + "　"
    return f"{asks}、１・２・３・４から一つ選びなさい。", f"{asks}、一つ選びなさい。", prompt + "　"
