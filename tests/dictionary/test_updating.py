import gzip
import json
import shutil
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from common.progress import Progress
from jobs.models import Job
from lexicon.dictionary import editions, jmdict, store
from lexicon.dictionary.tables import Tables
from lexicon.lookup import Written, look_up
from quizgen.backup import contents
from quizgen.dictionary import updating
from quizgen.questions import making
from tests.common.file_server import FileServer

XML = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE JMdict [
<!ELEMENT JMdict (entry*)>
<!ATTLIST gloss xml:lang CDATA "eng">
<!ENTITY n "noun (common) (futsuumeishi)">
<!ENTITY arch "archaic">
<!ENTITY sK "search-only kanji form">
]>
<!-- JMdict created: 2025-03-04 -->
<JMdict>
<entry><ent_seq>2900001</ent_seq>
<k_ele><keb>雲菓子</keb><ke_pri>spec1</ke_pri></k_ele><r_ele><reb>くもがし</reb></r_ele>
<sense><pos>&n;</pos><ant>石菓子・いしがし</ant><gloss>cloud candy</gloss></sense>
<sense><misc>&arch;</misc><gloss>mist</gloss></sense>
<sense><gloss xml:lang="ger">Wolke</gloss></sense>
</entry>
<entry><ent_seq>2900002</ent_seq>
<k_ele><keb>石菓子</keb><ke_inf>&sK;</ke_inf></k_ele><r_ele><reb>いしがし</reb></r_ele>
<sense><pos>&n;</pos><gloss>rock candy</gloss></sense>
</entry>
</JMdict>
"""
NEXT_GENERATION = (
    XML.replace(
        "<!-- JMdict created: 2025-03-04 -->\n<JMdict>", '<JMdict created="2026-06-01" version="1.10">'
    )
).replace(
    "<ant>石菓子・いしがし</ant>", '<xref type="ant" seq="2900002" xk="石菓子" xr="いしがし">石菓子</xref>'
)
PACKED = gzip.compress(XML.encode())
TABERU = 1358280


@pytest.fixture(autouse=True)
def _small_dictionaries_and_a_cache_of_their_own(settings, monkeypatch, tmp_path_factory):
    monkeypatch.setattr(updating, "MIN_ENTRIES", 2)
    settings.CACHE_DIR = tmp_path_factory.getbasetemp() / "dictionary-cache"
    settings.CACHE_DIR.mkdir(exist_ok=True)


@pytest.fixture
def file(tmp_path):
    def write(content=PACKED):
        path = tmp_path / "JMdict_e"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def updated(file):
    call_command("dictionary", "update", file())


def in_use(settings):
    return editions.in_use(settings.DATA_DIR).created


@pytest.mark.parametrize("content", [XML, PACKED], ids=["plain", "gzipped"])
def test_the_command_reports_the_new_date(file, content, capsys):
    call_command("dictionary", "update", file(content), "--json")
    assert json.loads(capsys.readouterr().out) == {"date": "2025-03-04", "entries": 2}


def test_without_a_file_it_downloads(settings):
    with FileServer({"/JMdict_e.gz": PACKED}) as server:
        settings.JMDICT_URL, settings.DOWNLOAD_HOSTS = f"{server.url}/JMdict_e.gz", ["127.0.0.1"]
        call_command("dictionary", "update")
    assert in_use(settings) == date(2025, 3, 4)


@pytest.mark.parametrize("content", [XML, NEXT_GENERATION], ids=["old", "next"])
def test_both_layouts_give_english_senses_tags_and_antonyms(file, content):
    first, second = next(jmdict.read(file(content))).senses
    assert (first.glosses, first.antonyms, second.tags) == (("cloud candy",), ("石菓子",), ("n", "arch"))


def test_a_spelling_that_is_only_for_searching_is_not_shown(file):
    assert [entry.spelling for entry in jmdict.read(file())] == ["雲菓子", "いしがし"]


def test_the_look_up_finds_a_new_rare_word(updated):
    assert look_up(Written("いしがし"), making.lexicon()).sure.id == 2900002


def test_a_process_that_has_the_lexicon_loaded_follows_an_update(updated, file):
    assert making.lexicon().find("雲菓子")
    call_command("dictionary", "update", file(NEXT_GENERATION.replace("雲菓子", "霧菓子")))
    assert making.lexicon().find("霧菓子")


def test_an_entry_that_jmdict_dropped_is_still_known_by_its_number_alone(updated):
    assert (making.lexicon().entry(TABERU).spelling, making.lexicon().anywhere("食べる")) == ("食べる", [])


def test_an_update_survives_clearing_the_cache(updated, settings):
    shutil.rmtree(settings.CACHE_DIR)
    assert Tables(store.prepare(settings.CACHE_DIR, settings.DATA_DIR)).get("forms", "雲菓子")


def test_an_update_is_among_the_files_of_a_backup(updated, settings):
    assert editions.location(settings.DATA_DIR) in contents.lasting_files()


BAD = {
    "cut gzip": (PACKED[:-20], "damaged or cut off"),
    "wrong checksum": (PACKED[:-8] + bytes(8), "damaged or cut off"),
    "cut between entries": (XML.removesuffix("</JMdict>\n"), "damaged or cut off"),
    "no reading": (XML.replace("<r_ele><reb>いしがし</reb></r_ele>", ""), "damaged or cut off"),
    "one number twice": (XML.replace("2900002", "2900001"), "damaged or cut off"),
    "empty": (b"", "is not JMdict"),
    "a web page": ("<html>Log in to this network</html>", "is not JMdict"),
    "names": (XML.replace("JMdict", "JMnedict"), "is not JMdict"),
    "a part": (XML[: XML.rindex("<entry>")] + "</JMdict>", "not all of JMdict"),
    "undated": (XML.replace("2025-03-04", ""), "does not say when"),
    "older": (XML.replace("2025-03-04", "2024-01-01"), "Give a newer file"),
    "future": (XML.replace("2025-03-04", "2999-01-01"), "in the future"),
}


@pytest.mark.parametrize(("content", "reason"), BAD.values(), ids=BAD)
def test_a_bad_file_changes_nothing_and_says_why(updated, file, settings, content, reason):
    before = editions.location(settings.DATA_DIR).read_bytes()
    with pytest.raises(CommandError, match=reason):
        call_command("dictionary", "update", file(content))
    assert editions.location(settings.DATA_DIR).read_bytes() == before


def test_the_page_shows_the_date_of_the_installed_dictionary(client, admin):
    client.force_login(admin)
    assert 'datetime="2021-04-17"' in client.get("/dictionary/").text


def test_an_upload_becomes_a_job_that_updates_the_page(client, admin, settings):
    client.force_login(admin)
    client.post("/dictionary/", {"uploads": SimpleUploadedFile("JMdict_e.gz", PACKED)})
    progress = Progress()
    progress.workdir = settings.IMPORT_DIR
    updating.update(progress, **Job.objects.get().params)
    assert 'datetime="2025-03-04"' in client.get("/dictionary/").text


def test_a_second_download_joins_the_first(client, admin):
    client.force_login(admin)
    assert client.post("/dictionary/download/").url == client.post("/dictionary/download/").url


def test_the_page_tells_of_an_update_that_was_damaged_later(updated, client, admin, settings):
    editions.location(settings.DATA_DIR).write_bytes(PACKED[:-20])
    client.force_login(admin)
    assert "is damaged" in client.get("/dictionary/").text
