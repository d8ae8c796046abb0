import csv
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from common.errors import UserError
from embeddings.lab import benchmarks
from tests.embeddings.conftest import workbook


def test_the_bundled_questions_cover_every_level_and_part_of_speech():
    questions = benchmarks.bundled_questions()
    assert len({question.target for question in questions}) == len(questions) >= 300
    assert all(len(set(question)) == 5 for question in questions)
    rows = csv.DictReader(benchmarks.BUNDLED.read_text("utf-8").splitlines())
    assert len({(row["level"], row["pos"]) for row in rows}) == 5 * 4


@pytest.mark.parametrize(
    "data",
    [
        "犬,猫,3.5\n準備,用意,9\n".encode(),
        "犬 猫 3.5\n準備 用意 9".encode("utf-16"),
        "私の表\n\n語A;語B;点\n犬;猫;3,5\n;;\n準備;用意;９\n".encode("cp932"),
        "word1,word2,mean,judge1\n犬,猫,3.5,1\n準備,用意,9,2\n".encode(),
        "id,word1,word2,pos,judges,Similarity\np1,犬,猫,N,5,3.5\np2,準備,用意,N,5,9\n".encode(),
        "1\t犬\t猫\t3.5\n2\t準備\t用意\t9\n".encode(),
    ],
)
def test_pairs_as_people_save_them(data):
    assert benchmarks.read_pairs(data, "pairs") == [("犬", "猫", 3.5), ("準備", "用意", 9)]


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (benchmarks.read_pairs, "犬,猫,3\n山,川,2\n準備,用意,高い\n", "Row 3 "),
        (benchmarks.read_pairs, "word1,word2,score\n犬,猫,\n山,川,2\n準備,用意,9\n", "Row 2 "),
        (benchmarks.read_pairs, "犬,猫,n/a\n山,川,2\n準備,用意,9\n", "Row 1 "),
        (benchmarks.read_pairs, "犬,猫\n", "two words and a score"),
        (benchmarks.read_questions, "target,correct,wrong1\n犬,猫,鳥\n", "Missing: wrong2, wrong3"),
        (benchmarks.read_questions, "target,correct,wrong1,wrong2,wrong3\n犬,猫,,山,川\n", "Row 2 "),
    ],
)
def test_a_bad_row_is_named_not_dropped(read, text, message):
    with pytest.raises(UserError, match=message):
        read(text.encode(), "file")


@given(st.text('犬猫a1.5e-,,;\t\n\n "#').map(str.encode) | st.binary())
def test_any_file_gives_pairs_or_a_clear_error(data):
    with suppress(UserError):
        assert all(pair.first and pair.second for pair in benchmarks.read_pairs(data, "file"))


@pytest.mark.parametrize(
    ("header", "scores"),
    [
        ("sub1,sub2,mean", [9.5, 3.5]),
        ("評定1,評定2,平均値", [9.5, 3.5]),
        ("mean (trimmed),sub1,mean", [9, 3]),
    ],
)
def test_the_score_is_the_first_mean_and_not_one_judge_s(header, scores):
    data = f"word1,word2,{header}\n準備,用意,9,10,9.5\n犬,猫,3,4,3.5\n".encode()
    assert [pair.score for pair in benchmarks.read_pairs(data, "pairs")] == scores


def test_pairs_are_read_from_every_sheet():
    data = workbook([["word1", "word2", "score"], ["準備", "用意", 9]], [["直す", "治す", 7]], [["Notes"]])
    assert benchmarks.read_pairs(data, "pairs") == [("準備", "用意", 9), ("直す", "治す", 7)]
