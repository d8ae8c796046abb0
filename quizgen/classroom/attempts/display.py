"""A question as a learner sees it. Whatever is sent before the key may be known comes from `asked`."""

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from lexicon import ruby
from quizgen.classroom.attempts.secrecy import Keys
from quizgen.classroom.models import Answer, Quiz
from quizgen.items import kinds
from quizgen.items.item import Item, Option
from quizgen.questions import markup


@dataclass(frozen=True)
class Face:
    instruction: SafeString
    stem: SafeString
    options: tuple[SafeString, ...]
    note: str = ""

    def arranged(self, layout: str) -> "Face":
        return Face(
            self.instruction, self.stem, tuple(self.options[int(index)] for index in layout), self.note
        )


@dataclass(frozen=True)
class Marked:
    """An answered question with its key and explanation."""

    face: Face
    pick: int | None
    right: list[int]

    @property
    def is_right(self) -> bool:
        return self.pick in self.right


@lru_cache(maxsize=1000)
def item_of(stored: str, explanation: str) -> Item:
    """From a version's JSON, which every learner of a quiz needs again."""
    return Item.from_json(json.loads(stored) | {"explanation": explanation})


@lru_cache(maxsize=2000)
def asked(item: Item, furigana: bool) -> Face:
    return _face(kinds.concealed(item), furigana)


@lru_cache(maxsize=2000)
def _explained(item: Item, furigana: bool) -> Face:
    face = _face(item, furigana)
    options = tuple(
        text + _gloss(option, furigana) for text, option in zip(face.options, item.options, strict=True)
    )
    lines = [
        ("word", _entry(item.target, item.reading, item.meaning)),
        ("explanation", item.explanation),
        ("translation", item.stem.translation),
        ("source", " ".join(item.sources)),
    ]
    note = format_html_join("", '<p class="{}">{}</p>', (line for line in lines if line[1]))
    return Face(
        face.instruction, markup.on_page(markup.stem_html(item, furigana, answered=True)), options, note
    )


def _face(item: Item, furigana: bool) -> Face:
    options = tuple(
        format_html(
            '<span class="text" lang="ja">{}</span>', markup.on_page(markup.option_html(one, furigana))
        )
        for one in item.options
    )
    return Face(markup.instruction_on_page(item), markup.on_page(markup.stem_html(item, furigana)), options)


def _gloss(option: Option, furigana: bool) -> SafeString:
    lemma = "" if option.lemma == option.text else option.lemma
    is_shown = furigana and option.reading == ruby.spoken(option.marked)
    reading = "" if is_shown or option.reading == option.text else option.reading
    entry = _entry(lemma, reading, "" if option.meaning == option.text else option.meaning)
    return format_html('<span class="gloss">{}</span>', entry) if entry else SafeString()


def _entry(word: str, reading: str, meaning: str) -> SafeString:
    parts = [
        ('<b lang="ja">{}</b>', word),
        ('<span lang="ja">{}</span>', "" if reading == word else reading),
        ("<span>{}</span>", meaning),
    ]
    return mark_safe(" ".join(format_html(frame, text) for frame, text in parts if text))


def pick(layout: str, choice: int | None) -> int | None:
    return None if choice is None else layout.index(str(choice))


def marked(item: Item, layout: str, choice: int | None, accepted: int, furigana: str) -> Marked:
    face = _explained(item, furigana != Quiz.Furigana.OFF).arranged(layout)
    right = [place for place, index in enumerate(layout) if accepted >> int(index) & 1]
    return Marked(face, pick(layout, choice), right)


def marked_answer(answer: Answer, furigana: str) -> Marked:
    return marked(answer.question.item, answer.layout, answer.choice, answer.question.accepted, furigana)


def feedback(item: Item, layout: str, choice: int, accepted: int, furigana: str) -> dict[str, Any]:
    found = marked(item, layout, choice, accepted, furigana)
    face = found.face
    return {
        "pick": found.pick,
        "right": found.right,
        "stem": face.stem,
        "options": face.options,
        "note": face.note,
    }


def progress(answer: Answer, keys: Keys) -> dict[str, Any]:
    """What the page of a running attempt may know about one answer."""
    question, choice, quiz = answer.question, answer.choice, answer.attempt.quiz
    if choice is not None and keys.shows_key(answer):
        return feedback(question.item, answer.layout, choice, question.accepted, quiz.furigana)
    if quiz.delivery.shows_key_at_once(choice):
        return {"pick": pick(answer.layout, choice), "held": True}
    return {"pick": pick(answer.layout, choice)}
