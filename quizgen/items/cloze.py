"""文脈規定: the one word that fits a blank. The wordbook lists the misfits, and the model ranks them."""

from collections.abc import Iterator
from dataclasses import replace

from lexicon import furigana, ruby, wordbook
from lexicon.lookup import word_of
from lexicon.script import kanji_in
from quizgen.items import blanks
from quizgen.items.interface import Kind
from quizgen.items.item import Item, Stem
from quizgen.items.pools import Pool, PoolWriter
from quizgen.maker.order import Order
from quizgen.maker.sentences import written
from quizgen.maker.words.glossing import explained, merit
from quizgen.maker.words.targets import Target


class Writer(PoolWriter):
    kind = "cloze"

    def pools(self, target: Target, order: Order) -> Iterator[Pool]:
        features = self.features
        for sense in (sense for sense in self.meant(target, order) if sense.misfits):
            grade = self.grade(target, order, sense)
            before, word, after = written.parts_of(sense.cloze, sense)
            shown = written.printed((before, word, after), grade, sense.spelling)
            stem = Stem(*shown, sense.translation, wordbook.CREDIT)
            key = explained(word, stem.marked_target, features)
            key = replace(
                key, lemma=sense.spelling, reading=sense.reading, meaning=target.meaning or sense.meaning
            )
            misfits = (
                explained(
                    text,
                    written.printed_inside((before, self._read(text), after), grade),
                    features,
                    target.entry,
                )
                for text in sense.misfits
            )
            wrong = {one: merit(one, grade, features) for one in misfits if order.can_read(one)}
            is_alone_in_kana = not kanji_in(key.text) and all(kanji_in(one.text) for one in wrong)
            if is_alone_in_kana and not target.is_wanted:
                continue
            yield Pool(self.draft(target, order, sense, stem, replace(key, level=sense.level)), wrong)

    def _read(self, text: str) -> str:
        """A misfit that is one word has that word's reading, whatever stands beside it."""
        found = [entry for entry in self.features.lexicon.anywhere(text) if text == entry.forms[0]]
        is_sure = len(found) == 1 and len(text) > 1 and found[0].word_class not in ("verb", "")
        return ruby.mark(furigana.align(text, found[0].reading)) if is_sure else text

    def is_right(self, item: Item, text: str) -> bool:
        """A word that the wordbook gives for the key, unless it also lists it as a misfit."""
        features, own = self.features, self.features.wordbook.senses(item.entry or 0)
        listed = {word_of(ruby.plain(one), features.lexicon) for sense in own for one in sense.misfits}
        word = word_of(text, features.lexicon)
        return word not in listed and any(word in features.candidates.same_as(sense) for sense in own)


KIND = Kind(
    title="文脈規定",
    writer=Writer,
    recognises=blanks.has_blank,
    parse=blanks.parse,
    layout=blanks.layout,
    subjects=blanks.subjects,
    conceal=blanks.conceal,
    is_given_away=blanks.is_given_away,
)
