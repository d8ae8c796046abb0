"""Every kind goes through review, editing, a quiz, a sheet and every export, and comes back the same."""

import json
import re
from dataclasses import replace
from itertools import combinations

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from embeddings import starter
from lexicon import ruby
from quizgen.classroom.attempts import display
from quizgen.classroom.models import Quiz
from quizgen.items import kinds
from quizgen.items.item import Item
from quizgen.maker.order import Order
from quizgen.questions import making
from quizgen.questions.exports import FORMATS
from quizgen.questions.models import Batch, Question, Tag
from quizgen.questions.review.feedback import feedback_of
from tests.classroom.helpers import Sitter
from tests.classroom.test_publishing import post_quiz
from tests.questions import computing, word
from tests.questions import test_exports as readers
from tests.questions.test_exports import anki_import  # noqa: F401
from tests.questions.views.test_review import Screen

ORDERS = [Order(3, 1, "N2"), Order(2, 1, "N4"), Order(2, 1, "N1", word_only=True)]


@pytest.fixture(scope="module")
def made_by_kind():
    return {}


@pytest.fixture(params=kinds.KINDS)
def items(request, db, monkeypatch, made_by_kind):
    maker = making.maker_for(computing.install(monkeypatch) if request.param == "term" else starter.install())
    if request.param not in made_by_kind:
        made = []
        for order in ORDERS:
            made += maker.make(replace(order, kinds=(request.param,)), made).items
        made_by_kind[request.param] = made
    made = list(made_by_kind[request.param])
    assert len(made) >= 3 and {item.kind for item in made} == {request.param}
    return made


@pytest.fixture
def bank(client, teacher, items):
    client.force_login(teacher)
    return Question.objects.add(teacher, items, status="approved", batch=Batch.objects.create(owner=teacher))


def export(client, name):
    return client.get("/questions/bank/export/", {"format": name, "furigana": 1})


def underlined(item):
    return ruby.plain(kinds.layout(item).underlined)


def printed(option):
    return "".join(map(ruby.plain, option.parts))


def test_an_item_names_the_entry_and_sense_that_it_tests(items):
    listed = [item for item in items if item.entry or item.kind != "term"]
    assert listed and all(
        item.target in making.lexicon().entry(item.entry).forms and item.sense for item in listed
    )


def test_an_item_is_stored_whole(items):
    assert [Item.from_json(json.loads(json.dumps(item.to_json()))) for item in items] == items


def test_an_item_of_another_schema_is_not_misread(items):
    with pytest.raises(ValueError, match="not been migrated"):
        Item.from_json(items[0].to_json() | {"version": 1})


def test_concealing_takes_away_readings_only(items):
    for item in items:
        asked = kinds.concealed(item)
        assert (asked.stem.text, asked.key.text, asked.answer) == (item.stem.text, item.key.text, item.answer)


def test_an_item_clashes_with_its_copy_and_few_others(items):
    assert all(kinds.clash(item, replace(item, level="")) for item in items)
    assert not any(kinds.clash(a, b) for a, b in combinations(items, 2))


def test_review_offers_alternatives_that_can_be_swapped_in(client, bank):
    screens = (Screen(client, question.get_absolute_url()) for question in bank)
    offered = ((screen, [swap for row in screen["offer"].rows for swap in row.swaps]) for screen in screens)
    offers = [(screen, swaps[0]) for screen, swaps in offered if swaps]
    assert offers and all(screen.press(swap=swap.id)["item"] == swap.item for screen, swap in offers)


def test_a_rejection_teaches_its_kind(client, teacher, bank):
    Screen(client, bank[0].get_absolute_url()).press(reject="word")
    assert {kind: own.skip_targets for kind, own in feedback_of(teacher).items()} == {
        bank[0].kind: {bank[0].target}
    }


def test_the_editor_saves_an_item_unchanged(client, bank):
    assert all(Screen(client, one.get_absolute_url()).edit()["item"] == one.item for one in bank)


def test_a_quiz_asks_and_marks_it(teacher, bank):
    post_quiz(teacher, bank, shuffle_questions="", shuffle_options="")
    sitter = Sitter(Quiz.objects.get())
    assert len(bank) == sitter.attempt.answers.count()
    for answer in sitter.attempt.answers.all():
        reply = sitter.answer(answer.position).json()
        assert reply["right"] == [reply["pick"]]
        assert readers.shown(reply["options"][reply["pick"]]).startswith(printed(answer.question.item.key))


def test_a_sheet_has_its_instruction_stem_and_options(client, bank):
    sheet = readers.shown(export(client, "print").text)
    for item in (question.item for question in bank):
        parts = [kinds.layout(item).instruction, underlined(item), *map(printed, item.options)]
        assert all(part in sheet for part in parts)


@pytest.mark.parametrize("name", sorted(FORMATS.keys() - {"csv", "kahoot", "quizlet", "docx", "docx-no-key"}))
def test_another_program_reads_its_options_and_key(client, bank, name, request):
    read = getattr(readers, f"read_{name}")(export(client, name).content, request)
    for item, (stem, options, right) in zip((question.item for question in bank), read, strict=True):
        assert underlined(item) in readers.shown(stem) and right.index(True) == item.answer
        assert list(map(readers.shown, options)) == list(map(printed, item.options))


def test_feedback_shows_the_whole_stem_with_any_blank_filled(items):
    for item in items:
        stem = readers.shown(display.feedback(item, "0123", 0, 1, "on")["stem"])
        assert re.sub("[（）]", "", stem) == re.sub("[（）]", "", item.stem.text)


def test_word_has_its_stem_options_and_key(client, bank):
    paper, _, key = word.parts(export(client, "docx").content)
    read = [
        (stem, set(options), options[place])
        for (stem, options), place in zip(word.questions(paper), word.answers(key), strict=True)
    ]
    for item in (question.item for question in bank):
        layout = kinds.layout(item)
        stem = "".join(map(ruby.plain, (layout.before, layout.underlined, layout.after)))
        assert (stem, set(map(printed, item.options)), printed(item.key)) in read


def test_quizlet_has_a_card_with_its_options_and_key(client, bank):
    *cards, _credits = (line.split("\t") for line in export(client, "quizlet").text.split("\n"))
    for item, (front, back) in zip((question.item for question in bank), cards, strict=True):
        assert underlined(item) in front and all(option.text in front for option in item.options)
        assert int(back[0]) == item.answer + 1 and item.key.text in back and "【】" not in front


def test_kahoot_reads_its_options_and_key(items):
    for item, row in zip(items, readers.kahoot_rows(items)[8:], strict=True):
        assert underlined(item) in row[1] and row[int(row[7]) + 1] == item.key.text


def test_its_csv_imports_as_the_same_questions(client, bank, colleague):
    def seen(question):
        item = question.item
        options = [option.marked for option in item.options], item.key.meaning
        details = item.kind, item.target, item.reading, item.meaning, item.level, item.form, item.answer
        return *details, replace(item.stem, source=" ".join(item.sources)), options, list(question.tags.all())

    bank[0].tags.set(Tag.named(["第3課", "Week 1"]))
    file = SimpleUploadedFile("bank.csv", export(client, "csv").content)
    client.force_login(colleague)
    client.post("/questions/bank/import/", {"file": file})
    for imported, exported in zip(colleague.questions.order_by("pk"), bank, strict=True):
        assert seen(imported) == seen(exported)
