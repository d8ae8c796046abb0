"""Co-teachers, sharing, copies and the end of a term."""

import html
import re
from dataclasses import replace

import pytest

from quizgen.classroom import arrangement, controls, copying, publishing
from quizgen.classroom.arrangement import Section
from quizgen.classroom.models import Classroom, Quiz
from quizgen.questions.models import Question, Tag
from tests.classroom.helpers import Sitter, client_of, control, import_roster, publish, results, sat
from tests.questions.factory import ITEMS, questions


def newest():
    return Quiz.objects.latest("pk")


def outline(quiz):
    return [
        (part.name, [(str(one), one.explanation) for one in part.questions])
        for part in arrangement.sections(quiz)
    ]


@pytest.fixture
def exam(teacher, classroom):
    quiz = publish(teacher, classroom=classroom, mode="exam", minutes=5)
    first, second, third = quiz.questions.all()
    third.explanation = "ひとこと"
    arrangement.save(quiz, [Section("前半", [third]), Section("後半", [second, first])])
    return quiz


def test_a_co_teacher_s_quiz_stays_with_the_class_when_they_leave(classroom, teacher, colleague):
    url, client = f"/classes/{classroom.pk}/teachers/", client_of(colleague)
    client_of(teacher).post(url, {"add": colleague.pk})
    fields = {"title": "Q", "mode": "practice", "reveal": "release", "furigana": "on"}
    client.post("/quizzes/new/", fields | {"classroom": classroom.pk, "question": questions(colleague)[0].pk})
    quiz = classroom.quizzes.get()
    assert Sitter(quiz, user=teacher).attempt.trial
    for choice, title in (("", "Q"), (classroom.pk, "New")):
        client_of(teacher).post(
            f"/quizzes/{quiz.pk}/settings/", fields | {"title": "New", "classroom": choice}
        )
        assert classroom.quizzes.get().title == title
    client.post(url, {"leave": ""})
    assert [
        client_of(one).get(f"/quizzes/{quiz.pk}/results/").status_code for one in (teacher, colleague)
    ] == [200, 404]


def test_a_disabled_owner_s_classes_can_be_taken_over(classroom, teacher, colleague, admin):
    alone = Classroom.objects.create(teacher=teacher, name="3A")
    classroom.co_teachers.add(colleague)
    for is_active, owner in ((True, teacher), (False, colleague)):
        teacher.is_active = is_active
        teacher.save()
        client_of(colleague).post(f"/classes/{classroom.pk}/teachers/", {"owner": colleague.pk})
        client_of(admin).post(f"/people/{teacher.pk}/classes/", {f"heir-{alone.pk}": colleague.pk})
        assert [one.teacher for one in Classroom.objects.all()] == [owner, owner]


def test_only_shared_approved_questions_are_copied_once_with_their_tags(teacher, colleague):
    shared, sent_back, private = questions(teacher)
    Tag.objects.create(name="第3課").questions.add(shared)
    client_of(teacher).post(
        "/questions/bank/act/", {"action": "share", "question": [shared.pk, sent_back.pk]}
    )
    sent_back.send_back("reported")
    client, ids = client_of(colleague), {"question": [shared.pk, sent_back.pk, private.pk]}
    for query in (ids, {"tag": "第3課", "owner": teacher.pk}):
        assert list(client.get("/questions/bank/shared/", query).context["page"]) == [shared]
        client.post("/questions/bank/shared/", ids)
    copy = colleague.questions.get()
    assert (copy.item, copy.status, copy.tags.get().name, copy.shared) == (
        shared.item,
        "approved",
        "第3課",
        False,
    )


def test_a_shared_quiz_is_copied_whole_and_unopened(exam, teacher, colleague, learner):
    client, url = client_of(colleague), f"/quizzes/{exam.pk}/copy/"
    assert client.post(url, {"classroom": ""}).status_code == 404
    client_of(teacher).post(f"/quizzes/{exam.pk}/share/", {"shared": "yes"})
    page = client.get("/quizzes/shared/").text + client.get(url).text
    assert exam.token not in page
    assert exam.classroom.code not in page
    client.post(url, {"classroom": ""})
    copy = newest()
    assert (outline(copy), copy.teacher, copy.mode, copy.minutes) == (outline(exam), colleague, "exam", 5)
    assert Question.objects.approved_for(colleague).count() == 3
    assert "not opened yet" in client_of(learner).post(copy.learner_path).text
    assert "2200" not in client.get(f"/quizzes/{copy.pk}/settings/").context["form"]["opens_at"].as_widget()


