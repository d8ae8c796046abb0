import gzip

import pytest

from common.errors import UserError
from common.progress import Progress
from corpora import service
from corpora.models import Corpus
from corpora.reading import sources

TABLE = 'id,title,本文,category\n1,猫,"猫は動物だ。\n庭に, いる。",動物\n2,山,山に登る。,地理\n'


def imported(folder, name, data):
    (folder / name).write_bytes(data)
    service.build_corpus(Progress(), "c", [str(folder / name)])
    return Corpus.objects.get()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.csv", TABLE.encode("utf-8-sig")),
        ("a.txt", TABLE.replace("\n", "\r\n").encode("cp932")),
        ("a.csv.gz", gzip.compress(TABLE.encode("utf-16"))),
    ],
)
def test_each_row_of_a_table_with_a_column_of_text_is_an_article(db, tmp_path, name, data):
    corpus = imported(tmp_path, name, data)
    articles = [(article["title"], article["text"].splitlines()) for article in corpus.store().documents()]
    assert articles == [("猫", ["猫は動物だ。", "庭に, いる。"]), ("山", ["山に登る。"])]
    assert corpus.categories == 2


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("words.csv", "準備\n用意\n", "is a table"),
        ("scores.txt", "名前,点\n佐藤,80\n鈴木,75\n", "is a table"),
        ("pairs", "準備\t用意\n犬\t猫\n山\t川\n", "is a table"),
        ("cut.csv", TABLE[:-8], "cut off"),
        ("cut.csv", TABLE[:30], "cut off"),
    ],
)
def test_another_table_or_a_cut_one_is_refused(db, tmp_path, name, text, message):
    with pytest.raises(UserError, match=message):
        imported(tmp_path, name, text.encode())


@pytest.mark.parametrize(
    "text",
    [
        "\t雨が降る。\n\t風が吹く。\n\t山に登る。",
        "朝, 雨が降った。\n昼, 風が, 吹いた。\n山に登る。",
        "かける",
    ],
)
def test_prose_with_tabs_or_commas_is_still_text(db, tmp_path, text):
    [article] = imported(tmp_path, "a.txt", text.encode()).store().documents()
    assert article["text"] == text.strip()


def test_an_article_may_be_longer_than_a_spreadsheet_s_cell(db, tmp_path):
    corpus = imported(tmp_path, "a.csv", ("text\n" + "山に登る。" * 30_000 + "\n猫だ。\n").encode())
    assert corpus.articles == 2


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "utf-16"])
@pytest.mark.parametrize("shift", ["", "a"])
def test_the_encoding_is_found_wherever_the_file_s_head_ends(tmp_path, encoding, shift):
    text = shift + "雨が降る。山に登る。" * 15_000
    (tmp_path / "a").write_text(text, encoding)
    found = sources.identify(tmp_path / "a").encoding
    assert (tmp_path / "a").read_text(found).lstrip("\ufeff") == text
