import pytest
from hypothesis import given
from hypothesis import strategies as st

from common.sorted_lines import SortedLines
from lexicon import wordbook
from quizgen.maker.sentences import frames

TEXTS = st.text("a 1あ亜𠮷", min_size=1, max_size=4)


@given(st.dictionaries(TEXTS, TEXTS, min_size=1), TEXTS, st.sampled_from([b"\n", b"\r\n"]))
def test_it_answers_as_the_dictionary_that_was_written(tmp_path_factory, values, other, ending):
    lines = SortedLines(tmp_path_factory.getbasetemp() / "lines.tsv")
    lines.write(values)
    lines.path.write_bytes(lines.path.read_bytes().replace(b"\n", ending))
    assert lines.read() == values
    assert [lines.get(key) for key in (*values, other)] == [*values.values(), values.get(other, "")]


@pytest.mark.parametrize("lines", [wordbook.PHRASES, frames.FILE])
def test_a_shipped_file_is_in_order(lines):
    keys = list(lines.read())
    assert keys == sorted(keys) and lines.path.read_bytes().endswith(b"\n")


def test_a_reader_keeps_its_lines_when_the_file_is_rewritten(tmp_path):
    lines = SortedLines(tmp_path / "lines.tsv")
    lines.write({"a": "1", "b": "2"})
    assert lines.get("a") == "1"
    SortedLines(lines.path).write({"x": "3", "y": "4"})
    assert lines.get("b") == "2"
