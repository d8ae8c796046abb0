"""Concept dictionaries and sense-tagged corpora, told apart by their content."""

import io
import re
import sqlite3
import tempfile
from collections import Counter, defaultdict
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import dropwhile
from pathlib import Path
from typing import IO
from xml.etree import ElementTree

from common import packed, tables
from common.errors import UserError
from common.progress import Progress
from embeddings.concepts.dictionary import ConceptDictionary
from embeddings.normal_forms import MAX_WORD_LENGTH, normal_form_of

MAX_TEXT_MEGABYTES = 200
MAX_DATABASE_MEGABYTES = 1000

_JAPANESE = re.compile("[\u3041-\u30ff\u3400-\u9fff]")
_SYNSET = re.compile(r"(?:[a-z]{3}-\d+-|omw-[a-z]+-)?(\d{8}-[nvars])")
_LINK_NAMES = {"hype", "hypo", "ants", "sim", "inst", "hasi", "also", "attr", "enta", "caus", "mprt", "hprt"}
_COLUMNS = {
    "parent": ("parent", "hypernym", "broader", "親", "親概念", "上位", "上位概念"),
    "child": ("child", "hyponym", "narrower", "子", "子概念", "下位", "下位概念"),
    "concept": ("concept", "synset", "概念", "概念識別子"),
    "word": ("word", "lemma", "語", "単語", "見出し", "見出し語"),
}
_COLUMN_NAMED = {name: column for column, names in _COLUMNS.items() for name in names}

Table = list[tuple[str, str]]


@dataclass
class Contents:
    words: Table = field(default_factory=list)
    hierarchy: Table = field(default_factory=list)
    opposites: Table = field(default_factory=list)
    similar: Table = field(default_factory=list)
    synonym_pairs: Table = field(default_factory=list)
    # A sense-tagged corpus: the concept ids of each sentence, in order.
    texts: list[list[str]] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    unnamed: list[Table] = field(default_factory=list)
    incomplete_rows: int = 0
    # Tables with no line break at their end, which may have been cut inside their last cell.
    open_ended: list[str] = field(default_factory=list)

    def dictionary(self, progress: Progress) -> ConceptDictionary:
        if not self.words or not self.hierarchy:
            raise UserError(
                "A concept dictionary needs a concept–word table and a parent–child table, given together. "
                "These files hold %(words)s concept–word rows and %(links)s parent–child rows.",
                words=len(self.words),
                links=len(self.hierarchy),
            )
        linked = {concept for link in self.hierarchy for concept in link}
        if linked.isdisjoint(concept for concept, _ in self.words):
            raise UserError("The two tables have no concept in common. Check that both use the same ids.")
        spellings = Counter(word for _, word in self.words)
        spellings.update({word: 0 for pair in self.synonym_pairs for word in pair})
        progress.phase("Matching words to keys", len(spellings))
        normal_forms = {}
        for word, _ in spellings.most_common():
            normal_forms[word] = normal_form_of(word.replace("+", ""))
            progress.advance()
        usual = {normal_form: word for word, normal_form in reversed(normal_forms.items())}
        return ConceptDictionary(
            [(concept, normal_forms[word]) for concept, word in self.words if normal_forms[word]],
            self.hierarchy,
            self.opposites,
            self.similar,
            [(normal_forms[one], normal_forms[other]) for one, other in self.synonym_pairs],
            [(normal_form, word) for normal_form, word in usual.items() if normal_form != word],
            source=", ".join(self.sources),
        )

    def add_link(self, first: str, second: str, kind: str) -> None:
        """WordNet's `hype` says that the second is the parent."""
        table = {"hype": self.hierarchy, "hypo": self.hierarchy, "ants": self.opposites, "sim": self.similar}
        if kind in table:
            table[kind].append((second, first) if kind == "hype" else (first, second))


def read(paths: list[Path], progress: Progress) -> Contents:
    contents = Contents()
    progress.phase("Reading the files", len(paths))
    for path in paths:
        texts, used = len(contents.texts), False
        with packed.members(path) as members:
            for name, stream in members:
                used |= _read_member(name, stream, contents, in_archive=name != path.name)
                progress.advance(0)
        if not used:
            contents.skipped.append(path.name)
        elif len(contents.texts) == texts:
            contents.sources.append(path.name)
        progress.advance()
    _sort_unnamed(contents)
    return contents


