import json
from collections import Counter
from itertools import combinations

import pytest
from django.core.management import call_command

from embeddings import starter
from quizgen.classroom import arrangement
from quizgen.classroom.models import Quiz
from quizgen.items import kinds
from quizgen.questions.models import Batch, Question
from tests.classroom.helpers import client_of, results, sat
from tests.questions import word
from tests.questions.factory import ITEMS, questions


def make(teacher, level):
    starter.install()
    return client_of(teacher).post("/quizzes/mock/", {"level": level}, follow=True)


def approve(teacher, page, way):
    data = {"state": page.context["state"], way: 1}
    return client_of(teacher).post(page.request["PATH_INFO"], data, follow=True)


@pytest.fixture
def page(teacher):
    batch = Batch.objects.create(owner=teacher, title="N2")
    questions(teacher, 3, status="draft", batch=batch)
    return client_of(teacher).get(f"/quizzes/mock/{batch.pk}/")


def test_two_clicks_publish_a_whole_section_whose_results_are_given_by_kind(teacher):
    page = make(teacher, "N2")
    assert not Question.objects.approved_for(teacher) and page.text.count("✓") == 30
    approve(teacher, page, "publish")
    quiz = Quiz.objects.get()
    counts = [("漢字読み", 5), ("表記", 5), ("語形成", 3), ("文脈規定", 7), ("言い換え類義", 5), ("用法", 5)]
    assert [(section.name, len(section.questions)) for section in arrangement.sections(quiz)] == counts
    items = [question.item for question in quiz.questions.all()]
    assert not any(kinds.clash(a, b) for a, b in combinations(items, 2))

    sat(quiz, "Mai", [item.answer for item in items])
    sat(quiz, "Linh", [item.answer if item.kind == "spelling" else None for item in items])
    quiz.questions.filter(number=30).update(void=True)
    means = [(row.mean, row.out_of) for row in results(quiz).context["kinds"]]
    assert means == [(2.5, 5), (5, 5), (1.5, 3), (3.5, 7), (2.5, 5), (2, 4)]


def test_a_second_paper_has_other_words(teacher):
    make(teacher, "N5"), make(teacher, "N5")
    assert len(set(Question.objects.values_list("target"))) == 42


def test_printing_approves_all_but_the_rejected(teacher, page):
    Question.objects.first().decide("rejected", "other")
    sheet = approve(teacher, client_of(teacher).get(page.request["PATH_INFO"]), "print")
    assert [item.target for item in sheet.context["booklets"][0].items] == [ITEMS[1].target, ITEMS[2].target]


def test_a_question_that_the_page_did_not_show_is_not_approved(teacher, page):
    Question.objects.first().revise(ITEMS[7], teacher)
    assert "have changed" in approve(teacher, page, "publish").text
    assert not Quiz.objects.exists() and not Question.objects.approved_for(teacher)


@pytest.mark.parametrize("level", ["", "N6"])
def test_a_level_that_is_none_makes_nothing(teacher, level):
    assert "No paper could be made" in make(teacher, level).text and not Batch.objects.exists()


def test_the_command_s_word_file_is_what_its_json_reports(db, tmp_path, capsys):
    starter.install()
    call_command(
        "mock", "--level", "n5", "--seed", "3", "--versions", "2", "--json", "--output", tmp_path / "a.docx"
    )
    made = json.loads(capsys.readouterr().out)
    assert Counter(one["kind"] for one in made) == {"reading": 7, "spelling": 5, "cloze": 6, "synonym": 3}
    assert sorted(Counter(one["answer"] for one in made).values()) == [5, 5, 5, 6]
    paper, *_, key, _ = word.parts((tmp_path / "a.docx").read_bytes())
    assert [options for _, options in word.questions(paper)] == [one["options"] for one in made]
    assert word.answers(key) == [one["answer"] for one in made] and not Question.objects.exists()
