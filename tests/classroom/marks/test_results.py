import csv
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from python_calamine import CalamineWorkbook

from quizgen.classroom.attempts import lifecycle
from quizgen.classroom.models import Classroom
from quizgen.questions.models import Question
from tests.classroom.helpers import Sitter, client_of, publish, results, sat
from tests.questions.factory import ITEMS


def scores(quiz):
    page = results(quiz)
    found = [(row.first.score, row.first.out_of) for row in page.context["learners"]]
    analysis = page.context["analysis"]
    assert sorted(found) == sorted((score, analysis.out_of) for score in analysis.scores)
    return found


def regrade(quiz, number, change, note=""):
    url = f"/quizzes/{quiz.pk}/results/regrade/{number}/"
    return client_of(quiz.teacher).post(url, {"change": change, "note": note})


def download(quiz, name):
    return client_of(quiz.teacher).get(f"/quizzes/{quiz.pk}/results/download/{name}").content


@pytest.fixture
def quiz(teacher):
    """Its keys are 0, 1 and 2."""
    quiz = publish(teacher)
    sat(quiz, "=1+1", [0, 1, 2])
    sat(quiz, "髙橋 𠮷子", [3, 1, None])
    return quiz


def test_a_small_class_is_told_that_there_are_too_few_answers(quiz):
    assert scores(quiz) == [(3, 3), (1, 3)]
    assert results(quiz).text.count("Too few answers") == 4
    first, _, last = (row.figures for row in results(quiz).context["questions"])
    assert (first.picks, first.facility, last.unanswered) == ([1, 0, 0, 1], 0.5, 1)


def test_only_finished_first_attempts_make_the_figures(teacher):
    quiz = publish(teacher)
    first = Sitter(quiz)
    first.finish(False, False, True)
    Sitter(quiz, client=first.client).finish(True, True, True)
    Sitter(quiz, "Still busy").answer(0)
    page = results(quiz)
    assert page.context["analysis"].scores == [1]
    assert [row.best and row.best.score for row in page.context["learners"]] == [3, None]


def test_voiding_and_accepting_regrade_everyone_and_leave_a_record(quiz):
    regrade(quiz, 1, "accept 3", "予約 is fair here")
    assert scores(quiz) == [(3, 3), (2, 3)]
    regrade(quiz, 3, "void")
    assert scores(quiz) == [(2, 2), (2, 2)]
    for number, change in [
        (3, "void"),
        (1, "withdraw 0"),
        (1, "accept 9"),
        (3, "restore"),
        (1, "withdraw 3"),
    ]:
        regrade(quiz, number, change)
    assert scores(quiz) == [(3, 3), (1, 3)]
    log = [(one.action, one.attempts_affected, one.by) for one in results(quiz).context["regrades"]]
    expected = [("accept", 1), ("void", 2), ("restore", 2), ("withdraw", 1)]
    assert log == [(*change, quiz.teacher) for change in expected]
    assert "予約 is fair here" in results(quiz).text


def test_a_quiz_with_every_question_void_still_opens(quiz):
    for number in (1, 2, 3):
        regrade(quiz, number, "void")
    assert scores(quiz) == [(0, 0), (0, 0)]


def test_the_workbook_keeps_names_as_text_and_scores_as_numbers(quiz):
    book = CalamineWorkbook.from_filelike(io.BytesIO(download(quiz, "results.xlsx")))
    sheets = {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names
    }
    _, *rows = sheets["Learners"]
    assert [[row[0], *row[6:]] for row in rows] == [
        ["=1+1", 3, 3, 100, 1, 1, 1],
        ["髙橋 𠮷子", 1, 3, 33, 0, 1, 0],
    ]
    assert sheets["Choices"][2][-3:] == ["予約", "丈夫", ""]
    assert sheets["Questions"][1][6:8] == [0.5, "Too few answers"]


def test_the_csv_opens_in_japanese_excel_and_runs_no_formula(quiz):
    content = download(quiz, "learners.csv")
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert [(row["Name"], row["Score"]) for row in rows] == [("'=1+1", "3"), ("髙橋 𠮷子", "1")]
    assert "準備" in download(quiz, "questions.csv").decode()


def miskeyed(teacher):
    quiz = publish(teacher)
    for number in range(11):
        sat(quiz, f"Learner {number}", [3, 1, 2])
    return quiz


def statuses():
    return list(Question.objects.order_by("pk").values_list("status", flat=True))


