"""Questions from a teacher's CSV or xlsx file."""

import random
import unicodedata

from common import tables
from common.errors import UserError
from lexicon import ruby
from quizgen.items.kinds import KINDS
from quizgen.questions.spreadsheets import unguarded
from quizgen.questions.writing import Typed

MAX_QUESTIONS = 2000

EXAMPLE = [
    ["target", "sentence", "correct", "wrong1", "wrong2", "wrong3", "level", "tags"],
    ["訳", "休んだ【訳】を先生に話した。", "理由", "日数", "感想", "授業", "N3", "第3課"],
    ["たちまち", "", "すぐに", "やっと", "たぶん", "少しずつ", "N2", "第3課, 副詞"],
    ["", "駅までの道を（　　）で調べた。", "地図", "地球", "地下", "地面", "N4", "第3課"],
    ["", "【天気】がいい。", "てんき", "でんき", "てんぎ", "でんぎ", "N5", "第3課"],
]
_HEADINGS = {
    "target": ["word", "単語", "語", "言葉", "語彙", "対象語", "見出し語", "下線部"],
    "sentence": ["stem", "question", "文", "例文", "問題", "問題文"],
    "answer": ["correct", "key", "correct answer", "正解", "正答", "答え", "解答"],
    **{
        f"option{number}": [
            f"{name}{suffix}"
            for name in ("choice", "option", "answer", "選択肢")
            for suffix in (number, letter)
        ]
        for number, letter in enumerate("abcd", 1)
    },
    **{f"wrong{n}": [f"distractor{n}", f"incorrect{n}", f"誤答{n}", f"不正解{n}"] for n in (1, 2, 3)},
    "level": ["jlpt", "レベル", "級"],
    "tags": ["tag", "タグ"],
    "reading": ["読み", "よみ", "読み方"],
    "meaning": ["意味"],
    "source": ["出典"],
    "translation": ["訳文", "英訳"],
    "kind": ["問題の種類", "問題形式"],
    "instruction": ["指示文"],
    "explanation": ["解説"],
    **{name: [] for name in ("underlined", "form")},
    **{f"{name}{number}": [] for name in ("meaning", "lemma") for number in (1, 2, 3, 4)},
}
_PLACE = {"place": ["answer number", "正解番号", "解答番号"]}
_CORRECT = {"correct": ["answer", *_HEADINGS["answer"]]}
_LAYOUTS = [
    (_HEADINGS | _CORRECT, ["correct", "wrong1", "wrong2", "wrong3"]),
    (_HEADINGS, ["answer", "option1", "option2", "option3", "option4"]),
    (_HEADINGS | _PLACE, ["place", "option1", "option2", "option3", "option4"]),
]
_TITLES = {kind.title: name for name, kind in KINDS.items()}
_POSITIONS = {name: index for names in ("1234", "abcd", "アイウエ") for index, name in enumerate(names)}


def rows(data: bytes, name: str) -> list[tables.Record]:
    found = tables.records_in(tables.sheets(data, name), name, _LAYOUTS)
    if len(found) > MAX_QUESTIONS:
        raise UserError("%(file)s has more than %(limit)s rows. Split it.", file=name, limit=MAX_QUESTIONS)
    return found


def typed(record: tables.Record) -> Typed:
    if record.cut_off:
        raise UserError("These cells are empty or missing: %(columns)s.", columns=", ".join(record.cut_off))
    row = {column: unguarded(cell) for column, cell in record.values.items()}
    if "correct" in row:
        options = [row["wrong1"], row["wrong2"], row["wrong3"]]
        # Placed by the row's own text, so that the same file gives the same questions.
        answer = random.Random(row["target"] + row["sentence"] + row["correct"]).randrange(4)
        options.insert(answer, row["correct"])
        meanings = lemmas = tuple([""] * 4)
    else:
        options = [row[f"option{number}"] for number in (1, 2, 3, 4)]
        meanings = tuple(row[f"meaning{number}"][:300] for number in (1, 2, 3, 4))
        lemmas = tuple(row[f"lemma{number}"][:300] for number in (1, 2, 3, 4))
        answer = _position(row["place"], []) if "place" in row else _position(row["answer"], options)
    kind = _TITLES.get(_name(row["kind"]), _name(row["kind"]))
    if kind and kind not in KINDS:
        raise UserError("The kind is %(kind)s. Use %(kinds)s.", kind=row["kind"][:20], kinds=", ".join(KINDS))
    level, meaning, reading, source, translation = (
        row[column][:300] for column in ("level", "meaning", "reading", "source", "translation")
    )
    sentence = row["sentence"] or (row["underlined"] and f"【{row['underlined']}】")
    about = level, meaning, meanings, reading, source, translation
    return Typed(
        row["target"],
        sentence,
        options,
        answer,
        *about,
        kind,
        row["instruction"],
        row["explanation"],
        row["form"],
        lemmas,
    )


def _name(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().removesuffix(".0").strip("(). ")


def _position(answer: str, options: list[str]) -> int:
    name = _name(answer)
    texts = [ruby.plain(option) for option in options]
    if name in _POSITIONS:
        alike = [place for place, text in enumerate(texts) if _name(text) == name]
        if alike and alike != [_POSITIONS[name]]:
            raise UserError(
                "The answer %(answer)s could be an option's place or its text. Head the column 正解番号 "
                "or “answer number”, or use the columns correct and wrong1 to wrong3.",
                answer=answer,
            )
        return _POSITIONS[name]
    if answer and ruby.plain(answer) in texts:
        return texts.index(ruby.plain(answer))
    raise UserError("The answer must be a number from 1 to 4, or the text of an option.")
