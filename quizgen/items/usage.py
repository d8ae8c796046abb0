"""用法: which of four sentences uses the word rightly. The others are clozes that list it as a misuse."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from common.errors import UserError
from lexicon import furigana, ruby, wordbook
from lexicon.script import searchable
from lexicon.wordbook import WordSense
from quizgen.items import blanks, underlining, wording
from quizgen.items.interface import Kind, Layout
from quizgen.items.item import Form, Item, Option, Stem, Typing
from quizgen.items.pools import Pool, PoolWriter
from quizgen.maker.evidence.similarity import cosine
from quizgen.maker.order import Order
from quizgen.maker.sentences import written
from quizgen.maker.words.glossing import merit
from quizgen.maker.words.targets import Target

MIN_SENTENCE = 6  # characters, beside the word


class Writer(PoolWriter):
    kind = "usage"

    def pools(self, target: Target, order: Order) -> Iterator[Pool]:
        book = self.features.wordbook
        for sense in self.meant(target, order):
            if not (sense.misfits and (misuses := book.misuses(sense.name))):
                continue
            grade = self.grade(target, order, sense)
            found = (self._misuse(target, sense, host, word, grade) for host, word in misuses)
            wrong = {one: merit(one, grade, self.features) for one in found if order.can_read(one)}
            word = ruby.mark(furigana.align(sense.spelling, sense.reading))
            _, word, _ = written.printed(("", word, ""), grade, sense.spelling)
            stem = Stem("", word, "", sense.translation, wordbook.CREDIT)
            key = Option(_sentence(sense.cloze, sense, grade), sense.spelling, sense.reading)
            key = replace(key, meaning=target.meaning or sense.meaning, level=sense.level)
            yield Pool(self.draft(target, order, sense, stem, key), wrong)

    def _misuse(self, target: Target, sense: WordSense, host: WordSense, word: str, grade: int) -> Option:
        """It is explained by the word that belongs in the sentence."""
        model, entry = self.features.chosen, self.features.lexicon.entry(host.id)
        # Read while it still makes sense: 十分 before 遅れて.
        before, _, after = furigana.completed(written.parts_of(host.cloze, host))
        return Option(
            _sentence(f"{before}【{word}】{after}", sense, grade),
            host.spelling,
            host.reading,
            f"belongs here: {host.meaning}",
            host.level,
            cosine(model.of_entry(target.entry), model.of_entry(entry)),
        )


def _sentence(marked: str, sense: WordSense, grade: int) -> str:
    """A slot may hold more than its word, and an underline that did would stand out: 腕を研いで, 辞任した."""
    before, word, after = written.parts_of(marked, sense)
    start = max(ruby.plain(word).find(sense.spelling[0]), 0)
    is_whole = ruby.plain(word).startswith(sense.spelling, start)
    end = start + len(sense.spelling if is_whole else word)
    lead, word, tail = underlining.cut(word, [start, end])
    parts = ruby.join(before, lead), word, ruby.join(tail, after)
    return "{}【{}】{}".format(*written.printed(parts, grade, sense.spelling))


def _recognises(typing: Typing) -> bool:
    word = underlining.underlined(typing)
    is_alone = ruby.plain(typing.sentence).strip("【】") in ("", word)
    root = word[:-1] if len(word) > 1 else word
    texts = map(ruby.plain, typing.options)
    are_sentences = (root in t and (len(t) >= len(word) + MIN_SENTENCE or t.endswith("。")) for t in texts)
    return bool(word) and is_alone and all(are_sentences)


def _parse(typing: Typing, old: Item | None) -> tuple[Form, Stem]:
    form, stem = underlining.parse(typing, old)
    if form != "word":
        raise UserError("A usage question has the word alone, and its sentences as the options.")
    return form, stem


def _typed_option(text: str, item: Item) -> str:
    with suppress(UserError):
        return "{}【{}】{}".format(*furigana.completed(underlining.split(item.target, text)))
    return furigana.completed([text])[0]


def _layout(item: Item) -> Layout:
    said = wording.instructions(
        item,
        "次の言葉の使い方として最もよいものを",
        "つぎの　ことばは　どう　つかいますか。",
        "正しい使い方は？",
    )
    return Layout(*said, item.stem.marked_target, "", "", has_long_options=True)


def _subjects(item: Item) -> list[tuple[str, ...]]:
    """Its feedback names the word that belongs in each wrong sentence, which answers that word's cloze."""
    words = (("word", searchable(option.lemma)) for option in item.options if option.lemma)
    return [*blanks.subjects_of([item.key.marked]), *words]


def _is_given_away(item: Item, other: Item) -> bool:
    """One of its sentences stands in the other too, with another word or a blank."""
    frames = [(ruby.plain(before), ruby.plain(after)) for before, _, after in (o.parts for o in item.options)]
    texts = [ruby.plain(text) for text in other.texts]
    return any(t.startswith(a) and t.endswith(b) for a, b in frames if a and b for t in texts)


KIND = Kind(
    title="用法",
    writer=Writer,
    recognises=_recognises,
    parse=_parse,
    layout=_layout,
    subjects=_subjects,
    is_given_away=_is_given_away,
    typed_option=_typed_option,
)
