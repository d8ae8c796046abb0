import html
import re
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from quizgen.questions.exports import FORMATS
from quizgen.questions.models import Batch, Question, QuestionVersion, Tag
from tests.questions import factory
from tests.questions.test_exports import ECHOING

URL = "/questions/bank/"


def found(client, **query):
    return {question.target for question in client.get(URL, query).context["page"]}


def act(client, questions, **fields):
    return client.post(
        URL + "act/", {"question": [question.pk for question in questions]} | fields, follow=True
    )


def test_the_bank_is_searched_by_word_level_status_and_tag(desk, teacher, colleague):
    first, second, third = factory.questions(teacher, 3)
    factory.questions(colleague, 5)
    third.decide("rejected", "word")
    Question.objects.filter(pk=second.pk).update(level="N1")
    act(desk, [first, third], action="tag", tags="第３課、 verbs")
    assert found(desk) == {"準備", "頑丈", "たちまち"}
    assert [found(desk, q=text) for text in ("準備", "ｼﾞｭﾝﾋﾞ", "用意", "PREPARATION 旅行")] == [{"準備"}] * 4
    assert found(desk, level="N1") == {"頑丈"}
    assert found(desk, tag="第3課", status="rejected") == {"たちまち"}
    assert found(desk, q="%") == found(desk, batch="9" * 30) == set()
    act(desk, [first], action="untag", tags="第3課")
    assert found(desk, tag="第3課") == {"たちまち"}


def test_deleting_hides_a_question_and_keeps_its_versions(desk, teacher, colleague):
    mine, theirs = factory.questions(teacher, 1) + factory.questions(colleague, 1)
    assert "Deleted 1 question" in act(desk, [mine, theirs], action="delete").text
    assert not found(desk) and Question.objects.approved_for(colleague).count() == 1
    assert QuestionVersion.objects.get(pk=mine.current_id).item == mine.item


def test_with_nothing_ticked_nothing_is_deleted(desk, teacher):
    factory.questions(teacher, 1)
    assert "Tick the questions first" in act(desk, [], action="delete").text
    assert found(desk) == {"準備"}


def test_only_approved_questions_leave_the_bank(desk, teacher):
    approved, draft = factory.questions(teacher, 2)
    draft.decide("draft")
    for button in ({"action": "quiz"}, {"format": "csv"}):
        assert "Only approved" in act(desk, [approved, draft], **button).text
    everything = act(desk, [], format="csv").text
    assert "準備" in everything and "頑丈" not in everything
    assert act(desk, [], action="quiz").context["offered"] == [(approved, True)]


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_downloads(desk, teacher, name):
    response = act(desk, factory.questions(teacher), format=name)
    assert response["Content-Disposition"].endswith(FORMATS[name].suffix)


def test_the_sheet_has_ruby_and_the_key_is_apart(desk, teacher):
    questions = factory.questions(teacher, 1)
    sheet, plain = (act(desk, questions, format="print", furigana=on).text for on in ("1", "0"))
    assert "<ruby>準備<rp>（</rp><rt>じゅんび</rt><rp>）</rp></ruby>" in sheet and "<rt>" not in plain
    assert "preparation" not in sheet and "○" not in sheet
    place = re.findall("<li><span>(?:<ruby>)?(..)", sheet).index("用意") + 1
    assert f"○ {place}　用意" in act(desk, questions, format="key").text


@pytest.mark.parametrize("url", [URL, "/questions/review/", URL + "export/?format=anki"])
def test_the_number_of_queries_does_not_grow_with_the_rows(desk, teacher, url):
    counts = []
    for count in (2, 20):
        for status in ("draft", "approved"):
            Tag.named([f"tag {count}"])[0].questions.add(*factory.questions(teacher, count, status=status))
        with CaptureQueriesContext(connection) as queries:
            assert desk.get(url).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_search_stays_within_the_batch(desk, teacher):
    batch = Batch.objects.create(owner=teacher, title="第3課")
    factory.questions(teacher, batch=batch)
    assert f'type="hidden" name="batch" value="{batch.pk}"' in desk.get(URL, {"batch": batch.pk}).text


def test_ticks_from_an_earlier_search_are_acted_on(desk, teacher):
    questions = factory.questions(teacher, 2, status="draft")
    desk.post(URL + "act/?q=頑丈", {"question": [one.pk for one in questions], "action": "approve"})
    assert not Question.objects.filter(status="draft").exists()


def test_questions_that_give_each_other_away_are_on_separate_sheets(desk, teacher):
    first, second = factory.ITEMS[:2]
    items = [first, replace(second, target=first.key.lemma), factory.ITEMS[2]]
    page = act(desk, Question.objects.add(teacher, items, status="approved"), format="print")
    assert [len(booklet.items) for booklet in page.context["booklets"]] == [
        2,
        1,
    ] and "2 separate" in page.text


def test_a_sheet_has_no_reading_that_answers_the_question(desk, teacher):
    questions = Question.objects.add(teacher, [ECHOING], status="approved")
    assert "<rt>だいたい" not in act(desk, questions, format="print", furigana=1).text


def test_a_sheet_and_its_key_take_the_teacher_s_title(desk, teacher):
    factory.questions(teacher)
    page = desk.get(URL + "export/", {"title": "小テスト <3>"}).text
    key = html.unescape(re.search(r'href="(\?[^"]*format=key)"', page)[1])
    assert (
        "<h1>小テスト &lt;3&gt;</h1>" in page
        and "<h1>小テスト &lt;3&gt;　解答" in desk.get(URL + "export/" + key).text
    )


def test_a_sheet_credits_the_dictionaries(desk, teacher):
    assert "JMdict (EDRDG" in act(desk, factory.questions(teacher), format="print").text
