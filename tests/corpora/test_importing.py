import bz2
import gzip
import io
import json
import lzma
import re
import zipfile
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from common.errors import UserError
from common.progress import Progress
from corpora import limits, service
from corpora.importing import pipeline
from corpora.models import Corpus
from corpora.reading import packing
from corpora.rules import Rules, choose
from corpora.store import Store
from jobs import foreground
from tests.corpora import wiki
from tests.corpora.wiki import CACHE, Page

PAGES = wiki.pages(sentences=2)
XML = wiki.xml(PAGES)
TEXT = "朝から雨が降っていた。\n駅まで傘を差して歩いた。\n"
LINES = "".join(
    json.dumps({"id": n, "title": f"題{n}", "text": TEXT}, ensure_ascii=False) + "\n" for n in (7, 8)
)


def contents(store):
    graph, everything = store.graph, np.arange(len(store))
    lists = [(graph.children[n].tolist(), graph.members[n].tolist()) for n in range(len(graph))]
    return (
        list(store.documents()),
        b"".join(store.text_of_tokens(everything)),
        graph.names,
        graph.hidden.tolist(),
        lists,
    )


def as_files(tables):
    return {f"{table}.sql": content for table, content in tables.items()}


def test_what_is_dropped_is_counted_by_reason(build, monkeypatch):
    monkeypatch.setattr(limits, "WIKITEXT_CHARACTERS", 1_000)
    monkeypatch.setattr(limits, "RECORD_BYTES", 9_000)
    odd = [
        Page(601, "深", "{{" * 200),
        Page(602, "長", "あ" * 1001),
        Page(603, "大", "あ" * 9000),
        Page(604, "空", ""),
    ]
    broken = Page(605, "壊", "本文").xml().replace("本文", "&undefined;")
    xml = wiki.xml([*PAGES, *odd, PAGES[0]]).replace(b"</mediawiki>", broken.encode() + b"</mediawiki>")
    store = build({"a": xml})
    assert len(store) == wiki.ARTICLES
    assert store.about["dropped"] == {
        **{"category_page": len(wiki.PARENTS), "redirect": 1, "other_namespace": 1, "duplicate": 1},
        **{"too_deep": 1, "oversized": 2, "empty": 1, "malformed": 1},
    }


@pytest.mark.parametrize(
    "files",
    [
        {"a": gzip.compress(XML)},
        {"a": lzma.compress(XML)},
        {"a.txt": bz2.compress(XML)},
        {"a": b'\xef\xbb\xbf<?xml version="1.0"?>\n' + XML.replace(b"\n", b"\r\n")},
        {"a": re.sub(rb"<ns>\d+</ns>", b"", XML).replace(b"0.11", b"0.3")},
        {"a": XML.replace(b"<revision>", "<revision><text>古い版</text></revision><revision>".encode())},
        {"part10": wiki.xml(PAGES[50:]), "part9": bz2.compress(wiki.xml(PAGES[:50]))},
        *(
            {**as_files(wiki.tables(PAGES, schema, row_a_line)), "z": XML}
            for schema in wiki.SCHEMAS
            for row_a_line in (True, False)
        ),
        {"a": XML, "b": wiki.tables(PAGES, "both")["categorylinks"]},
        {"a": wiki.xml(PAGES[: wiki.ARTICLES]), **as_files(wiki.tables(PAGES))},
    ],
    ids=lambda files: "+".join(files),
)
def test_every_form_of_one_wiki_gives_the_same_corpus(build, files, monkeypatch):
    expected = contents(build({"plain.xml": XML}))
    monkeypatch.setattr(packing, "CHUNK_BYTES", 4096)
    assert contents(build(files)) == expected


def test_the_tables_win_over_the_wikitext(build):
    refiled = [Page(page.id, page.title, "", ["別の分類"], page.namespace) for page in PAGES[:3]]
    store = build({"a": wiki.xml(PAGES[:3]), **as_files(wiki.tables(refiled))})
    assert store.graph.names == ["別の分類"]


