"""Every format is read back by a parser that is not ours."""

import csv
import html
import io
import json
import re
import subprocess
import time
import zipfile
from dataclasses import replace
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
import qti2latex
from anki.collection import Collection, ImportAnkiPackageRequest
from filelock import FileLock
from moodle_xml_parser.parser import parse_bytes
from python_calamine import CalamineWorkbook

from common.errors import UserError
from quizgen.items.item import Option, Stem
from quizgen.questions.exports import FORMATS
from quizgen.questions.exports.paper import Exported, Paper
from tests import needs
from tests.environment import ROOT
from tests.questions.factory import ITEMS

SPECIAL = """~=#{}:\\n <b>&amp; ]]> "a", 'b' -> // [sound:x] ::"""
AWKWARD = replace(
    ITEMS[0],
    target=f"準備{SPECIAL}",
    meaning=f"{SPECIAL}\n\n",
    stem=Stem(f"{SPECIAL}世《よ》の中《なか》の", "準備《じゅんび》", "\\"),
    options=tuple(map(Option, ["=1+1", "%50%用意《ようい》", f"[html]{SPECIAL}", "-"])),
    answer=2,
)
EXPORTED = [AWKWARD, *ITEMS[1:4]]


def export(name, items=EXPORTED, furigana=False):
    entries = [Exported(f"id{number}", item) for number, item in enumerate(items)]
    return FORMATS[name].write(Paper("Lesson <3> & 第3課", entries, furigana))


def shown(markup):
    return html.unescape(re.sub(r"<r[tp]>.*?</r[tp]>|<[^>]*>", "", markup))


def read_moodle(content, request):
    # This parser would decode the HTML's entities too; Moodle leaves that to the browser.
    request.getfixturevalue("monkeypatch").setattr(
        "moodle_xml_parser.parser.html", SimpleNamespace(unescape=str)
    )
    for question in parse_bytes(content)["multichoice"]:
        assert question.single and question.shuffle_answers
        options = question.options
        yield question.text_pre_parse, [o.answer for o in options], [o.score_fraction == 100 for o in options]


def read_gift(content, request):
    folder = ROOT / ".pytest_cache" / "gift"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "node_modules" / "gift-pegjs").exists():
            install = [needs.program("npm"), "install", "--ignore-scripts", "--no-audit", "--prefix", folder]
            subprocess.run([*install, "gift-pegjs@1.0.2"], check=True)
    script = "console.log(JSON.stringify(require('gift-pegjs').parse(fs.readFileSync(0, 'utf8'))))"
    parsed = subprocess.check_output([needs.program("node"), "-e", script], input=content, cwd=folder)
    category, *questions = json.loads(parsed)
    assert category["type"] == "Category" and category["title"].startswith("top/")
    for question in questions:
        assert question["type"] == "MC" and question["globalFeedback"]
        choices = question["choices"]
        yield (
            question["stem"]["text"],
            [c["text"]["text"] for c in choices],
            [c["isCorrect"] for c in choices],
        )


def read_qti(content, request):
    package = zipfile.ZipFile(io.BytesIO(content))
    [file] = ElementTree.fromstring(package.read("imsmanifest.xml")).findall(".//{*}file")
    for item in qti2latex.findall_anyns(ElementTree.fromstring(package.read(file.get("href"))), "item"):
        assert qti2latex.guess_type(qti2latex.get_qti_metadata(item), item) == "multiple_choice_question"
        choices, right = dict(qti2latex.get_choices(item)), qti2latex.get_correct_idents(item)
        yield qti2latex.get_item_stem(item), list(choices.values()), [ident in right for ident in choices]


@pytest.fixture
def anki_import(tmp_path):
    collection = Collection(str(tmp_path / "collection.anki2"))

    def cards(content):
        (tmp_path / "deck.apkg").write_bytes(content)
        collection.import_anki_package(ImportAnkiPackageRequest(package_path=str(tmp_path / "deck.apkg")))
        return [collection.get_card(card) for card in sorted(collection.find_cards(""))]

    yield cards
    collection.close()


def read_anki(content, request):
    for card in request.getfixturevalue("anki_import")(content):
        stem, options = card.question().split("<ol>")
        options = re.findall("<li>(.*?)</li>", options)
        number, answer = shown(re.search('id="answer">.*?<b>(.*?)</b>', card.answer())[1]).split("　", 1)
        assert shown(options[int(number) - 1]).strip() == answer
        yield stem, options, [shown(option) == answer for option in options]


