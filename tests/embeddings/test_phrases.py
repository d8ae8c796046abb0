import pytest
from django.conf import settings
from hypothesis import given
from hypothesis import strategies as st

from embeddings.phrases import PhraseReader
from embeddings.store import Vectors
from lexicon.dictionary import store
from tests.embeddings.conftest import small_vectors


@pytest.fixture(scope="module")
def reader():
    vectors = small_vectors()
    words = [*vectors.words[:-3], "静か", "腹が立つ", "為る"]
    return PhraseReader(Vectors(words, vectors.matrix, vectors.counts), store.load(settings.CACHE_DIR))


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("つかれてしまいました", "疲れる"),
        ("つかれた", "疲れる"),
        ("準備しておく", "準備"),
        ("ようい", "用意"),
        ("お値段", "値段"),
        ("しずかな", "静か"),
        ("びっくりした。", "びっくり"),
        ("ﾘﾝｺﾞ", "林檎"),
        ("腹が立った", "腹が立つ"),
    ],
)
def test_a_form_is_read_as_its_content_word(reader, text, key):
    assert reader.vector(text) @ reader.vectors.unit([key])[0] == pytest.approx(1, abs=1e-5)


def test_a_phrase_lies_between_its_words(reader):
    assert all(0.5 < reader.similarity("犬の値段", word) < 0.9 for word in ("犬", "値段"))


@pytest.mark.parametrize("text", ["冷蔵庫", "冷蔵庫の値段", "掃除する", "。", ""])
def test_a_missing_content_word_leaves_the_phrase_unscored(reader, text):
    assert reader.vector(text) is None


@given(st.text("準備しないでたおがの犬疲れ。 ａ1\u3000", max_size=12) | st.text(max_size=20))
def test_any_text_gives_a_unit_vector_or_none(reader, text):
    vector = reader.vector(text)
    assert vector is None or vector @ vector == pytest.approx(1, abs=1e-4)
