import hashlib
import json
import sys
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any
from unicodedata import normalize

from common import commands, tables
from common.errors import UserError
from embeddings import starter
from embeddings.models import VectorModel
from lexicon import ruby
from lexicon.dictionary.words import LEVELS
from quizgen.items import kinds
from quizgen.items.item import Item
from quizgen.maker.order import Asked, LeftOut, Order
from quizgen.questions import labels, making, passages
from quizgen.questions.exports import FORMATS
from quizgen.questions.exports.paper import Exported, Paper
from quizgen.questions.markup import bracketed
from quizgen.questions.wordlists import choices, lines

SUFFIXES = {".txt": "text", ".json": "json", ".gift": "gift"} | {
    kind.suffix: name for name, kind in FORMATS.items()
}
# Other programs open these, and would call them damaged if they held anything else.
_DOCUMENTS = {".pdf", ".doc", ".docx", ".odt", ".xls", ".xlsx", ".ods", ".pptx", ".apkg", ".zip"}


class Command(commands.Command):
    help = "Make draft questions and print them. Nothing is added to the bank."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--model", help="a model's name (default: the teachers' default)")
        parser.add_argument(
            "--level",
            type=_level,
            choices=sorted(LEVELS),
            help="a JLPT level; with --text, the easiest to ask about",
        )
        parser.add_argument("--pos", type=str.lower, choices=labels.PARTS_OF_SPEECH, help="a part of speech")
        source = parser.add_mutually_exclusive_group()
        source.add_argument("--words", metavar="FILE", help="a word list: text, CSV, xlsx or docx")
        source.add_argument("--text", metavar="FILE", help="a passage, whose sentences become the stems")
        parser.add_argument(
            "--count",
            type=_count,
            help=f"default: {making.DEFAULT_COUNT}, or every word of --words or --text",
        )
        parser.add_argument(
            "--seed", type=int, help="the same seed gives the same questions (default: random)"
        )
        parser.add_argument("--difficulty", type=str.lower, choices=labels.DIFFICULTIES, default="standard")
        parser.add_argument("--word-only", action="store_true", help="ask about words without sentences")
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

    def handle(self, *args: Any, **options: Any) -> None:
        output: Path | None = options["output"]
        name = self._format(options["format"], output)
        words, unread = self._words(options["words"]) if options["words"] else (None, [])
        order = self._order(options, words)
        made = making.maker_for(_model(options["model"])).make(order)

        for word, reason, offered in unread + made.left_out:
            self.stderr.write(f"Left out {word}: {labels.REASONS[reason]} {offered}".strip(), style_func=str)
        if not made.items:
            raise UserError("No question could be made with a sure answer. Try other words or another model.")
        if options["count"] and len(made.items) < options["count"]:
            self.stderr.write(f"Only {len(made.items)} questions have a sure answer.", style_func=str)

        content = _write(name, made.items, options["level"], options["furigana"])
        if output:
            output.write_bytes(content)
            if self.as_json:
                self.report([_summary(item) for item in made.items])
        elif name in FORMATS:
            sys.stdout.buffer.write(content)
        else:
            self.stdout.write(content.decode())

    def _format(self, name: str | None, output: Path | None) -> str:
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
        if output and name and output.suffix.lower() in _DOCUMENTS and implied != name:
            raise UserError("A %(suffix)s file cannot hold that format.", suffix=output.suffix)
        return name or ("json" if self.as_json and implied in (None, "text") else implied or "text")

    def _words(self, path: str) -> tuple[list[Asked], list[LeftOut]]:
        lexicon = making.lexicon()
        found = choices.of(lines.read(tables.load(path), path, lexicon), lexicon)
        for choice in found:
            if choice.entry and choice.entry.spelling != str(choice.line.word):
                self.stderr.write(f"Read {choice.line.word} as {choice.name(choice.entry)}", style_func=str)
        return choices.settle(found, {})

    def _order(self, options: dict[str, Any], words: list[Asked] | None) -> Order:
        text = options["text"]
        return Order(
            count=options["count"] or (None if options["words"] or text else making.DEFAULT_COUNT),
            seed=making.new_seed() if options["seed"] is None else options["seed"],
            level=options["level"] or "",
            pos=options["pos"] or "",
            words=words,
            passage=passages.read(tables.load(text), text) if text else "",
            difficulty=options["difficulty"],
            word_only=options["word_only"],
        )


def _level(text: str) -> str:
    return "N" + normalize("NFKC", text).upper().removeprefix("N")


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError("give a whole number of 1 or more")
    return min(int(text), sys.maxsize)


def _model(name: str | None) -> VectorModel:
    default = None if name else VectorModel.objects.default()
    return default or VectorModel.objects.named(name or starter.NAME)


def _write(name: str, items: list[Item], level: str | None, furigana: bool) -> bytes:
    if name == "json":
        return json.dumps([_summary(item) for item in items], ensure_ascii=False).encode() + b"\n"
    if name == "text":
        return "\n".join(_text(number, item) for number, item in enumerate(items, 1)).encode()
    # A draft has no row in the bank, so its word and sentence name it.
    entries = [
        Exported(hashlib.sha256(f"{item.target} {item.stem.text}".encode()).hexdigest()[:32], item)
        for item in items
    ]
    return FORMATS[name].write(Paper(f"{level or ''} {kinds.title(items)}".strip(), entries, furigana))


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
    }


def _text(number: int, item: Item) -> str:
    between = "\n   " if kinds.layout(item).has_long_options else "　"
    options = between.join(f"{place} {option.text}" for place, option in enumerate(item.options, 1))
    details = ", ".join(filter(None, [item.level, f"confidence {item.confidence:.0%}"]))
    stem = ruby.plain(bracketed(item.stem))
    return f"{number}. {stem}\n   {options}\n   Answer: {item.answer + 1} ({details})\n"