def test_a_question_that_behaves_badly_returns_to_the_queue_once(teacher):
    quiz = miskeyed(teacher)
    Sitter(quiz).finish()
    assert statuses() == ["draft", "approved", "approved"]
    Question.objects.earliest("pk").decide("approved")
    assert "returned to your review queue" in results(quiz).text
    assert statuses() == ["approved"] * 3


def test_a_question_that_has_been_mended_since_is_left_alone(teacher):
    quiz = miskeyed(teacher)
    Question.objects.earliest("pk").revise(ITEMS[5], teacher)
    assert "drew clearly more" in results(quiz).text
    assert statuses() == ["approved"] * 3


def test_no_page_s_queries_grow_with_its_rows(admin, learner):
    classroom = Classroom.objects.create(teacher=admin, name="2B")
    classroom.learners.add(learner)
    staff, own = client_of(admin), client_of(learner)

    def grow(size):
        for number in range(size):
            Classroom.objects.create(teacher=admin, name=str(number)).learners.add(learner)
            publish(admin, 1, classroom=classroom)
            quiz = publish(admin, size + 1, classroom=classroom, minutes=5)
            sitter = Sitter(quiz, client=own)
            sitter.finish(*[False] * (size + 1))
        for number in range(size):
            lifecycle.give_extra_time(quiz, sat(quiz, f"Learner {number}", [0] * (size + 1)).learner, 5)
            regrade(quiz, number + 1, f"accept {(number + 1) % 4}")
        own.get("/learn/")
        base = quiz.get_absolute_url()
        pages = ["/people/", "/classes/", classroom.get_absolute_url(), "/quizzes/", "/quizzes/new/", base]
        pages += [base + tail for tail in ("results/", f"results/attempts/{sitter.attempt.pk}/")]
        pages += [f"{base}results/download/results.xlsx", f"/learners/{learner.pk}/export/"]
        pages += [
            classroom.get_absolute_url() + tail for tail in ("roster/", "gradebook/", "gradebook/download/")
        ]
        visits = [(staff, url) for url in pages] + [(own, url) for url in ("/learn/", sitter.url("attempt"))]
        counts = []
        for client, url in visits:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(url).status_code == 200
            counts.append(len(queries))
        return counts

    assert grow(1) == grow(4)


def test_a_half_per_cent_is_rounded_up_everywhere(teacher):
    classroom = Classroom.objects.create(teacher=teacher, name="2B")
    quiz = publish(teacher, 8, classroom=classroom)
    attempt = sat(quiz, "Mai", [0, 1, 2, 3, 0, None, None, None])
    assert "63%" in client_of(attempt.learner).get(attempt.get_absolute_url()).text
    assert "63%" in client_of(teacher).get(classroom.get_absolute_url()).text
    assert ",5,8,63," in download(quiz, "learners.csv").decode()


def test_a_facility_of_five_in_eight_is_63_per_cent(teacher):
    quiz = publish(teacher, 1)
    for number in range(8):
        sat(quiz, f"Learner {number}", [0 if number < 5 else 1])
    assert "63%" in results(quiz).text


def test_a_class_s_mean_is_rounded_once(teacher, learner):
    classroom = Classroom.objects.create(teacher=teacher, name="2B")
    classroom.learners.add(learner)
    for right in (5, 4):
        Sitter(publish(teacher, 8, classroom=classroom), user=learner).finish(*[True] * right)
    assert "56%" in client_of(teacher).get(classroom.get_absolute_url()).text


def test_a_quiz_with_every_question_void_has_no_score_and_lowers_no_mean(teacher, learner):
    classroom = Classroom.objects.create(teacher=teacher, name="2B")
    classroom.learners.add(learner)
    Sitter(publish(teacher, 1, classroom=classroom), user=learner).finish(True)
    voided = publish(teacher, 1, classroom=classroom)
    regrade(voided, 1, "void")
    page = Sitter(voided, user=learner).finish(False).text
    assert ("no score" in page, "Full marks" in page, "0%" in page) == (True, False, False)
    assert "100%" in client_of(teacher).get(classroom.get_absolute_url()).text
    assert results(voided).context["analysis"].mean is None
    assert ",0,0,," in download(voided, "learners.csv").decode()


def test_a_row_opens_the_attempt_whose_score_it_shows(teacher):
    quiz = publish(teacher)
    first = Sitter(quiz)
    first.finish(True)
    best = Sitter(quiz, client=first.client)
    best.finish(True, True, True)
    Sitter(quiz, client=first.client).finish()
    page = results(quiz).text
    assert f'/attempts/{first.attempt.pk}/">Mai</a>' in page
    assert f'/attempts/{best.attempt.pk}/">3</a>' in page
