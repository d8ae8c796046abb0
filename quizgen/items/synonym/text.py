"""How a synonym question is typed, and how it is worded and laid out."""

from dataclasses import replace

from lexicon import ruby
from quizgen.items import underlining
from quizgen.items.interface import Layout
from quizgen.items.item import Form, Item, Option, Stem, Typing

SENTENCE_ENDS = tuple("。？?！!")
_OF_A_WORD = (
    "＿＿＿の言葉に意味が最も近いものを、１・２・３・４から一つ選びなさい。",
    "＿＿＿の言葉に意味が最も近いものを、一つ選びなさい。",
    "意味が最も近いものは？　",
)
_OF_A_SENTENCE = (
    "＿＿＿の　ぶんと　だいたい　おなじ　いみの　ぶんを、１・２・３・４から　ひとつ　えらんで　ください。",
    "＿＿＿の　ぶんと　だいたい　おなじ　いみの　ぶんを、ひとつ　えらんで　ください。",
    "おなじ　いみの　ぶんは？　",
)


def layout(item: Item) -> Layout:
    """A paraphrase is underlined whole."""
    parts = item.stem.parts
    if item.form == "paraphrase":
        return Layout(*_OF_A_SENTENCE, "", ruby.join(*parts), "", has_long_options=True)
    return Layout(*_OF_A_WORD, *parts)


def parse(typing: Typing, old: Item | None) -> tuple[Form, Stem]:
    form, stem = underlining.parse(typing, old)
    return "paraphrase" if _are_sentences(typing.options, old) else form, stem


def follow_stem(option: Option, old: Item, stem: Stem) -> Option:
    """A paraphrase that is still in the old sentence's frame moves into the new one."""
    before, after = ruby.plain(old.stem.marked_before), ruby.plain(old.stem.marked_after)
    text, frame = option.text, (stem.marked_before, stem.marked_after)
    fits = text.startswith(before) and text.endswith(after) and len(text) > len(before + after)
    if old.form != "paraphrase" or not fits or frame == (old.stem.marked_before, old.stem.marked_after):
        return option
    _, word, _ = underlining.cut(option.marked, [len(before), len(text) - len(after)])
    return replace(option, marked=stem.around(word))


def _are_sentences(options: list[str], old: Item | None) -> bool:
    ends = [option.endswith(SENTENCE_ENDS) for option in options]
    return all(ends) or bool(old and old.form == "paraphrase" and any(ends))
