"""Takes away the furigana that would answer a question."""

from dataclasses import replace

from lexicon import ruby
from lexicon.script import hiragana, kanji_in
from quizgen.items.item import Item


def conceal(item: Item) -> Item:
    """Options lose their furigana all together or not at all, so that the gap points at none of them."""
    sounds = [_sound(option.marked) for option in item.options]
    target = item.stem.marked_target
    echoes = any(_alike(_sound(target), sound) for sound in sounds)
    stem = replace(
        item.stem,
        marked_before=_without_readings(item.stem.marked_before, sounds),
        marked_target=ruby.plain(target) if echoes else target,
        marked_after=_without_readings(item.stem.marked_after, sounds),
    )
    if echoes or _furigana_singles_out_key(item):
        return replace(item, stem=stem, options=tuple(replace(one, marked=one.text) for one in item.options))
    return replace(item, stem=stem)


def _sound(marked: str) -> str:
    return hiragana(ruby.spoken(marked))


def _alike(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    return shorter == longer or (len(shorter) > 1 and shorter in longer)


def _without_readings(marked: str, sounds: list[str]) -> str:
    pieces = ruby.segments(marked)
    return ruby.mark([(text, "" if _sound(reading) in sounds else reading) for text, reading in pieces])


def _furigana_singles_out_key(item: Item) -> bool:
    others = {
        option.marked != option.text
        for index, option in enumerate(item.options)
        if index != item.answer and kanji_in(option.text)
    }
    return bool(kanji_in(item.key.text)) and others == {item.key.marked == item.key.text}
