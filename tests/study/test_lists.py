import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from quizgen.accounts.models import User
from quizgen.study import lists
from tests.classroom.helpers import client_of
from tests.study.helpers import assign

VIETNAMESE = (
    "単語,意味\n準備,chuẩn bị\n値段,giá cả\n理由,lý do\n試験,kỳ thi\n規則,quy tắc\n量子力学,cơ học lượng tử\n"
)


def test_a_list_is_offered_studied_to_its_end_and_shown_to_its_teacher(student, classroom):
    classroom.learners.add(User.objects.create(username="zed"))
    study_list = assign(classroom, "第3課\n準備\nたちまち\n準備\nきかい\n田中さん")
    assert (study_list.title, [row[1] for row in study_list.left_out]) == (
        "第3課",
        ["repeated", "ambiguous", "unknown"],
    )
    assert "第3課" in student.client.get("/learn/").text
    assert [turn.word for turn in student.choose(study_list).finish()] == ["準備", "たちまち"]
    student.choose("N5").answer()
    desk = client_of(classroom.teacher)
    for url, count in ((study_list.get_absolute_url(), 2), (f"/classes/{classroom.pk}/study/", 3)):
        rows = desk.get(url).context["rows"]
        assert [(bool(row.last_day), row.week, row.met) for row in rows] == [
            (True, count, count),
            (False, 0, 0),
        ]


def test_a_list_s_own_meanings_are_asked(student, classroom):
    upload = SimpleUploadedFile("list.csv", VIETNAMESE.encode("utf-16"))
    turns = student.choose(assign(classroom, "", file=upload)).go_on().finish(42)
    meanings = dict(line.split(",") for line in VIETNAMESE.split("\n")[1:-1])
    assert {turn.word for turn in turns} == set(meanings)
    asked = [turn.item for turn in turns if turn.kind == "meaning"]
    assert asked and all(item.meaning == meanings[item.target] for item in asked)


def test_words_are_added_and_removed_and_a_deleted_list_leaves_its_cards(student, classroom):
    study_list, desk = assign(classroom, "準備\n値段"), client_of(classroom.teacher)
    url = study_list.get_absolute_url()
    desk.post(url, {"words": "値段\n理由"})
    desk.post(url, {"remove": study_list.words.first().pk})
    assert [turn.word for turn in student.choose(study_list).finish()] == ["値段", "理由"]
    desk.post(url + "delete/")
    assert student.go_on().answer().word == "値段"


def test_a_list_is_for_its_class_alone(student, classroom):
    study_list = assign(classroom, "準備")
    student.choose(study_list)
    classroom.learners.clear()
    assert student.turn() is None
    assert (
        "no longer on offer"
        in student.client.post("/learn/study/plan/", {"source": f"list-{study_list.pk}"}).text
    )


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("", "Paste some text"),
        ("きかい", "could be several"),
        ("準備\n" * (lists.MAX_WORDS + 1), "Split this one"),
    ],
    ids=["empty", "ambiguous", "long"],
)
def test_a_list_that_cannot_be_studied_is_refused_with_the_cause(classroom, words, said):
    page = client_of(classroom.teacher).post(f"/classes/{classroom.pk}/study/", {"words": words, "title": ""})
    assert said in page.text and not classroom.study_lists.exists()


def test_what_was_left_out_is_listed_until_it_is_settled(classroom):
    study_list, desk = assign(classroom, "準備\n降ります"), client_of(classroom.teacher)
    for fields, count in (({"title": "第1課"}, 1), ({"words": "理由"}, 1), ({"words": "降りる"}, 0)):
        desk.post(study_list.get_absolute_url(), fields)
        study_list.refresh_from_db()
        assert len(study_list.left_out) == count


def test_an_archived_class_takes_no_list_and_offers_only_the_one_being_studied(student, classroom):
    present, other = assign(classroom, "準備"), assign(classroom, "値段")
    student.choose(present)
    classroom.archived = True
    classroom.save()
    for url in (f"/classes/{classroom.pk}/study/", other.get_absolute_url()):
        page = client_of(classroom.teacher).post(url, {"words": "規則"}).text
        assert "The class is archived" in page and "規則</textarea>" in page
    assert [one.words.count() for one in classroom.study_lists.all()] == [1, 1]
    assert list(student.client.get("/learn/study/plan/").context["form"].lists.values()) == [present]
