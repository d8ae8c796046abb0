"""The words that mark a selection: frequent in it beside general Japanese, and spread over its articles."""

import gzip
import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from corpora.corpus_file import Part
from embeddings.field.record import Word
from embeddings.field.vocabulary import Vocabulary
from lexicon.script import KANA, KANJI

# One article's repetitions of a word count up to this.
MOST_IN_AN_ARTICLE = 10
LEAST_ARTICLES = 3
LEAST_RATIO = 2.5
# Added to a word's share of general text, so that a few uses of a rare word do not make it the first.
RARE = 2e-6
# Of the corpus's other articles, about this many tokens are counted. Fewer than the least tell nothing.
OTHER_TOKENS, LEAST_OTHER_TOKENS = 5_000_000, 500_000
MAX_WORDS = 3_000
# Each word's share of the tokens; see recipes.counts.encyclopedia.
ENCYCLOPEDIA = Path(__file__).parent.parent / "data" / "encyclopedia.json.gz"

_JAPANESE = re.compile(f"[{KANJI}{KANA}]+")
# What an encyclopedia or a manual says of itself, whatever its subject.
_BOILERPLATE = """
    概要 概説 項目 本項 記事 参照 出典 脚注 注釈 文献 一覧 関連 外部 後述 前述 上述 先述 上記 下記
    前記 詳述 詳細 記載 表記 呼称 名称 通称 略称 別名 別称 総称 俗称 英語 沿革 所在 所在地 由来 以下
    以降 現在 当初 年代 世紀 不詳 曖昧 本稿 用語 現在地 当社 当寺 下車 徒歩 同国 同年 同市 同社 本作
""".split()  # noqa: SIM905


def marking(
    parts: Sequence[Part], rests: Sequence[Part], general: Mapping[str, int], vocabulary: Vocabulary
) -> list[Word]:
    """`general` counts words in general Japanese. What `rests` say as often marks nothing.

    Without them, an encyclopedia's usual words stand in, since the general counts are mostly literary.
    """
    counts: Counter[str] = Counter()
    spread: Counter[str] = Counter()
    others: Counter[str] = Counter()
    outside = 0
    for store, articles in parts:
        counts.update(store.word_counts(articles, MOST_IN_AN_ARTICLE))
        spread.update(store.word_counts(articles, 1))
    for store, articles in rests:
        rest = np.random.RandomState(0).permutation(articles)
        if store.count_tokens(rest) >= LEAST_OTHER_TOKENS:
            outside += store.count_tokens(rest)
            some = rest[np.cumsum(store.token_counts[rest], dtype=np.int64) <= OTHER_TOKENS]
            others.update(store.word_counts(some))
    tokens = sum(store.count_tokens(articles) for store, articles in parts)
    general_tokens, other_tokens = sum(general.values()), others.total() or 1
    modern = {} if others else json.loads(gzip.decompress(ENCYCLOPEDIA.read_bytes()))

    def ratio(word: str) -> float:
        usual = max(general.get(word, 0) / general_tokens, others[word] / other_tokens, modern.get(word, 0))
        return counts[word] / tokens / (usual + RARE)

    def score(word: str) -> float:
        """The share of its uses that are the selection's puts a field's own words before those it borrows."""
        own = counts[word] / (counts[word] + others[word] * outside / other_tokens)
        return float(np.log(ratio(word)) * np.log(spread[word]) * own**0.75)

    scores = {
        word: score(word)
        for word, articles in spread.items()
        if articles >= LEAST_ARTICLES
        and ratio(word) >= LEAST_RATIO
        and _JAPANESE.fullmatch(word)
        and word not in _BOILERPLATE
    }
    ranked = sorted(scores, key=lambda word: (-scores[word], word))
    found = [(word, entry) for word in ranked if (entry := vocabulary.ordinary(word))][:MAX_WORDS]
    return [
        Word(
            word,
            entry.spelling,
            entry.id,
            round(scores[word] / scores[found[0][0]], 3),
            round(ratio(word), 1),
            spread[word],
        )
        for word, entry in found
    ]