def test_the_files_are_the_same_however_many_processes_make_them(tmp_path):
    (tmp_path / "a.xml").write_bytes(
        wiki.xml([Page(n, f"題{n}", f"第{n}話。<!--{'x' * 9999}-->") for n in range(300)])
    )
    pipeline.build([tmp_path / "a.xml"], tmp_path / "one", CACHE, Progress())
    with foreground.progress_for("import", "Import", {}) as progress:
        pipeline.build([tmp_path / "a.xml"], tmp_path / "two", CACHE, progress)
    one, two = ({f.name: f.read_bytes() for f in (tmp_path / name).rglob("*.*")} for name in ("one", "two"))
    assert "00002.tokens.npy" in one
    assert one == two


def test_cirrussearch_brings_its_categories(build):
    documents = [
        {"title": "雨", "text": TEXT, "namespace": 0, "category": ["天気"]},
        {"title": "あめ", "namespace": 0},
    ]
    store = build(
        {"a": "".join(f'{{"index":{{"_id":"{n}"}}}}\n{json.dumps(d)}\n' for n, d in enumerate(documents))}
    )
    assert list(store.documents()) == [{"id": 0, "title": "雨", "text": TEXT}]
    assert (len(choose(store, Rules(["天気"])).articles), store.about["dropped"]) == (1, {"redirect": 1})


def test_wikiextractor_output_loses_its_title_line(build):
    store = build({"a": '<doc id="4" url="u" title="R&amp;B">\nR&amp;B\n\n音楽の一種。\n</doc>\n'})
    assert list(store.documents()) == [{"id": 4, "title": "R&B", "text": "音楽の一種。"}]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp932", "utf-16"])
@pytest.mark.parametrize("text", [TEXT, LINES], ids=["text", "JSON Lines"])
def test_text_saved_on_windows_gives_the_clean_result(build, text, encoding):
    saved = ("\r\n" + text.replace("\n", "\r\n")).encode(encoding)
    assert contents(build({"a.txt": saved})) == contents(build({"a.txt": text}))


def test_a_comment_above_json_lines_is_dropped_and_counted(build):
    store = build({"a": "# 雨の作文\n\n" + LINES})
    assert (len(store), store.about["dropped"]) == (2, {"malformed": 1})


def test_texts_that_share_an_id_or_have_none_all_stay(build):
    rows = [{"id": 1, "text": "雨。"}, {"id": 1, "text": "雪。"}, {"Text": "風。\ud800"}, {"text": "風。"}]
    store = build({"a": "\n".join(map(json.dumps, rows))})
    assert [document["id"] for document in store.documents()] == [1, 1, 3, 4]


def zipped():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("a.xml", XML)
    return buffer.getvalue()


def with_tables(**replaced):
    tables = {**wiki.tables(PAGES), **replaced}
    return {"a": XML, **as_files({table: content for table, content in tables.items() if content})}


STRANGERS = wiki.tables([Page(page.id + 115, "余所の頁", "", ["余所"]) for page in PAGES])
FAR_AWAY = wiki.tables([Page(page.id + 9_000, "余所の頁", "", ["物理学"]) for page in PAGES])
IMPOSTORS = wiki.tables([Page(page.id, "余所の頁", "", ["余所"]) for page in PAGES], "old")
BAD_FILES = [
    ("is empty", {"a": b""}),
    ("is not a dump", {"a": bytes(range(256)) * 9}),
    ("is not a dump", {"a": "<!DOCTYPE html><title>見つかりません</title>"}),
    ("is not a dump", {"a": "just some notes\n"}),
    ("is not a dump", {"dump.xml": TEXT}),
    ("Unpack it", {"a": zipped()}),
    ("not JSON Lines", {"a": json.dumps([{"text": TEXT}], indent=1)}),
    ('no "text" field', {"a": LINES.replace('"text"', '"body"')}),
    ("Most records", {"a": LINES + "{oops\n" * 3}),
    ("XML entities", {"a": b'<!DOCTYPE mediawiki [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>' + XML}),
    ("truncated", {"a": XML[:-20]}),
    ("truncated", {"a": XML[:-13]}),
    ("truncated", {"a": XML[:200]}),
    ("truncated", {"a": LINES[:-9]}),
    ("truncated", {"a": '<doc id="4" url="u" title="雨">\n雨が'}),
    *(("truncated", {"a": module.compress(XML)[:-30]}) for module in (bz2, gzip, lzma)),
    ("damaged", {"a": bz2.compress(XML)[:99] + b"x" + bz2.compress(XML)[100:]}),
    ("no article", {"a": wiki.xml(PAGES[wiki.ARTICLES :])}),
    ("None of the files holds articles", as_files(wiki.tables(PAGES))),
    ("linktarget table, which is missing", with_tables(linktarget=None)),
    ("both hold the table", with_tables(second=wiki.tables(PAGES, "old")["categorylinks"])),
    ("not needed", with_tables(other=wiki.sql("langlinks", ["ll_from"], []))),
    ("categorylinks.sql matches only 5 of the 120", with_tables(categorylinks=STRANGERS["categorylinks"])),
    ("page.sql matches only 0 of the 120", with_tables(page=STRANGERS["page"])),
    ("linktarget.sql names the categories of only", with_tables(linktarget=STRANGERS["linktarget"])),
    ("categories that the articles name", {"a": XML, "b": IMPOSTORS["categorylinks"]}),
]


