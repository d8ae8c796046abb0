from collections import Counter

import numpy as np
from gensim.models import Word2Vec
from hypothesis import given
from hypothesis import strategies as st

from corpora import corpus_file
from corpora.tokens import entries
from corpora.tokens.encoder import Encoder
from corpora.tokens.speller import Speller
from lexicon.sudachi import analyse
from tests.corpora.wiki import CACHE


def encode(*texts):
    encoder = Encoder(entries.prepare(CACHE))
    for text in texts:
        encoder.add(text)
    return encoder.finish()


def lines_of(text):
    encoded = encode(text)
    words = ["\n", *encoded.words]
    return [line.split() for line in " ".join(words[id_] for id_ in encoded.ids).splitlines()]


def test_each_text_has_its_end_and_its_count():
    encoded = encode("", "雨が降る。\n……\n雪。", "。", "風")
    assert (encoded.ends.tolist(), encoded.tokens.tolist()) == ([0, 6, 6, 8], [0, 4, 0, 1])
    assert encode().words == []


def test_a_number_with_a_separator_is_one_token():
    assert lines_of("1,200円の3.5倍") == [["1200", "円", "の", "3.5", "倍"]]


def test_tokens_are_sudachis_normalised_forms():
    text = "附属のｺﾝﾋﾟｭｰﾀを三千五百台、１２台買った…。\u3000モゲラッチョとホゲラッチョは　New York へ行った！"
    keys = [m.normalized_form() for m in analyse(text) if m.part_of_speech()[0] not in ("補助記号", "空白")]
    assert {"付属", "3500", "12", "モゲラッチョ", "ホゲラッチョ"} < set(keys)
    assert lines_of(f"{text}\n……\n\n{text}") == [keys, keys]


def test_a_line_too_long_for_sudachi_or_gensim_is_split_and_loses_nothing():
    lines = lines_of("雨が降る。" * 6_000)
    assert max(map(len, lines)) < 10_000
    assert Counter(word for line in lines for word in line) == {"雨": 6_000, "が": 6_000, "降る": 6_000}
    assert lines_of("ﷺ" * 1_998 + "。雨")[-1][-1] == "雨"


@given(st.text())
def test_no_word_is_blank_or_holds_white_space(text):
    assert all(word.split() == [word] for word in encode(text).words)


@given(st.lists(st.lists(st.integers(1, 3), min_size=1, max_size=4), max_size=4), st.integers(1, 250))
def test_ids_are_spelt_as_lines_of_words(lines, copies):
    words = ["", "雨", "a", "降り続く"]
    ids = np.array([id_ for line in lines * copies for id_ in [*line, 0]], np.uint8)
    expected = "".join(" ".join(words[id_] for id_ in line) + "\n" for line in lines) * copies
    assert Speller("\n".join(words[1:]).encode()).text(ids).decode() == expected


def test_gensim_counts_what_the_store_counts(store, tmp_path):
    articles = np.arange(3, len(store), 2)
    total = corpus_file.write(tmp_path / "a", [(store, articles)])
    model = Word2Vec(min_count=1)
    model.build_vocab(corpus_file=str(tmp_path / "a"))
    assert model.corpus_total_words == total
    assert {word: model.wv.get_vecattr(word, "count") for word in model.wv.key_to_index} == store.word_counts(
        articles
    )


def test_shuffling_keeps_every_line_and_follows_the_seed(store, tmp_path, monkeypatch):
    monkeypatch.setattr(corpus_file, "BUCKET_TOKENS", 1_000)

    def written(seed):
        corpus_file.write(tmp_path / "a", [(store, np.arange(len(store))), (store, np.arange(9))], seed)
        return (tmp_path / "a").read_bytes().splitlines()

    assert written(None) != written(1) == written(1) != written(2)
    assert sorted(written(1)) == sorted(written(None))
