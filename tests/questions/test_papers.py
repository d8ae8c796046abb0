"""Papers: their sections, their answers' places, their versions, and Word and the browser's print."""

import io
import re
import subprocess
import zipfile
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizgen.items.item import Option, Stem
from quizgen.questions import arranging
from quizgen.questions.exports import FORMATS, booklets, wordspool
from quizgen.questions.exports.paper import Exported, Paper
from quizgen.questions.models import Batch, Question
from tests import needs
from tests.questions import factory, word
from tests.questions.factory import ITEMS
from tests.questions.test_exports import AWKWARD, ECHOING, export, shown
from tests.questions.word import W

URL = "/questions/bank/export/"
ALTERNATING = [replace(item, instruction="選びなさい。" * (place % 2)) for place, item in enumerate(ITEMS)]


def paper(items, **fields):
    return Paper("第3課", [Exported(str(place), item) for place, item in enumerate(items)], **fields)


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 300), st.integers())
def test_answers_are_spread_evenly_and_in_no_pattern(count, seed):
    places = arranging.answer_places(count, Random(seed))
    counts = [places.count(place) for place in "0123"]
    assert sum(counts) == count and max(counts) - min(counts) <= 1
    assert not any(run in places for run in ("000", "111", "222", "333", "0123", "01010", "021021"))


def test_an_instruction_is_printed_once_and_numbers_run_through():
    [booklet] = booklets.of(paper(ALTERNATING))
    assert [section.heading for section in booklet.sections] == [
        "問題１　言い換え類義",
        "問題２　言い換え類義",
    ]
    assert [question.number for question in booklet.questions] == list(range(1, 21))
    assert [question.number for question in booklet.questions if question.instruction] == [1, 11]


def test_versions_hold_the_same_questions_in_other_orders():
    a, b = booklets.of(paper(ALTERNATING, versions=2))
    assert a.items == booklets.of(paper(ALTERNATING))[0].items and a.code != b.code
    for one, other in zip(a.sections, b.sections, strict=True):
        first, second = ([question.item.target for question in part.questions] for part in (one, other))
        assert first != second and sorted(first) == sorted(second)
    in_a = {item.target: item for item in a.items}
    assert all(item.options != in_a[item.target].options for item in b.items)
    for booklet in (a, b):
        assert {(item.target, item.key) for item in booklet.items} == {(one.target, one.key) for one in ITEMS}
        assert set(Counter(item.answer for item in booklet.items).values()) == {5}


@pytest.mark.parametrize(("text", "columns"), [("あ" * 7, 4), ("a" * 12, 4), ("あ" * 8, 2), ("あ" * 18, 1)])
def test_options_take_as_many_columns_as_fit(text, columns):
    item = replace(ITEMS[0], options=(Option(text), *ITEMS[0].options[1:]))
    assert booklets.of(paper([item]))[0].questions[0].columns == columns


def test_word_and_the_browser_agree_on_each_version_and_its_key(desk, teacher):
    factory.questions(teacher, 12)
    sheet, key, file = (desk.get(URL, {"format": name, "versions": 2}) for name in ("print", "key", "docx"))
    a, b, _, _, key_a, key_b = word.parts(file.content)
    options = [option for part in (a, b) for _, options in word.questions(part) for option in options]
    assert options == list(map(shown, re.findall("<li><span>(.*?)</span>", sheet.text)))
    places = word.answers(key_a) + word.answers(key_b)
    assert places == [int(place) - 1 for place in re.findall(r"</span><b>(\d)</b>", key.text)]
    keys = [options[4 * number + place] for number, place in enumerate(places)]
    assert sorted(keys) == sorted(item.key.text for item in ITEMS[:12] * 2)


def test_word_has_real_ruby_and_underlines_and_keeps_text_as_text():
    read, plain = (word.parts(export("docx", [AWKWARD], on))[0] for on in (True, False))
    [(stem, options)] = word.questions(read)
    assert stem == AWKWARD.sentence and set(options) == {option.text for option in AWKWARD.options}
    runs = [run for one in read for run in one.iterfind(f".//{W}rubyBase/{W}r")]
    assert [word.text(run) for run in runs if run.find(f".//{W}u") is not None] == ["準備"]
    assert "じゅんび" in [one.findtext(f".//{W}t") for line in read for one in line.iter(f"{W}rt")]
    assert not [one for line in plain for one in line.iter(f"{W}ruby")]


