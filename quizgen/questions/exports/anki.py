import io
import sqlite3
import tempfile
import time
import zipfile
import zlib
from contextlib import closing
from html import escape
from itertools import count
from pathlib import Path

import genanki

from lexicon import ruby
from quizgen.items import kinds
from quizgen.questions.exports.paper import Exported, Paper, explanation_html

_FIELDS = ["Question", "Options", "Answer", "Explanation", "Instruction", "Show furigana"]
_CARD = '<div lang="ja"><p class="note">{{Instruction}}</p><p>{{FILTER:Question}}</p>{{FILTER:Options}}</div>'
_READ, _UNREAD = _CARD.replace("FILTER", "furigana"), _CARD.replace("FILTER", "kanji")
_FRONT = (
    "{{#Show furigana}}" + _READ + "{{/Show furigana}}{{^Show furigana}}" + _UNREAD + "{{/Show furigana}}"
)
_BACK = (
    _READ
    + '<hr id="answer"><p lang="ja"><b>{{furigana:Answer}}</b></p><div class="note">{{Explanation}}</div>'
)
_CSS = (
    ".card { max-width: 30em; margin: 1em auto; font-size: 22px; line-height: 2 } .note { font-size: 15px }"
)
# Anki updates a note only while its type keeps the same id.
_NOTE_TYPE_ID = 1_764_203_918


def write(paper: Paper) -> bytes:
    note_type = genanki.Model(
        _NOTE_TYPE_ID,
        "quizgen synonym",
        fields=[{"name": name} for name in _FIELDS],
        templates=[{"name": "Synonym", "qfmt": _FRONT, "afmt": _BACK}],
        css=_CSS,
    )
    deck = genanki.Deck(2**32 + zlib.crc32(paper.title.encode()), paper.title)
    for entry in paper.entries:
        tags = ["_".join(label.split()) for label in entry.labels]
        deck.add_note(
            genanki.Note(note_type, _fields(entry, paper), tags=tags, guid=genanki.guid_for(entry.id))
        )

    # genanki's own `write_to_file` leaves a copy of the deck in the temporary folder.
    content = io.BytesIO()
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(content, "w") as package:
        collection = Path(folder, "collection.anki2")
        with closing(sqlite3.connect(collection)) as database, database:
            now = time.time()
            genanki.Package(deck).write_to_db(database.cursor(), now, count(int(now * 1000)))
        package.write(collection, collection.name, zipfile.ZIP_DEFLATED)
        package.writestr("media", "{}")
    return content.getvalue()


def _fields(entry: Exported, paper: Paper) -> list[str]:
    item = entry.item
    asked = kinds.concealed(item)
    layout = kinds.layout(asked)
    options = "".join(f"<li>{_underlined(*option.parts)}</li>" for option in asked.options)
    before, underlined, after = item.key.parts
    return [
        _underlined(layout.before, layout.underlined, layout.after),
        f"<ol>{options}</ol>",
        _underlined(ruby.join(f"{item.answer + 1}　", before), underlined, after),
        _without_brackets(explanation_html(item)),
        _without_brackets(escape(layout.instruction)),
        "yes" if paper.furigana else "",
    ]


def _underlined(*parts: str) -> str:
    before, underlined, after = map(_furigana, parts)
    return f"{before}<u>{underlined}</u>{after}" if underlined else before + after


def _furigana(marked: str) -> str:
    """`世[よ]の 中[なか]`: a reading covers the text back to the last space, which is not shown."""
    field = ""
    for text, reading in ruby.segments(marked):
        text, reading = _without_brackets(escape(text)), _without_brackets(escape(reading))
        field += f"{' ' if field else ''}{text.replace(' ', '&#32;')}[{reading}]" if reading else text
    return field


def _without_brackets(html: str) -> str:
    return html.replace("[", "&#91;").replace("]", "&#93;")
