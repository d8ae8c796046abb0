import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from quizgen.questions.models import Question
from tests.common.test_tables import workbook
from tests.questions import factory
from tests.questions.test_exports import EXPORTED, export
from tests.questions.test_wordlists import MISREAD

TYPED = {"sentence": "旅行の【準備】をする。", "answer": 0, "tags": "第3課"}
TYPED |= {"option1": "用意", "option2": "写真", "option3": "感想", "option4": "宣伝"}
HEADER = "target,correct,wrong1,wrong2,wrong3\n"


def upload(client, content, name="questions.csv"):
    data = content.encode() if isinstance(content, str) else content
    return client.post("/questions/bank/import/", {"file": SimpleUploadedFile(name, data)}, follow=True)


def test_a_question_written_by_hand_is_approved(desk):
    desk.post("/questions/bank/write/", TYPED)
    question = Question.objects.get(status="approved", tags__name="第3課")
    assert (question.target, question.item.key.text) == ("準備", "用意")


def test_a_likely_second_answer_is_warned_of_while_typing_and_waits_for_review(desk):
    assert not desk.post("/questions/bank/check/", TYPED).text.strip()
    assert (
        "second right answer"
        in desk.post("/questions/bank/check/", TYPED | {"option2": "支度", "option3": ""}).text
    )
    page = desk.post("/questions/bank/write/", TYPED | {"option2": "支度"}, follow=True)
    assert [slot.second_answer for slot in page.context["offer"].rows] == [False, True, False, False]
    assert Question.objects.get().status == "draft"


def test_the_example_file_imports_once(desk):
    example = desk.get("/questions/bank/import/example/").content
    upload(desk, example, "questions.xlsx")
    assert "4 questions were already" in upload(desk, example, "questions.xlsx").text
    made = [(q.item.key.text, q.level, q.status, q.tags.count()) for q in Question.objects.order_by("pk")]
    assert made[:2] == [("理由", "N3", "draft", 1), ("すぐに", "N2", "draft", 2)]


@pytest.mark.parametrize("furigana", [False, True])
def test_a_csv_export_imports_again(desk, furigana):
    items = EXPORTED[:1] + factory.ITEMS[1:]
    upload(desk, export("csv", items, furigana))
    for item, question in zip(items, Question.objects.order_by("pk"), strict=True):
        again = question.item
        assert (again.target, again.sentence, again.answer) == (item.target, item.sentence, item.answer)
        assert [option.text for option in again.options] == [option.text for option in item.options]


@pytest.mark.parametrize("answer", [2, 2.0, "２", "②", "b", "用意"])
def test_japanese_headings_and_every_way_to_name_the_answer(desk, answer):
    header = ["単語", "例文", "選択肢１", "選択肢２", "選択肢３", "選択肢４", "正解", "レベル"]
    upload(
        desk,
        workbook(
            [
                ["小テスト"],
                header,
                ["準備", "旅行の準備をする。", "写真", "用意", "感想", "宣伝", answer, "ｎ２"],
            ]
        ),
    )
    item = Question.objects.get().item
    assert (item.stem.marked_target, item.key.text, item.level) == ("準備《じゅんび》", "用意", "N2")


def test_an_imported_question_with_a_second_answer_is_reviewed_first(desk):
    page = upload(desk, HEADER + "訳,理由,写真,天気,宣伝\n準備,用意,支度,感想,宣伝")
    assert page.context["item"].target == "準備"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HEADER + "訳,理由,写真,天気,宣伝\n\n準備,用意,,写真,天気", "Row 4: A question needs four options"),
        (
            "単語,選択肢1,選択肢2,選択肢3,選択肢4,正解,レベル\n訳,理由,写真,天気",
            "Row 2: These cells are empty or missing: 選択肢4, 正解.",
        ),
        (
            "word,option1,option2,option3,option4,answer\n訳,理由,写真,天気,宣伝,0",
            "Row 2: The answer must be",
        ),
        ("word,option1,option2,option3,answer\n訳,理由,写真,天気,1", "Missing: option4"),
        ("訳,理由,写真,天気,宣伝", "needs a header row"),
        (HEADER + "訳,理由,写真,天気,宣伝\n" * 2001, "more than 2000 rows"),
    ],
    ids=range(6),
)
def test_a_bad_file_names_the_cause_and_imports_nothing(desk, content, message):
    assert message in upload(desk, content).text
    assert not Question.objects.exists()


def imported(desk, name):
    response = upload(desk, (MISREAD / f"import-{name}").read_bytes(), name)
    return response, [question.item for question in Question.objects.order_by("pk")]


def test_each_sheet_of_an_import_may_have_its_own_layout(desk):
    assert [item.key.text for item in imported(desk, "two-layouts.xlsx")[1]] == ["理由", "用意"]


def test_an_import_names_a_sheet_that_has_no_header(desk):
    response, items = imported(desk, "second-sheet-no-header.xlsx")
    assert "The sheet b of" in response.text and not items


@pytest.mark.parametrize(
    "sentence", ["【問1】休んだ訳を話した。", "(2) 休[やす]んだ訳を話した。", "問３．休んだ【訳】を話した。"]
)
def test_a_question_s_number_and_anki_s_furigana_are_not_underlined(desk, sentence):
    rows = f"target,sentence,correct,wrong1,wrong2,wrong3\n訳,{sentence},理由,日数,感想,授業"
    upload(desk, rows)
    stem = Question.objects.get().item.stem
    assert (stem.marked_before, stem.marked_target) == ("休《やす》んだ", "訳《わけ》")


def test_an_ending_in_brackets_is_not_a_reading(desk):
    _, items = imported(desk, "suru-na.csv")
    assert [(item.target, item.reading) for item in items] == [("準備", "じゅんび"), ("頑丈", "がんじょう")]
    assert [item.key.marked for item in items] == ["用意《ようい》（する）", "丈夫《じょうぶ》（な）"]


def test_an_answer_that_could_be_a_place_or_a_text_is_refused(desk):
    response, items = imported(desk, "digit-options.csv")
    assert "place or its text" in response.text and not items


def test_a_merged_cell_belongs_to_each_of_its_rows(desk):
    assert [item.level for item in imported(desk, "merged-level.xlsx")[1]] == ["N3", "N3"]
