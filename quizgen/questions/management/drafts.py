"""What the commands that make questions share: their options, and how they write the questions out."""

import hashlib
import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any
from unicodedata import normalize

from common import commands
from common.errors import UserError
from embeddings import starter
from embeddings.models import VectorModel
from lexicon import ruby
from quizgen.items import kinds
from quizgen.items.item import DEFAULT_KIND, Item
from quizgen.questions import making
from quizgen.questions.exports import FORMATS, booklets
from quizgen.questions.exports.paper import Exported, Paper
from quizgen.questions.markup import bracketed

SUFFIXES = {".txt": "text", ".json": "json", ".gift": "gift"} | {
    kind.suffix: name for name, kind in FORMATS.items()
}
# Other programs open these, and would call them damaged if they held anything else.
_DOCUMENTS = {".pdf", ".doc", ".docx", ".odt", ".xls", ".xlsx", ".ods", ".pptx", ".apkg", ".zip"}


class Command(commands.Command):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--model", help="a model's name (default: the teachers' default)")
        parser.add_argument(
            "--seed", type=int, help="the same seed gives the same questions (default: random)"
        )
        parser.add_argument(
            "--format",
            type=str.lower,
            choices=["text", "json", *FORMATS],
            help="default: what --output's suffix says, or else text",
        )
        parser.add_argument(
            "--furigana", action="store_true", help="put readings over the kanji of an export"
        )
        parser.add_argument("--output", metavar="FILE", type=Path, help="default: standard output")
        parser.add_argument(
            "--versions",
            type=int,
            choices=range(1, len(booklets.VERSIONS) + 1),
            default=1,
            help="in Word: versions A, B and so on, each in another order",
        )

    def while_preparing(self) -> None:
        making.lexicon()

    def format_of(self, options: dict[str, Any]) -> str:
        name: str | None = options["format"]
        output: Path | None = options["output"]
        if not output and self.as_json and name not in (None, "json"):
            raise UserError("--json and --format both want standard output. Add --output FILE, or drop one.")
        if not output and name in FORMATS and FORMATS[name].binary and sys.stdout.isatty():
            raise UserError("That format is not text. Add --output FILE.")
        if output and (output.is_dir() or not output.parent.is_dir()):
            raise UserError("Cannot write %(file)s. Name a file in a folder that exists.", file=str(output))
        written = output.name.lower() if output else ""
        implied = SUFFIXES.get(max(filter(written.endswith, SUFFIXES), key=len, default=""))
        if output and not name and not implied and output.suffix:
            raise UserError(
                "Cannot write a %(suffix)s file. Use one of %(suffixes)s, or add --format.",
                suffix=output.suffix,
                suffixes=", ".join(sorted(SUFFIXES)),
            )
        holds_it = name in FORMATS and written.endswith(FORMATS[name].suffix)
        if output and name and output.suffix.lower() in _DOCUMENTS and not holds_it:
            raise UserError("A %(suffix)s file cannot hold that format.", suffix=output.suffix)
        name = name or ("json" if self.as_json and implied in (None, "text") else implied or "text")
        if options["versions"] > 1 and not is_printed(name):
            raise UserError("Only a Word file has versions. Add --output FILE.docx.")
        return name

    def write(
        self,
        name: str,
        title: str,
        entries: list[Exported],
        options: dict[str, Any],
        is_arranged: bool = False,
    ) -> None:
        paper = Paper(title, entries, options["furigana"], options["versions"], is_arranged)
        content = _content(name, paper)
        if output := options["output"]:
            output.write_bytes(content)
            if self.as_json:
                self.report([_summary(item) for item in _items_in(name, paper)])
        elif name in FORMATS:
            sys.stdout.buffer.write(content)
        else:
            self.stdout.write(content.decode())


def level(text: str) -> str:
    return "N" + normalize("NFKC", text).upper().removeprefix("N")


def model(name: str | None) -> VectorModel:
    default = None if name else VectorModel.objects.default()
    return default or VectorModel.objects.named(name or starter.NAME)


def entries(items: list[Item], passage: str = "") -> list[Exported]:
    """A draft has no row in the bank, so its word and sentence name it."""
    return [
        Exported(
            hashlib.sha256(f"{item.target} {item.stem.text}".encode()).hexdigest()[:32], item, passage=passage
        )
        for item in items
    ]


def is_printed(name: str) -> bool:
    return name in FORMATS and FORMATS[name].suffix == ".docx"


def _items_in(name: str, paper: Paper) -> list[Item]:
    """As the file has them."""
    if is_printed(name):
        return [item for booklet in booklets.of(paper)[:: paper.versions] for item in booklet.items]
    return [entry.item for entry in paper.entries]


def _content(name: str, paper: Paper) -> bytes:
    if name == "json":
        return (
            json.dumps([_summary(entry.item) for entry in paper.entries], ensure_ascii=False).encode() + b"\n"
        )
    if name != "text":
        return FORMATS[name].write(paper)
    blocks, heading = [], ""
    for number, entry in enumerate(paper.entries, 1):
        if entry.heading != heading:
            heading = entry.heading
            blocks.append(f"{heading}\n{kinds.layout(entry.item).instruction}\n")
        blocks.append(_text(number, entry.item))
    return "\n".join(blocks).encode()


def _summary(item: Item) -> dict[str, Any]:
    return {
        "kind": item.kind,
        "origin": item.origin,
        "target": item.target,
        "pos": item.pos,
        "level": item.level or None,
        "sentence": item.sentence,
        "options": [option.text for option in item.options],
        "lemmas": [option.lemma for option in item.options],
        "answer": item.answer,
        "confidence": item.confidence,
        "difficulty": item.difficulty,
        "form": item.form,
        "underlined": ruby.plain(kinds.layout(item).underlined),
        "reading": item.reading,
        "meaning": item.meaning,
        "instruction": kinds.layout(item).instruction,
        "stem": ruby.plain(bracketed(item)),
        "sources": item.sources,
    }


def _text(number: int, item: Item) -> str:
    between = "\n   " if kinds.layout(item).has_long_options else "　"
    options = between.join(f"{place} {option.text}" for place, option in enumerate(item.options, 1))
    details = ", ".join(filter(None, [item.level, f"confidence {item.confidence:.0%}"]))
    details = " ".join([f"({details})", *item.sources * (item.origin == "corpus")])
    stem = kinds.layout(item).prompt * (item.kind != DEFAULT_KIND) + ruby.plain(bracketed(item))
    return f"{number}. {stem}\n   {options}\n   Answer: {item.answer + 1} {details}\n"
