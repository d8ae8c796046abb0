import gzip
import io
import sqlite3
import tarfile
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from common import tables as decoding
from common.errors import UserError
from common.progress import Progress
from embeddings.concepts import dictionary, files, service
from tests.common.file_server import FileServer
from tests.embeddings.conftest import workbook
from tests.jobs.helpers import finish_jobs


def read(*contents):
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, str(number)) for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return files.read(paths, Progress())


@pytest.mark.parametrize(
    "tables",
    [
        ("3f1\t3f2\n3f1\t3f3\n", "3f1\t果物\n3f2\tりんご\n3f3\tみかん\n"),
        ("果物,1\nりんご,2\nみかん,3\n", "1,2\n1,3\n"),
        ("a b\na c\n", "a 果物\nb りんご\nc みかん\n"),
        (
            "Child ID;Parent ID\n2;1\n3;1\n",
            "概念表\n\n単語,概念\n果物,1\nりんご,2\nみかん,3\n".encode("cp932"),
        ),
        ("果実類,仁果\n果実類,柑橘\n", "果実類,果物\n仁果,りんご\n柑橘,みかん\n"),
        (
            "synset1\tsynset2\tlink\n00000002-n\t00000001-n\thype\n00000001-n\t00000003-n\thypo\n",
            gzip.compress(
                "00000001-n\t果物\thand\n00000002-n\tりんご\tmono\n00000003-n\tみかん\thand\n".encode()
            ),
            "A licence, in plain prose.\nIt holds no table at all.\n",
        ),
    ],
)
def test_tables_are_told_apart_in_any_order_and_form(tables):
    for order in (tables, tables[::-1]):
        concepts = read(*order).dictionary(Progress())
        assert concepts.children("果物") == {"林檎", "蜜柑"}
        assert concepts.spellings["林檎"] == "りんご"


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        (["parent,child\n1,2\n"], "0 concept–word rows and 1 parent–child"),
        (["parent,child\n1,2\n", "concept,word\n7,犬\n"], "no concept in common"),
        ([b"SQLite format 3\0" + bytes(200)], "not a whole WordNet database"),
        (["<?xml version='1.0'?><KAF><terms>"], "not well-formed"),
    ],
)
def test_a_failed_import_names_the_cause_and_keeps_the_last_dictionary(
    db, concepts, settings, tables, message
):
    paths = [settings.IMPORT_DIR / str(number) for number in range(len(tables))]
    for path, table in zip(paths, tables, strict=True):
        path.write_bytes(table.encode() if isinstance(table, str) else table)
    with pytest.raises(CommandError, match=message):
        call_command("concepts", "import", *map(str, paths))
    assert dictionary.installed(settings.DATA_DIR) is concepts


def test_one_click_installs_the_wordnet_database(admin_client, settings, tmp_path):
    with closing(sqlite3.connect(tmp_path / "wnjpn.db")) as database:
        database.executescript("""
            CREATE TABLE word (wordid integer primary key, lang, lemma, pron, pos);
            CREATE TABLE sense (synset, wordid, lang, rank, lexid, freq, src);
            CREATE TABLE synlink (synset1, synset2, link, src);
            INSERT INTO word (wordid, lang, lemma)
                VALUES (1, 'jpn', '動物'), (2, 'jpn', '犬'), (3, 'eng', 'dog');
            INSERT INTO sense (synset, wordid) VALUES ('1-n', 1), ('2-n', 2), ('2-n', 3);
            INSERT INTO synlink VALUES ('2-n', '1-n', 'hype', 'eng30'), ('2-n', '1-n', 'mprt', 'eng30');
        """)
    settings.DOWNLOAD_HOSTS = ["127.0.0.1"]
    with FileServer({"/wnjpn.db.gz": gzip.compress((tmp_path / "wnjpn.db").read_bytes())}) as server:
        settings.WORDNET_URL = f"{server.url}/wnjpn.db.gz"
        admin_client.post(reverse("embeddings:install_wordnet"))
        finish_jobs()
    assert dictionary.installed(settings.DATA_DIR).children("動物") == {"犬"}
    admin_client.post(reverse("embeddings:remove_concepts"))
    assert dictionary.installed(settings.DATA_DIR) is None


CELLS = st.sampled_from(
    [*'12犬猫+#"\t\t,,\n\n\n \0', "parent", "child", "concept", "word", "hype", "<?xml", "\u3000"]
)


@given(st.lists(st.lists(CELLS).map("".join) | st.binary(), max_size=3))
def test_any_files_give_a_dictionary_or_a_clear_error(contents):
    with suppress(UserError):
        assert read(*contents).dictionary(Progress()).sizes()["concepts"] > 0


LINKS = "".join(f"00000001-n\t0000000{n}-n\thypo\n" for n in range(2, 9)).encode()
FRUIT = ["果物", "りんご", "みかん", "ぶどう", "もも", "なし", "いちご", "バナナ"]
WORDS = "".join(f"0000000{n}-n\t{word}\n" for n, word in enumerate(FRUIT, 1)).encode()


@pytest.mark.parametrize("cut", [0, 1], ids=["links", "words"])
def test_a_table_cut_anywhere_inside_a_row_replaces_nothing(db, settings, cut):
    paths = [settings.IMPORT_DIR / name for name in ("links.tsv", "words.tab")]
    for path, table in zip(paths, (LINKS, WORDS), strict=True):
        path.write_bytes(table)
    service.import_dictionary(Progress(), list(map(str, paths)))
    good, table = dictionary.installed(settings.DATA_DIR), paths[cut].read_bytes()
    lines = table.splitlines(keepends=True)
    for length in range(1, len(lines[5])):
        paths[cut].write_bytes(b"".join(lines[:5]) + lines[5][:length])
        with pytest.raises(UserError, match="cut off"):
            service.import_dictionary(Progress(), list(map(str, paths)))
    assert dictionary.installed(settings.DATA_DIR) is good


@pytest.mark.parametrize("missing", [2, 5, 8, 19])
def test_a_cut_link_is_refused_with_no_dictionary_to_compare(missing):
    with pytest.raises(UserError, match="cut off"):
        read(LINKS[:-missing], WORDS)


def test_a_whole_table_needs_no_last_line_break():
    assert len(read(LINKS[:-1], WORDS[:-1]).dictionary(Progress()).children("果物")) == 7


def test_rows_with_an_empty_cell_are_counted():
    assert read("Fruit\nconcept,word\n1,果物\n2,\n3,みかん\n").incomplete_rows == 1


def test_the_two_tables_may_be_sheets_of_one_workbook():
    book = workbook([["parent", "child"], [1, 2]], [["concept", "word"], [1, "果物"], [2, "りんご"]])
    assert read(book).dictionary(Progress()).children("果物") == {"林檎"}


def test_an_archive_cut_between_its_files_is_refused():
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w") as tar:
        for name, table in {"links": LINKS, "words": WORDS, "more": WORDS}.items():
            member = tarfile.TarInfo(name)
            member.size = len(table)
            tar.addfile(member, io.BytesIO(table))
    assert len(read(file.getvalue()).words) == 2 * len(FRUIT)
    with pytest.raises(UserError, match="cut off"):
        read(file.getvalue()[: 4 * tarfile.BLOCKSIZE + 100])


def test_utf8_cut_inside_a_character_is_not_taken_for_shift_jis():
    cut = "1,果物\n2,動物".encode()[:-2]
    assert decoding.text_and_encoding(cut, "cut")[1] == "cp932"
    with pytest.raises(UserError, match="cut off"):
        read(cut)