def _read_member(name: str, stream: IO[bytes], contents: Contents, in_archive: bool) -> bool:
    start = stream.read(200)
    stream.seek(0)
    if start.startswith(b"SQLite format 3"):
        _read_database(name, stream, contents)
        return True
    data = packed.read_at_most(stream, MAX_TEXT_MEGABYTES, name)
    if start.lstrip(b"\xef\xbb\xbf \r\n").startswith((b"<?xml", b"<KAF")):
        sentences = _read_kaf(name, data)
        contents.texts += sentences
        return bool(sentences)
    if tables.is_workbook(data):
        return any([_read_rows(sheet, name, contents, True) for sheet in tables.sheets(data, name)])
    text = _whole_text(data, name)
    if text is None:
        # An archive may bring a picture or a manual along, but a table in it has to be whole.
        if in_archive and not name.endswith((".tab", ".tsv", ".csv")):
            return False
        raise UserError(
            "%(file)s is cut off, or is not text in UTF-8, Shift_JIS or UTF-16. Get it again.", file=name
        )
    return _read_rows(_split(text, name), name, contents, text.endswith(("\n", "\r")))


def _whole_text(data: bytes, name: str) -> str | None:
    with suppress(UserError):
        text, encoding = tables.text_and_encoding(data, name)
        # UTF-8 that is cut inside a character can pass for Shift_JIS. Its whole lines then read otherwise.
        if encoding != "cp932" or text.startswith(tables.decode(data.rpartition(b"\n")[0], name)):
            return text
    return None


def _split(text: str, name: str) -> list[tables.Row]:
    """A dictionary is larger than the tables that people type, so it is split a part at a time."""
    lines = text.splitlines()
    parts = (
        "\n".join(lines[start : start + tables.MAX_ROWS]) for start in range(0, len(lines), tables.MAX_ROWS)
    )
    return [row for part in parts for row in tables.split(part, name)]


def _read_rows(found: list[tables.Row], name: str, contents: Contents, is_closed: bool) -> bool:
    rows = [row.cells if len(row.cells) > 1 else row.cells[0].split() for row in found]
    rows = [cells for cells in rows if not cells[0].startswith("#")]
    texts = len(contents.texts)
    if not _read_table(rows, contents):
        return False
    if len(contents.texts) == texts:
        if _ends_mid_row(rows, is_closed):
            raise UserError(
                "%(file)s is cut off: its last row, “%(row)s”, is not whole. Get the file again.",
                file=name,
                row=" ".join(rows[-1])[:60],
            )
        under_the_title = dropwhile(lambda cells: len(cells) < 2, rows)
        contents.incomplete_rows += sum(sum(map(bool, cells)) < 2 for cells in under_the_title)
        contents.open_ended += [] if is_closed else [name]
    return True


def _ends_mid_row(rows: list[list[str]], is_closed: bool) -> bool:
    *above, last = rows[-100:]
    if len(last) < 2 or is_closed:
        return len(last) < 2
    # The first rows may be a title and a header.
    above = above[2:]
    if len(above) < 3:
        return False
    if len(last) < min(map(len, above)):
        return True
    column = [cells[len(last) - 1] for cells in above]
    if set(column) <= _LINK_NAMES:
        return any(name.startswith(last[-1]) for name in _LINK_NAMES) and last[-1] not in _LINK_NAMES
    lengths = {len(cell) for cell in column}
    are_ids = all(map(_is_concept_id, column)) and len(lengths) == 1 and min(lengths) > 5
    return are_ids and len(last[-1]) < min(lengths)


def _read_database(name: str, stream: IO[bytes], contents: Contents) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "wordnet.db"
        with path.open("wb") as copy:
            while block := stream.read(2**20):
                if copy.write(block) and copy.tell() > MAX_DATABASE_MEGABYTES * 2**20:
                    raise UserError(
                        "%(file)s holds more than the limit of %(limit)s MB.",
                        file=name,
                        limit=MAX_DATABASE_MEGABYTES,
                    )
        try:
            with closing(sqlite3.connect(path)) as database:
                # A view could run for ever.
                found = {
                    row[0] for row in database.execute("SELECT name FROM sqlite_master WHERE type='table'")
                }
                if not found >= {"sense", "word", "synlink"}:
                    raise sqlite3.DatabaseError
                senses = "SELECT synset, lemma FROM sense JOIN word USING (wordid) WHERE word.lang = 'jpn'"
                contents.words += [(str(synset), str(word)) for synset, word in database.execute(senses)]
                for link in database.execute("SELECT synset1, synset2, link FROM synlink"):
                    contents.add_link(*map(str, link))
        except sqlite3.DatabaseError as error:
            raise UserError(
                "%(file)s is not a whole WordNet database: it needs the tables word, sense and synlink.",
                file=name,
            ) from error


