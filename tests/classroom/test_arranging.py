from collections import Counter
from dataclasses import replace

import pytest

from quizgen.classroom import arrangement
from quizgen.classroom.models import Answer, Quiz, QuizQuestion
from quizgen.questions.models import Question
from tests.classroom.helpers import Sitter, client_of, place, publish
from tests.classroom.test_publishing import post_quiz
from tests.questions.factory import ITEMS


def arrange(quiz, *rows, **fields):
    """A row is a section's name or a question's number."""
    client, url = client_of(quiz.teacher), f"/quizzes/{quiz.pk}/arrange/"
    ids = dict(quiz.questions.values_list("number", "pk"))
    data = {
        "title": quiz.title,
        "state": client.get(url).context["form"].state,
        "row": ["section" if isinstance(row, str) else ids[row] for row in rows],
        "name": [row for row in rows if isinstance(row, str)],
    }
    response = client.post(url, data | fields)
    quiz.refresh_from_db()
    return response


def outline(quiz):
    targets = [item.target for item in ITEMS]
    return [
        (section.name, [targets.index(question.item.target) + 1 for question in section.questions])
        for section in arrangement.sections(quiz)
    ]


def printed(quiz):
    return client_of(quiz.teacher).get(f"/quizzes/{quiz.pk}/handout/").context["booklets"][0]


def test_a_new_quiz_has_a_section_for_each_instruction_and_its_explanations(teacher):
    items = [ITEMS[0], replace(ITEMS[1], instruction="選べ。", explanation="こわれにくい"), ITEMS[2]]
    post_quiz(teacher, Question.objects.add(teacher, items, status="approved"))
    quiz = Quiz.objects.get()
    assert outline(quiz) == [("言い換え類義", [1, 3]), ("言い換え類義", [2])]
    assert "こわれにくい" in Sitter(quiz).answer(2).json()["note"]


def test_an_unshuffled_quiz_is_balanced_and_is_its_sheet(teacher):
    alike = [replace(item, answer=0) for item in ITEMS]
    post_quiz(teacher, Question.objects.add(teacher, alike, status="approved"))
    quiz = Quiz.objects.get()
    places = [place(answer) for answer in Sitter(quiz).attempt.answers.all()]
    assert set(Counter(places).values()) == {5} and places == [item.answer for item in printed(quiz).items]


def test_the_teacher_s_order_reaches_the_sheet_and_shuffling_stays_within_sections(teacher):
    quiz = publish(teacher, 12)
    arrange(quiz, "後半", *range(12, 6, -1), "空", "前半", *range(1, 7), title="復習")
    assert outline(quiz) == [("後半", [12, 11, 10, 9, 8, 7]), ("前半", [1, 2, 3, 4, 5, 6])]
    booklet = printed(quiz)
    assert (booklet.title, booklet.items[0].target) == ("復習", ITEMS[11].target)
    assert [section.heading for section in booklet.sections] == ["問題１　後半", "問題２　前半"]
    sitter = Sitter(quiz)
    numbers = list(sitter.attempt.answers.values_list("question__number", flat=True))
    assert set(numbers[:6]) == set(range(1, 7)) and numbers != sorted(numbers)
    assert sitter.page.text.count("問題２　前半") == 6 and sitter.finish().text.count("問題２　前半") == 1


def test_arranging_changes_no_answer_and_no_score(teacher):
    quiz = publish(teacher)
    sitter = Sitter(quiz)
    sitter.finish(True, False, True)
    before = list(Answer.objects.values())
    arrange(quiz, "A", 3, "B", 2, 1)
    assert list(Answer.objects.values()) == before and sitter.score == 2


def test_an_explanation_is_shown_only_with_the_key_and_moves_no_option(teacher):
    quiz = publish(teacher, 8, shuffle_questions=False)
    first, code = quiz.questions.first(), printed(quiz).code
    arrange(quiz, "語彙", *range(1, 9), **{f"explanation-{first.pk}": "<b>前もって"})
    sitter = Sitter(quiz)
    assert "前もって" not in sitter.page.text and "&lt;b&gt;前もって" in sitter.answer(0).json()["note"]
    assert "前もって" in client_of(teacher).get(f"/quizzes/{quiz.pk}/handout/?format=key").text
    assert printed(quiz).code == code and not Question.objects.first().item.explanation


def test_a_quiz_from_before_sections_is_as_it_was(teacher):
    quiz = publish(teacher, 4, shuffle_questions=False, shuffle_options=False)
    Quiz.objects.update(sections=Quiz().sections)
    QuizQuestion.objects.update(layout=QuizQuestion().layout)
    assert printed(quiz).items == ITEMS[:4] and "問題１" not in Sitter(quiz).page.text


def test_the_last_heading_can_be_removed(teacher):
    quiz = publish(teacher)
    arrange(quiz, "", 1, 2, 3)
    assert [section.heading for section in printed(quiz).sections] == [""]


@pytest.mark.parametrize("rows", [("A", 1, 2), ("A", 1, 2, 2, 3), (1, "A", 2, 3), ("A" * 81, 3, 2, 1)])
def test_a_malformed_order_changes_nothing(teacher, rows):
    quiz = publish(teacher)
    assert arrange(quiz, *rows).context["form"].errors
    assert outline(quiz) == [("言い換え類義", [1, 2, 3])]


def test_a_stale_page_keeps_what_was_typed_and_overwrites_nothing(teacher):
    quiz = publish(teacher)
    page = arrange(quiz, "私の大問", 3, 2, 1, state="older")
    assert "changed elsewhere" in page.text and "私の大問" in page.text
    assert outline(quiz) == [("言い換え類義", [1, 2, 3])]


def test_a_regrade_from_before_a_move_hits_no_other_question(teacher):
    quiz = publish(teacher)
    first = quiz.questions.first()
    arrange(quiz, "", 3, 2, 1)
    client_of(teacher).post(
        f"/quizzes/{quiz.pk}/results/regrade/1/", {"change": "void", "question": first.pk}
    )
    assert not quiz.questions.filter(void=True).exists()
