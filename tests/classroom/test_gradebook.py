import io
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from quizgen.classroom import publishing
from quizgen.classroom.gradebook import entering
from quizgen.classroom.gradebook.book import Gradebook
from quizgen.classroom.models import Quiz
from quizgen.questions.models import Question
from tests.classroom.helpers import client_of, import_roster, sat
from tests.questions.factory import ITEMS


class Typist:
    def __init__(self, teacher, url):
        self.client, self.url = client_of(teacher), url
        self.page = self.client.get(url)

    def save(self, *scores):
        """None leaves a box as the page shows it."""
        data = {
            f"score-{member.learner.pk}": shown if score is None else score
            for (member, shown, *_), score in zip(self.page.context["rows"], scores, strict=True)
        }
        self.page = self.client.post(self.url, data | {"seen": self.page.context["seen"]})
        return self.page


@pytest.fixture
def paper(classroom):
    import_roster(classroom, "=SUM(A1),007\nBinh,8\nChen,10")
    fields = {"title": "@中間", "day": "2020-01-01", "out_of": 20}
    return client_of(classroom.teacher).post(f"/classes/{classroom.pk}/gradebook/", fields)["Location"]


def column(classroom, place=0):
    return ["absent" if cell.is_absent else cell.points for cell in Gradebook(classroom).columns[place].cells]


@settings(derandomize=True, max_examples=40)
@given(st.decimals(0, 1000, places=2))
def test_full_width_digits_are_the_same_score(score):
    wide = "".join(chr(ord(char) + 0xFEE0) for char in str(score))
    assert Decimal(entering.canonical(f"　{wide}点")) == score


def test_an_absence_is_no_zero_in_the_book_or_its_workbook(classroom, teacher, paper):
    Typist(teacher, paper).save("１２．５", "0", "欠")
    book = Gradebook(classroom)
    assert ([row.mean for row in book.rows], book.mean) == ([63, 0, None], 31)
    content = client_of(teacher).get(f"/classes/{classroom.pk}/gradebook/download/").content
    workbook = load_workbook(io.BytesIO(content))
    assert list(workbook["Scores"].values)[1:4] == [
        ("007", "=SUM(A1)", None, 63, 0, 12.5),
        ("8", "Binh", None, 0, 0, 0),
        ("10", "Chen", None, None, 1, "Absent"),
    ]
    assert not [cell for sheet in workbook for row in sheet for cell in row if cell.data_type == "f"]


def test_a_bad_score_is_kept_on_the_page_and_the_rest_are_saved(classroom, teacher, paper):
    page = Typist(teacher, paper).save("21", "-1", "20")
    assert [row[1] for row in page.context["rows"]] == ["21", "-1", "20"]
    assert column(classroom) == ["", "", "20"]
    fields = {"title": "中間", "day": "2020-01-01", "out_of": 10}
    assert "higher than that" in client_of(teacher).post(f"{paper}settings/", fields).text
    client_of(teacher).post(f"{paper}settings/", fields | {"out_of": 40})
    assert Gradebook(classroom).mean == 50


def test_two_teachers_at_once_lose_nothing(classroom, teacher, colleague, paper):
    classroom.co_teachers.add(colleague)
    first, second = Typist(teacher, paper), Typist(colleague, paper)
    first.save("1", None, "3")
    assert "changed to 3 meanwhile" in second.save(None, "2", "4").text
    assert column(classroom) == ["1", "2", "3"]
    second.save(None, "", None)
    assert column(classroom) == ["1", "", "4"]


def test_quizzes_count_by_first_attempt_and_by_kind_and_level(classroom, teacher):
    items = [ITEMS[0], replace(ITEMS[1], level="N3"), replace(ITEMS[2], kind="meaning")]
    quiz = Quiz(teacher=teacher, classroom=classroom, title="Q")
    publishing.publish(quiz, Question.objects.add(teacher, items, status="approved"))
    for name, choices in (("A", [0, 1, 0]), ("B", [0, None, 2]), ("C", [1, 0, 0])):
        sat(quiz, name, choices)
    Typist(teacher, f"/quizzes/{quiz.pk}/scores/").save(None, "a", "3")
    assert column(classroom) == ["2", "2", "3"]
    breakdown = Gradebook(classroom).breakdown
    assert breakdown.headings == ["Synonym", "Meaning", "N3", "N2"]
    assert [row for _, row in breakdown.rows] == [[100, 0, 100, 50], [50, 100, 0, 100], [None] * 4]
    assert breakdown.whole_class == [75, 50, 50, 75]
    quiz.questions.filter(number=3).update(void=True)
    assert [row.mean for row in Gradebook(classroom).rows] == [100, 50, 100]


def test_a_class_with_typed_scores_is_not_deleted(classroom, teacher, paper):
    assert "has paper tests" in client_of(teacher).post(f"/classes/{classroom.pk}/delete/", follow=True).text


def test_the_scores_of_one_who_left_stay_in_the_book(classroom, paper):
    Typist(classroom.teacher, paper).save("1", "2", "")
    classroom.learners.remove(*classroom.learners.filter(name__in=["Binh", "Chen"]))
    assert [row.member.name for row in Gradebook(classroom).rows][1:] == ["Binh (left)"]
    assert column(classroom) == ["1", "2"]


def test_the_corner_is_the_mean_of_the_learners_means(classroom, teacher, paper):
    second = classroom.paper_tests.create(title="2", day="2020-01-02", out_of=20)
    Typist(teacher, paper).save("20", "0", "")
    second.marks.create(learner=Gradebook(classroom).members[0].learner, score=20, out_of=20)
    assert Gradebook(classroom).mean == 50


def test_an_archived_class_refuses_scores_and_tests_and_keeps_what_was_typed(classroom, teacher, paper):
    typist, classes = Typist(teacher, paper), type(classroom).objects
    Typist(teacher, paper).save("5", None, None)
    classes.update(archived=True)
    page = typist.save("1", "2", "欠")
    assert "The class is archived" in page.text
    assert ([row[1] for row in page.context["rows"]], column(classroom)) == (["1", "2", "欠"], ["5", "", ""])
    for url in (f"/classes/{classroom.pk}/gradebook/", f"{paper}settings/"):
        page = typist.client.post(url, {"title": "期末", "day": "2020-01-01", "out_of": 20})
        assert "The class is archived" in page.text and 'value="期末"' in page.text
    assert classroom.paper_tests.get().title == "@中間"
    classes.update(archived=False)
    assert "changed to 5 meanwhile" in typist.save(None, None, None).text
    assert column(classroom) == ["5", "2", "absent"]
