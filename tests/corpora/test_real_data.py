"""Wikimedia's real formats, and the counts that a recursive SQL query gives for samplewiki."""

import bz2
import re

import pytest

from common.errors import UserError
from common.progress import Progress
from corpora.importing import pipeline
from corpora.rules import MAINTENANCE, SUBJECTS, Rules, choose
from corpora.store import Store
from tests import needs
from tests.corpora.wiki import CACHE

BY_SUBJECT = zip(
    SUBJECTS,
    (6, 9, 4, 6, 3, 5, 6, 7, 17, 8),
    (227, 1959, 138, 271, 130, 782, 2076, 6326, 5725, 8054),
    strict=True,
)
COUNTS = [
    (Rules(["主題別分類"]), 62, 16965),
    (Rules(["主題別分類"], patterns=MAINTENANCE), 62, 16965),
    *((Rules([subject]), categories, articles) for subject, categories, articles in BY_SUBJECT),
    (Rules(["総記"], hidden=True), 4, 2736),
    (Rules(["文化"], depth=1), 7, 2123),
    (Rules(["文化"], exclude=["宗教"]), 13, 3706),
    (Rules(["歴史", "哲学"]), 14, 10130),
    (Rules(["京都の歴史"]), 6, 8001),
    (Rules(["コンピュータ ゲーム"]), 1, 253),
]


@pytest.fixture(scope="module")
def shortened_xml(tmp_path_factory):
    """samplewiki with one word for each article's prose, which leaves the counts alone and saves minutes."""
    (dump,) = needs.shared("data/samplewiki").glob("*.xml.bz2")
    short = tmp_path_factory.mktemp("samplewiki") / "pages.xml"

    def shorten(text):
        return "本文".encode() + b"".join(re.findall(rb"\[\[.*?\]\]|__HIDDENCAT__", text[0]))

    short.write_bytes(re.sub(rb'(?<=preserve">)[^<]+', shorten, bz2.decompress(dump.read_bytes())))
    return short


@pytest.mark.parametrize(
    "tables",
    [["*.sql.gz"], ["old-schema/*", "*page_props*"]],
    ids=["current schema", "old schema"],
)
def test_samplewiki_gives_the_known_counts(shortened_xml, tables, tmp_path):
    folder = needs.shared("data/samplewiki")
    files = [path for pattern in [*tables, "*index*"] for path in folder.glob(pattern)]
    about = pipeline.build([*files, shortened_xml], tmp_path, CACHE, Progress())
    assert (about["articles"], about["categories"], about["dropped"]["redirect"]) == (16965, 67, 200)
    found = [choose(Store(tmp_path), rules) for rules, _, _ in COUNTS]
    assert [(c.categories, len(c.articles)) for c in found] == [counts[1:] for counts in COUNTS]


@pytest.mark.parametrize(
    ("pattern", "articles"), [("jawiki-20250801-*", 186), ("*cirrussearch*", 50), ("wikiextractor-*", 88)]
)
def test_real_dumps_import(pattern, articles, tmp_path):
    about = pipeline.build(list(needs.shared("data/dumps").glob(pattern)), tmp_path, CACHE, Progress())
    assert about["articles"] == articles


@pytest.mark.parametrize(("pattern", "cause"), [("*truncated*", "is truncated"), ("aawiki-*", "linktarget")])
def test_broken_real_dumps_are_refused_with_the_cause(pattern, cause, tmp_path):
    with pytest.raises(UserError, match=cause):
        pipeline.build(list(needs.shared("data/dumps").glob(pattern)), tmp_path, CACHE, Progress())
