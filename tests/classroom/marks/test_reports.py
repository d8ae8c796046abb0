import pytest

from quizgen.classroom.marks import concerns
from quizgen.questions.models import Concern, Question
from tests.classroom.helpers import Sitter, client_of, publish, results


@pytest.fixture
def quiz(teacher):
    return publish(teacher, 1)


def unsettled():
    return " ".join(Concern.objects.filter(settled=False).values_list("note", flat=True))


def test_a_report_returns_the_question_to_the_queue(quiz):
    assert "Thank you" in Sitter(quiz).report(0, "計画 fits too").text
    assert (Question.objects.get().status, "計画 fits too" in unsettled()) == ("draft", True)


@pytest.mark.parametrize("same_learner", [False, True])
def test_a_report_returns_it_again_after_an_earlier_one_was_settled(quiz, same_learner):
    first = Sitter(quiz)
    first.report(0)
    Question.objects.get().decide("approved")
    (first if same_learner else Sitter(quiz, "Linh")).report(0)
    assert Question.objects.get().status == "draft"


def test_each_further_note_reaches_the_teacher_once(quiz):
    sitter = Sitter(quiz)
    for note in ("", "計画 fits", "so does 予約", "so does 予約"):
        sitter.report(0, note)
    for shown in (unsettled(), results(quiz).text):
        assert (shown.count("計画 fits"), shown.count("so does 予約")) == (1, 1)


def test_a_learner_counts_once_however_many_attempts_report(quiz):
    first = Sitter(quiz)
    first.report(0, "one")
    first.finish()
    Sitter(quiz, client=first.client).report(0, "two")
    assert results(quiz).context["questions"][0].reports == 1


@pytest.mark.parametrize("change", [{"deleted": True}, {"status": "rejected"}])
def test_a_report_on_a_question_that_has_left_the_bank_is_announced_with_the_quiz(quiz, teacher, change):
    Question.objects.update(**change)
    Sitter(quiz).report(0, "計画 fits too")
    assert "New report" in client_of(teacher).get("/quizzes/").text
    assert "計画 fits too" in results(quiz).text
    assert "New report" not in client_of(teacher).get("/quizzes/").text


def test_a_note_past_the_limit_is_refused_and_not_thanked_for(quiz):
    sitter = Sitter(quiz)
    replies = [sitter.report(0, f"note {number}") for number in range(concerns.MAX_NOTES + 1)]
    assert [reply.status_code for reply in replies[-2:]] == [200, 400]
    assert "Not sent" in replies[-1].json()["message"]


def test_erasing_a_learner_takes_every_note_out_of_the_queue(quiz):
    sitter = Sitter(quiz)
    for note in ("Wanjiru says", "Wanjiru adds"):
        sitter.report(0, note)
    sitter.client.post(f"/learners/{sitter.user.pk}/erase/")
    assert unsettled() == f"{quiz.title} {quiz.title}"
