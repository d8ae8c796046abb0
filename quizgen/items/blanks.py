"""What the kinds with a blank share. The stem's target is the key, which only the layout hides."""

import re
from collections.abc import Iterable
from dataclasses import replace

from common.errors import UserError
from lexicon import ruby
from lexicon.script import searchable
from quizgen.items import underlining, wording
from quizgen.items.interface import Layout
from quizgen.items.item import Form, Item, Stem, Typing

_BLANK = re.compile(r"【?(?:[（(][\s_＿]*[）)]|[_＿]{2,})】?|【[\s_＿]*】")


def has_blank(typing: Typing) -> bool:
    return bool(_BLANK.search(typing.sentence))


def parse(typing: Typing, old: Item | None) -> tuple[Form, Stem]:
    """The blank is （　　）, ＿＿ or the answer between 【 and 】."""
    around = _BLANK.split(typing.sentence)
    if len(around) == 1 and "【" in typing.sentence:
        around = underlining.split(typing.word, typing.sentence)[::2]
    if len(around) != 2 or not any(around):
        raise UserError("Give a sentence with one blank, written （　　）.")
    key = typing.key
    if old and ruby.plain(key) == ruby.plain(old.stem.marked_target) and "《" not in key:
        key = old.stem.marked_target
    return "sentence", underlining.stem_of([around[0], key, around[1]], old)


def layout(item: Item) -> Layout:
    said = wording.instructions(
        item, "（　　　）に入れるのに最もよいものを", "（　　　）に　なにが　はいりますか。", "入るものは？"
    )
    return Layout(*said, item.stem.marked_before + wording.BLANK, "", item.stem.marked_after)


def conceal(item: Item) -> Item:
    """A sound that the key changes would point to it: 二十一《にじゅういっ》 before 世紀."""
    before = ruby.segments(item.stem.marked_before)
    if before and before[-1][1].endswith("っ"):
        before[-1] = before[-1][0], ""
    return replace(item, stem=replace(item.stem, marked_before=ruby.mark(before)))


def subjects_of(sentences: Iterable[str]) -> list[tuple[str, ...]]:
    """Whoever has seen the sentence whole can fill its blank."""
    return [("sentence", re.sub(r"[\s【】]", "", searchable(ruby.spoken(marked)))) for marked in sentences]


def subjects(item: Item) -> list[tuple[str, ...]]:
    return subjects_of(item.texts[:1])


def is_given_away(item: Item, other: Item) -> bool:
    """The other has its sentence, or its key among much the same options, which rules one out."""
    before, _, after = (ruby.plain(part) for part in item.stem.parts)
    shared = {one.text for one in item.options} & {one.text for one in other.options}
    if len(shared) > 2 and item.key.text in shared:
        return True
    return len(before + after) > 8 and any(
        text.startswith(before) and text.endswith(after) for text in map(ruby.plain, other.texts)
    )
