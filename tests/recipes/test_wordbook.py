"""The shipped wordbook, and the programs that check it."""

from dataclasses import replace

import pytest

from lexicon import wordbook
from recipes.starter_maker import starter_lexicon
from recipes.wordbook import checks, drafts, readings, reviews

LINE = (
    "1 | 目標 | もくひょう | N3 | goal | 新しい年の【目標】を、大きな紙に書いた。 | I wrote my goal. | "
    "狙い | 抱負>願い,予定,感想,悩み,思い,日記 | "
    "今年は試験に合格するのを【目標】にしている。 | 目印,目安,標準,標識,項目"
)
SENSE = drafts.parse(LINE)


def problems(sense):
    return list(checks.problems(sense, ("目標", "もくひょう")))


def test_every_shipped_entry_passes_the_checks():
    forms = {number: starter_lexicon().entry(number).forms for number in wordbook.load().by_id}
    found = {sense.name: list(checks.problems(sense, forms[sense.id])) for sense in wordbook.read()}
    assert len(found) > 10_000 and {name: faults for name, faults in found.items() if faults} == {}


def test_the_shipped_files_are_sorted_and_name_each_sense_once(tmp_path):
    senses = wordbook.read()
    wordbook.write({sense.name: sense for sense in senses}.values(), tmp_path)
    assert wordbook.read(tmp_path) == senses


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"sentence": "新しい年の【予算】を、大きな紙に書いた。"}, "not a form of"),
        ({"sentence": "彼は新しい年の【目標】を紙に書いた。"}, "stock opening"),
        ({"other": SENSE.other[:5]}, "6 or more others"),
        ({"same": ("目当て",)}, "sharing a kanji"),
        ({"other": (*SENSE.other, "ヌポポル")}, "in no dictionary"),
        ({"other": (*SENSE.other, "売春")}, "unfit for a classroom"),
        ({"other": (*SENSE.other, "躊躇")}, "in kana"),
    ],
)
def test_a_faulty_entry_is_named(change, said):
    assert not problems(SENSE) and any(said in problem for problem in problems(replace(SENSE, **change)))


def test_a_blind_checker_s_second_answers_are_struck_out():
    sense, failures = reviews.answered(SENSE, ["*狙い,願い", ",".join(SENSE.other), "目標,目安"])
    assert (sense.anywhere, "願い" in sense.other, "目安" in sense.misfits, failures) == (
        ("狙い",),
        False,
        False,
        [],
    )


def test_an_entry_fails_if_the_checker_does_not_find_its_key():
    assert reviews.answered(SENSE, ["予定", ",".join(SENSE.other), "目標"])[1]


def test_a_corrected_reading_is_written_into_its_place():
    [place] = [place for place in readings.places(SENSE) if (place.kanji, place.field) == ("年", "sentence")]
    assert (
        readings.corrected(SENSE, place, "ねん").sentence
        == "新しい年《ねん》の【目標】を、大きな紙に書いた。"
    )
