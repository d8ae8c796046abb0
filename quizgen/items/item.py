"""A question as the maker writes it and the bank stores it.

Fields named `marked` hold text with furigana in the notation of `lexicon.ruby`.
"""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from lexicon import ruby

# sentence: a word is underlined and the options fill its slot. paraphrase: the options are whole sentences
# (N4 and N5). word: there is no sentence, and the stem is the target alone.
Form = Literal["sentence", "paraphrase", "word"]
EvidenceKind = Literal["gloss", "cross-reference", "sudachi", "wordnet", "translation", "antonym", "sibling"]

_WORD_INSTRUCTION = "＿＿＿の言葉に意味が最も近いものを、１・２・３・４から一つ選びなさい。"
INSTRUCTIONS: dict[Form, str] = {
    "sentence": _WORD_INSTRUCTION,
    "word": _WORD_INSTRUCTION,
    "paraphrase": (
        "＿＿＿の　ぶんと　だいたい　おなじ　いみの　ぶんを、１・２・３・４から　ひとつ　えらんで　ください。"
    ),
}


@dataclass(frozen=True)
class Evidence:
    kind: EvidenceKind
    detail: str = ""


@dataclass(frozen=True)
class Stem:
    marked_before: str
    marked_target: str
    marked_after: str
    translation: str = ""
    source: str = ""

    @property
    def text(self) -> str:
        return "".join(map(ruby.plain, (self.marked_before, self.marked_target, self.marked_after)))


@dataclass(frozen=True)
class Option:
    marked: str
    lemma: str = ""
    reading: str = ""
    meaning: str = ""
    level: str = ""
    similarity: float | None = None
    evidence: tuple[Evidence, ...] = ()

    @property
    def text(self) -> str:
        return ruby.plain(self.marked)


@dataclass(frozen=True)
class Item:
    target: str
    form: Form
    stem: Stem
    options: tuple[Option, ...]
    answer: int
    reading: str = ""
    meaning: str = ""
    pos: str = ""  # noun, verb, adjective or adverb
    level: str = ""  # N1 to N5
    # Both run from 0 to 1, and are None for a question that a teacher wrote.
    confidence: float | None = None
    difficulty: float | None = None

    @property
    def key(self) -> Option:
        return self.options[self.answer]

    @property
    def sentence(self) -> str | None:
        return None if self.form == "word" else self.stem.text

    @property
    def instruction(self) -> str:
        return INSTRUCTIONS[self.form]

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Item":
        options = tuple(
            Option(**{**option, "evidence": tuple(Evidence(**found) for found in option["evidence"])})
            for option in data["options"]
        )
        return cls(**{**data, "stem": Stem(**data["stem"]), "options": options})