def test_word_is_the_same_however_much_of_it_waits_in_a_file(monkeypatch):
    def written(held):
        monkeypatch.setattr(wordspool, "_BLOCKS_HELD", held)
        content = FORMATS["docx"].write(paper(ITEMS, furigana=True, versions=2))
        return zipfile.ZipFile(io.BytesIO(content)).read("word/document.xml")

    assert written(0) == written(10**6)


def test_word_has_no_reading_that_answers_the_question():
    asked = word.parts(export("docx", [ECHOING], True))[0]
    assert [one.findtext(f".//{W}t") for line in asked for one in line.iter(f"{W}rt")] == ["はなし"]


def test_word_without_the_key_holds_nothing_of_it():
    items = [replace(ITEMS[0], explanation="前もってする\x0bこと")]
    full, bare = (
        "".join(word.text(line) for part in word.parts(export(name, items)) for line in part)
        for name in ("docx", "docx-no-key")
    )
    assert all(secret in full and secret not in bare for secret in ("preparation", "○", "前もって"))


def test_libreoffice_lays_it_out_on_a4_with_no_question_split(tmp_path):
    long = [
        replace(item, options=tuple(Option(f"{one.text}{'あ' * 20}") for one in item.options))
        for item in ITEMS
    ]
    (tmp_path / "a.docx").write_bytes(FORMATS["docx-no-key"].write(paper(long)))
    office = [needs.program("soffice"), f"-env:UserInstallation={tmp_path.as_uri()}/profile", "--headless"]
    subprocess.run([*office, "--convert-to", "pdf", "a.docx"], cwd=tmp_path, check=True)
    read = subprocess.check_output(
        [needs.program("pdftotext"), "-bbox", "a.pdf", "-"], cwd=tmp_path, text=True
    )
    *pages, _answer_sheet = read.split("<page ")[1:]
    assert len(pages) > 2 and all(re.match(r'width="595\.\d+" height="841\.', page) for page in pages)
    options = [page.count("あ" * 20) for page in pages]
    assert sum(options) == 80 and all(count and count % 4 == 0 for count in options)


@pytest.mark.parametrize("name", ["print", "docx"])
def test_the_passage_is_printed_when_asked_for(desk, teacher, name):
    batch = Batch.objects.create(owner=teacher, passage="むかしむかしのはなしです。\nおしまい。")
    factory.questions(teacher, batch=batch)
    for wanted in (0, 1):
        reply = desk.get(URL, {"format": name, "passage": wanted})
        text = (
            reply.text if name == "print" else "".join(word.styled(word.parts(reply.content)[0], "Passage"))
        )
        assert text.count("むかしむかしのはなしです。") == text.count("おしまい。") == wanted


def test_neither_passage_nor_title_gives_away_a_reading_or_a_spelling(desk, teacher):
    reading = replace(ITEMS[0], kind="reading", options=tuple(map(Option, ["じゅんび", "あ", "い", "う"])))
    options = tuple(map(Option, ["岩上", "頑丈", "元状", "頑上"]))
    spelling = replace(ITEMS[1], kind="spelling", stem=Stem("", "がんじょう", "だ。"), options=options)
    batch = Batch.objects.create(owner=teacher, title="頑丈、準備", passage="頑丈な机を準備した。")
    Question.objects.add(teacher, [reading, spelling], status="approved", batch=batch)
    page = desk.get(URL, {"passage": 1, "batch": batch.pk}).text
    assert "<rt>つくえ" in page and "<rt>じゅんび" not in page and page.count("頑丈") == 1


@pytest.mark.parametrize("name", ["key", "gift"])
def test_a_teacher_s_explanation_and_instruction_stay_text(desk, teacher, name):
    item = replace(ITEMS[0], explanation="前もって\n<i>すること", instruction="<i>選べ")
    Question.objects.add(teacher, [item], status="approved")
    text = desk.get(URL, {"format": name}).text
    assert "前もって" in text and "すること" in text
    assert "<i>" not in text


def test_quizlet_has_one_line_and_one_tab_for_each_card():
    card, _credits = export("quizlet", [replace(AWKWARD, explanation="a\tb\r\nc")]).decode().splitlines()
    front, back = card.split("\t")
    assert "【準備】" in front and back.startswith("３ ") and back.endswith("a b c")