@pytest.mark.parametrize(("cause", "files"), BAD_FILES, ids=[cause for cause, _ in BAD_FILES])
def test_bad_files_are_refused_with_the_cause(build, cause, files):
    with pytest.raises(UserError, match=cause):
        build(files)


@pytest.mark.parametrize("module", [bz2, gzip, lzma])
def test_an_archive_bomb_is_refused(build, module, monkeypatch):
    monkeypatch.setattr(limits, "PACKING_GRACE_BYTES", limits.MB)
    with pytest.raises(UserError, match="times its size"):
        build({"a": module.compress(wiki.xml([Page(1, "空白", " " * 3 * limits.MB)]))})


def test_a_job_that_died_before_saving_its_row_finishes_without_its_files(db, tmp_path, monkeypatch):
    progress, files = Progress(), [str(path) for path in wiki.write_dump(tmp_path / "dump", sentences=2)]
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(Corpus, "save", lambda self: 1 / 0)
        service.import_corpus(progress, "w", files)
    for _ in range(2):
        assert service.import_corpus(progress, "w", [])["articles"] == wiki.ARTICLES
    assert len(Store(Corpus.objects.get().folder)) == wiki.ARTICLES


def test_own_texts_beside_a_dump_keep_their_own_categories(build):
    own = json.dumps({"id": PAGES[0].id, "title": "自作", "text": TEXT, "categories": ["自作"]})
    store = build({"0": own, **with_tables()})
    assert choose(store, Rules(["自作"])).articles.tolist() == [0]
    assert choose(store, Rules(["物理学"])).articles.tolist() == list(range(1, 11))


@pytest.mark.parametrize(
    ("cause", "files"),
    [("truncated", {"a": XML[:-99]}), ("matches only", with_tables(categorylinks=FAR_AWAY["categorylinks"]))],
    ids=["truncated", "foreign table"],
)
def test_a_long_import_is_refused_near_its_start(build, cause, files, monkeypatch, tmp_path):
    monkeypatch.setattr(packing, "CHUNK_BYTES", 1024)
    monkeypatch.setattr(pipeline, "LONG_IMPORT_SHARDS", 10)
    with pytest.raises(UserError, match=cause):
        build(files)
    assert len(list(tmp_path.rglob("*.tokens.npy"))) <= 6


def test_a_file_name_that_is_not_utf8_does_no_harm(build):
    assert build({"\udc8f\udcac.txt": TEXT}).title(0) == "??.txt"


SMALL_FILES = [
    wiki.xml([Page(1, "雨", TEXT, ["天気"]), Page(2, "天気", "", ["自然"], 14)]),
    LINES.encode(),
    b'{"index":{"_id":"1"}}\n' + LINES.encode().splitlines(keepends=True)[0],
    f'<doc id="4" url="u" title="雨">\n{TEXT}</doc>\n'.encode(),
    TEXT.encode("cp932"),
]


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(st.sampled_from(SMALL_FILES), st.sampled_from([bytes, bz2.compress, lzma.compress]), st.data())
def test_any_damage_gives_a_corpus_or_a_clear_error(build, content, pack, data):
    packed = pack(content)
    at = data.draw(st.integers(0, len(packed)))
    damaged = packed[:at] + data.draw(st.binary(max_size=3)) + packed[at + data.draw(st.integers(0, 30)) :]
    with suppress(UserError):
        store = build({"a": damaged})
        assert len(list(store.documents())) == len(store) > 0