@pytest.mark.parametrize("copy_is_the_exam", [False, True])
def test_a_quiz_and_its_copy_keep_each_other_s_key_from_a_stranger(teacher, colleague, copy_is_the_exam):
    source = publish(teacher, shared=True)
    client_of(colleague).post(f"/quizzes/{source.pk}/copy/", {"classroom": ""})
    copy = newest()
    control(copy, "open")
    exam, practice = (copy, source) if copy_is_the_exam else (source, copy)
    Quiz.objects.filter(pk=exam.pk).update(mode="exam")
    stranger = Sitter(practice)
    held = stranger.answer(0).json()
    assert not any(shown for _, shown, _ in stranger.finish().context["rows"])
    assert "exam under way" in client_of(practice.teacher).get(practice.get_absolute_url()).text
    control(exam, "release")
    assert "meaning" in str(Sitter(practice).answer(0).json())
    assert "meaning" not in str(held)


def test_a_new_quiz_keeps_the_arrangement_and_explanations(exam, teacher):
    client = client_of(teacher)
    link = html.unescape(re.search(r'href="([^"]*like=[^"]*)"', client.get(exam.get_absolute_url()).text)[1])
    Question.objects.add(teacher, [ITEMS[5]], status="approved")
    fields = {"title": "Q", "mode": "practice", "reveal": "release", "furigana": "on"}
    client.post(link, fields | {"question": list(teacher.questions.values_list("pk", flat=True))})
    assert outline(newest())[:2] == outline(exam)
    assert outline(newest())[2][1] == [("短所", "")]


def test_a_retest_asks_the_missed_words_once_the_exam_is_over(classroom, teacher):
    exam = publish(teacher, classroom=classroom, mode="exam")
    for choices in ([0, 0, 0], [0, 1, None]):
        sat(exam, "Mai", choices)
    missed = [row.question for row in results(exam).context["missed"]]
    assert list(map(str, missed)) == ["たちまち", "頑丈"]
    for action, count in (("open", 1), ("close", 1), ("release", 2)):
        control(exam, action)
        client_of(teacher).post(f"/quizzes/{exam.pk}/retest/", {"question": [one.pk for one in missed]})
        assert classroom.quizzes.count() == count
    assert ([str(one) for one in newest().questions.all()], newest().mode) == (
        ["頑丈", "たちまち"],
        "practice",
    )


def test_a_copy_has_the_published_version_of_a_question_that_was_since_edited_in_private(exam, colleague):
    asked = exam.questions.first()
    asked.version.question.revise(replace(asked.item, explanation="内緒"), exam.teacher)
    copying.copy(exam, colleague, None)
    assert colleague.questions.count() == 3
    assert all(one.item.explanation != "内緒" for one in colleague.questions.all())


def test_a_retest_keeps_a_question_that_was_sent_back_but_not_a_rejected_one(classroom, teacher):
    quiz = publish(teacher, classroom=classroom)
    sent_back, rejected, _ = asked = list(quiz.questions.all())
    sent_back.version.question.send_back("statistics")
    rejected.version.question.decide(Question.Status.REJECTED)
    assert copying.retest(quiz, teacher, asked).left_out == [str(rejected)]


def test_an_archived_class_takes_no_quiz_and_no_roster(classroom, teacher):
    quiz = publish(teacher, classroom=classroom)
    controls.archive(classroom)
    control(quiz, "open")
    client_of(teacher).post(f"/quizzes/{quiz.pk}/retest/", {"question": quiz.questions.first().pk})
    import_roster(classroom, "Binh")
    assert classroom.quizzes.get().is_closed and not classroom.roster.exists()


def test_a_term_is_archived_and_copied_to_the_next(exam, classroom, teacher, learner):
    client, attempt = client_of(teacher), sat(exam, "Mai", [2, 1, 0])
    fixed, rejected, _ = teacher.questions.order_by("pk")
    fixed.revise(replace(fixed.item, meaning="fixed"), teacher)
    rejected.decide("rejected")
    assert "still hide their words" in client.post(f"/classes/{classroom.pk}/archive/", follow=True).text
    assert newest().is_closed
    assert exam.attempts.get() == attempt
    assert not client.get("/quizzes/").context["quizzes"]
    assert "takes no new learners" in client_of(learner).post(classroom.learner_path).text

    page = client.post(f"/classes/{classroom.pk}/copy/", {"name": "3B", "quiz": exam.pk}, follow=True)
    copy = newest()
    assert "頑丈" in page.text
    assert [one.item.meaning for one in copy.questions.all()] == ["instantly", "fixed"]
    assert teacher.questions.count() == 3
    copy.classroom.learners.add(learner)
    assert copy.title not in client_of(learner).get("/learn/").text
    practice = Quiz(teacher=teacher, classroom=copy.classroom, title="P")
    publishing.publish(practice, [fixed])
    assert Sitter(practice, user=learner).finish(True).context["shows_score"]