def _read_kaf(name: str, data: bytes) -> list[list[str]]:
    """For each sentence, the first sense that each of its terms is tagged with."""
    sentence_of: dict[str | None, str | None] = {}
    sentences: dict[str | None, list[str]] = defaultdict(list)
    try:
        for _, element in ElementTree.iterparse(io.BytesIO(data)):
            if element.tag == "wf":
                sentence_of[element.get("wid")] = element.get("sent")
            elif element.tag == "term":
                sentence = next((sentence_of.get(word.get("id")) for word in element.iter("target")), None)
                tags = (_SYNSET.fullmatch(tag.get("reference", "")) for tag in element.iter("externalRef"))
                sentences[sentence] += [tag[1] for tag in tags if tag][:1]
                element.clear()
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise UserError("%(file)s is not well-formed XML. It may be cut off.", file=name) from error
    return [sentence for sentence in sentences.values() if sentence]


def _read_table(rows: list[list[str]], contents: Contents) -> bool:
    rows = [[_plain_id(cell) for cell in cells] for cells in rows]
    for number, cells in enumerate(rows[:10]):
        named = [_COLUMN_NAMED.get(re.sub("id$", "", tables.heading(cell))) for cell in cells]
        for first, second, table in (
            ("parent", "child", contents.hierarchy),
            ("concept", "word", contents.words),
        ):
            if first in named and second in named:
                table += _columns(rows[number + 1 :], named.index(first), named.index(second))
                return True
    if _mostly([len(cells) > 2 and cells[2] in _LINK_NAMES for cells in rows]):
        for cells in rows:
            if len(cells) > 2:
                contents.add_link(*cells[:3])
    elif _mostly([len(cells) == 4 and (cells[0] + cells[2]).isdigit() for cells in rows]) and _mostly(
        [bool(_JAPANESE.search(word)) for word, _ in _columns(rows, 1, 3)]
    ):
        contents.synonym_pairs += _columns(rows, 1, 3)
    elif _mostly([len(cells) > 2 and cells[1].endswith(("lemma", ":def", ":exe")) for cells in rows]):
        contents.words += _columns([cells for cells in rows if cells[1:2] == ["jpn:lemma"]], 0, 2)
    elif _mostly([_is_concept_id(cell) for cells in rows for cell in cells], 0.95) and not _mostly(
        [len(cells) <= 2 for cells in rows]
    ):
        contents.texts += rows
    elif _mostly([2 <= len([cell for cell in cells if cell]) <= 3 and " " not in cells[0] for cells in rows]):
        contents.unnamed.append(_columns(rows, 0, 1))
    else:
        return False
    return True


def _sort_unnamed(contents: Contents) -> None:
    """Without a header, a table holds links if its second column names concepts, as its first does."""
    unnamed = [
        [(b, a) for a, b in table] if _is_japanese(table, 0) and not _is_japanese(table, 1) else table
        for table in contents.unnamed
    ]
    for table in unnamed:
        others = [other for other in (*unnamed, contents.words) if other is not table]
        concepts = {concept for other in others for concept, _ in other}
        by_name = _is_japanese(table, 0) and _mostly([child in concepts for _, child in table])
        (contents.hierarchy if by_name or not _is_japanese(table, 1) else contents.words).extend(table)


def _columns(rows: list[list[str]], first: int, second: int) -> Table:
    pairs = ((cells[first], cells[second]) for cells in rows if len(cells) > max(first, second))
    return [pair for pair in pairs if all(0 < len(cell) <= MAX_WORD_LENGTH for cell in pair)]


def _plain_id(cell: str) -> str:
    synset = _SYNSET.fullmatch(cell)
    return synset[1] if synset else cell


def _is_concept_id(cell: str) -> bool:
    return cell.isascii() and " " not in cell and not cell.isalpha()


def _is_japanese(table: Table, column: int) -> bool:
    return _mostly([bool(_JAPANESE.search(row[column])) for row in table[:5000]])


def _mostly(facts: list[bool], share: float = 0.5) -> bool:
    return sum(facts) > share * len(facts)