@pytest.mark.parametrize("furigana", [False, True])
@pytest.mark.parametrize("read", [read_moodle, read_gift, read_qti, read_anki])
def test_html_formats_keep_the_text_the_underline_and_the_key(read, furigana, request):
    content = export(read.__name__.removeprefix("read_"), furigana=furigana)
    for item, (stem, options, right) in zip(EXPORTED, read(content, request), strict=True):
        assert shown(stem).endswith("一つ選びなさい。" + item.sentence)
        assert shown(re.search("<u>(.*)</u>", stem)[1]) in item.target
        assert ("<rt>" in stem) == furigana
        assert [shown(option) for option in options] == [option.text for option in item.options]
        assert right == [index == item.answer for index in range(4)]


def test_anki_updates_an_edited_note_instead_of_adding_another(anki_import, monkeypatch):
    [card] = anki_import(export("anki", [AWKWARD]))
    assert "世[よ]の 中[なか]" in card.note()["Question"]
    later = time.time() + 60
    monkeypatch.setattr(time, "time", lambda: later)
    [card] = anki_import(export("anki", [replace(AWKWARD, answer=0)]))
    assert card.note()["Answer"] == "1　=1+1"


def kahoot_rows(items):
    book = CalamineWorkbook.from_filelike(io.BytesIO(export("kahoot", items)))
    return book.get_sheet_by_index(0, load_merged_cells=False).to_python(skip_empty_area=False)


def test_kahoot_has_its_header_in_row_8_and_counts_answers_from_1():
    header, *rows = kahoot_rows(EXPORTED)[7:]
    assert header[1].startswith("Question") and header[7].startswith("Correct answer")
    for item, row in zip(EXPORTED, rows, strict=True):
        assert re.sub("[【】]", "", row[1]).endswith(item.sentence)
        assert row[2:] == [*(option.text for option in item.options), 30, item.answer + 1]


@pytest.mark.parametrize(("before", "after"), [(200, 0), (0, 200), (200, 200), (45, 46), (46, 46)])
def test_kahoot_shortens_a_long_sentence_around_its_target(before, after):
    question = kahoot_rows([replace(ITEMS[0], stem=Stem("あ" * before, "準備", "い" * after))])[8][1]
    assert len(question) == 95 and "【準備】" in question


def test_kahoot_refuses_to_cut_an_option():
    with pytest.raises(UserError, match="準備 is too long"):
        export("kahoot", [replace(ITEMS[0], options=(Option("あ" * 61), *ITEMS[0].options[1:]))])


def test_csv_has_a_byte_order_mark_and_no_formula():
    content = export("csv")
    assert content.startswith(b"\xef\xbb\xbf")
    awkward, plain, *_ = csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""))
    assert (awkward["target"], awkward["option1"], awkward["answer"]) == (AWKWARD.target, "'=1+1", "3")
    assert (plain["sentence"], plain["option2"]) == ("この箱はとても【頑丈】だ。", "丈夫")


ECHOING = replace(
    ITEMS[0],
    stem=Stem("話《はなし》は", "だいたい", "わかった。"),
    options=tuple(
        map(Option, ["大体《だいたい》", "全部《ぜんぶ》", "結局《けっきょく》", "全然《ぜんぜん》"])
    ),
)


@pytest.mark.parametrize("read", [read_moodle, read_gift, read_qti, read_anki])
def test_no_format_has_a_reading_that_answers_the_question(read, request):
    [(stem, options, _)] = read(export(read.__name__.removeprefix("read_"), [ECHOING], True), request)
    assert "<rt>はなし" in stem and "<rt>" not in "".join(options)


@pytest.mark.parametrize(("name", "numbered"), [("moodle", True), ("gift", False), ("qti", False)])
def test_the_instruction_names_numbers_only_where_options_have_them(name, numbered, request):
    [(stem, _, _)] = globals()[f"read_{name}"](export(name, ITEMS[:1]), request)
    assert ("１・２・３・４" in stem) == numbered


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_credits_the_dictionaries_and_the_sentence(name):
    content = export(name, [replace(ITEMS[0], stem=replace(ITEMS[0].stem, source="Tatoeba"))])
    if FORMATS[name].binary:
        package = zipfile.ZipFile(io.BytesIO(content))
        content = b"".join(map(package.read, package.namelist()))
    assert all(source in content for source in (b"JMdict", b"OpenJLPT", b"Tatoeba"))


def test_moodle_files_the_questions_under_the_title():
    quiz = ElementTree.fromstring(FORMATS["moodle"].write(Paper("N2 / 第3課", [Exported("a", ITEMS[0])])))
    assert quiz[0].get("type") == "category" and quiz[0].findtext("category/text") == "top/N2 // 第3課"


def test_anki_puts_the_answer_s_reading_over_its_word_alone(anki_import):
    [card] = anki_import(export("anki", ITEMS[:1]))
    assert "<b>1　<ruby><rb>用意</rb><rt>ようい</rt></ruby></b>" in card.answer()
