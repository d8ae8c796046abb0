import bz2
import hashlib
import json
from datetime import date

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from common.download import Client
from common.errors import Outage, UserError
from common.progress import Progress
from corpora.models import Corpus
from corpora.wikimedia import dumps, service
from jobs.models import Job, Status
from tests.corpora import wiki
from tests.jobs.helpers import finish_jobs

TODAY = date(2026, 3, 10)
CONTACT = "admin@school.example"


@pytest.fixture(scope="module")
def dump(tmp_path_factory):
    paths = wiki.write_dump(tmp_path_factory.mktemp("dump"), sentences=2)
    return {path.name.removeprefix("testwiki-20260101-"): path.read_bytes() for path in paths}


def publish(server, files, stamp, unfinished=(), sums_in_status=True):
    jobs, sums = {}, ""
    for ending, content in files.items():
        name, sha1 = f"jawiki-{stamp}-{ending}", hashlib.sha1(content).hexdigest()
        server.files[f"/jawiki/{stamp}/{name}"] = content
        sums += f"{sha1}  {name}\n"
        job = "articlesmultistreamdump" if "articles" in ending else ending.partition(".")[0] + "table"
        jobs.setdefault(job, {"status": "in-progress" if job in unfinished else "done", "files": {}})
        jobs[job]["files"][name] = {"size": len(content), **({"sha1": sha1} if sums_in_status else {})}
    server.files[f"/jawiki/{stamp}/dumpstatus.json"] = json.dumps({"jobs": jobs, "version": "0.8"}).encode()
    server.files[f"/jawiki/{stamp}/jawiki-{stamp}-sha1sums.txt"] = sums.encode()
    listing = server.files.get("/jawiki/", b'<a href="latest/">latest/</a>')
    server.files["/jawiki/"] = listing + f'<a href="{stamp}/">{stamp}/</a>'.encode()


def publish_successor(server, month, complete=True):
    folder, pages = f"/other/mediawiki_content_current/jawiki/{month}/xml/bzip2", wiki.pages(sentences=2)
    parts = {
        f"jawiki-{month}-p{part[0].id}p{part[-1].id}.xml.bz2": bz2.compress(wiki.xml(part))
        for part in (pages[:70], pages[70:])
    }
    server.files |= {f"{folder}/{name}": content for name, content in parts.items()}
    if complete:
        sums = "".join(f"{hashlib.sha256(content).hexdigest()}  {name}\n" for name, content in parts.items())
        server.files[f"{folder}/SHA256SUMS"] = sums.encode()


def newest(server):
    return dumps.newest(Client(Progress()), server.url, TODAY)


@pytest.mark.parametrize("job", ["articlesmultistreamdump", "categorylinkstable", "linktargettable"])
def test_a_run_that_is_still_being_written_is_passed_over(server, dump, job):
    publish(server, dump, "20260201")
    publish(server, dump, "20260220", sums_in_status=False)
    publish(server, dump, "20260301", unfinished=[job])
    publish_successor(server, "2026-03-01", complete=False)
    run = newest(server)
    assert run.day == date(2026, 2, 20)
    assert [len(run.articles), len(run.tables)] == [1, 4]
    assert all("/20260220/" in file.url and file.checksum for file in run.articles + run.tables)


def test_a_download_takes_categories_and_tries_them_before_any_text(server, dump, db):
    publish(server, dump, "20260301")
    text = server.files.pop("/jawiki/20260301/jawiki-20260301-pages-articles-multistream.xml.bz2")
    with pytest.raises(CommandError, match="Did you mean 物理学"):
        call_command("wikipedia", "dump", "part", "--contact", CONTACT, "--include", "物理")
    assert service.download_tree(Progress(), CONTACT)["categories"] == len(wiki.PARENTS)
    server.files["/jawiki/20260301/jawiki-20260301-pages-articles-multistream.xml.bz2"] = text
    server.files.update({name: b"not asked for again" for name in server.files if name.endswith(".sql.gz")})
    call_command("wikipedia", "dump", "part", "--contact", CONTACT, "--include", "物理学")
    assert Corpus.objects.get().articles == wiki.ARTICLES_A_THEME


def test_numbered_parts_are_taken_instead_of_the_whole_and_not_as_well(server, dump):
    parts = {f"pages-articles-multistream{n}.xml-p{n}p{n}.bz2": b"part" for n in (1, 2)}
    publish(server, dump | parts | {"pages-articles-multistream-index1.txt-p1p1.bz2": b"index"}, "20260301")
    assert [file.name.removeprefix("jawiki-20260301-") for file in newest(server).articles] == list(parts)


def test_the_successor_borrows_the_newest_tables_when_it_is_newer(server, dump):
    publish(server, dump, "20260101")
    publish(server, {name: content for name, content in dump.items() if "sql" in name}, "20260220")
    publish_successor(server, "2026-02-01")
    run = newest(server)
    assert (run.day, len(run.articles)) == (date(2026, 2, 1), 2)
    assert all(file.size for file in run.articles)
    assert all("/20260220/" in file.url for file in run.tables)


def test_a_server_with_no_complete_run_is_named(server):
    with pytest.raises(Outage, match="no complete dump"):
        newest(server)


def test_a_click_leads_to_a_corpus_through_drops_and_429s(server, dump, client, admin):
    publish(server, dump, f"{timezone.now().date():%Y%m%d}")
    server.faults = [("status", 429, {"Retry-After": "7"}), *[("drop", 300), ("drop", 10**6)] * 6]
    client.force_login(admin)
    for _ in range(2):
        client.post("/corpora/wikipedia/", {"source": "dump", "dump-name": "jawiki", "dump-contact": CONTACT})
    [job] = finish_jobs()
    assert job.status == Status.DONE, job.error
    assert Corpus.objects.get().articles == wiki.ARTICLES
    assert all(CONTACT in headers["User-Agent"] and "latest" not in path for path, headers in server.requests)
    assert not job.workdir.exists()


def test_no_job_starts_without_a_contact(server, client, admin):
    client.force_login(admin)
    page = client.post("/corpora/wikipedia/", {"source": "dump", "dump-name": "jawiki", "dump-contact": "me"})
    assert "needs a contact" in page.text
    assert not Job.objects.exists()


def test_the_successor_alone_gives_categories_from_the_wikitext(server, db):
    publish_successor(server, timezone.now().date().replace(day=1))
    result = service.download_dump(Progress(), "jawiki", CONTACT)
    assert (result["articles"], result["categories"]) == (wiki.ARTICLES, len(wiki.PARENTS))


def test_a_retry_keeps_to_its_run_and_too_little_room_downloads_nothing(server, dump, db, monkeypatch):
    publish(server, dump, "20260101")
    progress = Progress()
    with monkeypatch.context() as patch:
        patch.setattr("common.disk.free", lambda: sum(map(len, dump.values())))
        with pytest.raises(Outage, match="disk space"):
            service.download_dump(progress, "jawiki", CONTACT)
    assert not any(path.endswith((".bz2", ".gz")) for path, _ in server.requests)
    publish(server, dump, "20260120")
    service.download_dump(progress, "jawiki", CONTACT)
    assert not any("20260120" in path for path, _ in server.requests)


def test_a_dump_that_cannot_be_imported_is_not_thrown_away(server, dump, db, settings):
    publish(server, dump | {"pages-articles-multistream.xml.bz2": bz2.compress(b"<html>")}, "20260101")
    with pytest.raises(UserError, match="moved to the import folder"):
        service.download_dump(Progress(), "jawiki", CONTACT)
    assert len(list(settings.IMPORT_DIR.iterdir())) == 5


WORDS = st.sampled_from(["jobs", "status", "done", "files", "size", "sha1", "jawiki-20260101-page.sql.gz"])
JSON = st.recursive(
    st.none() | st.integers() | WORDS, lambda inner: st.lists(inner) | st.dictionaries(WORDS, inner)
)


@given(status=JSON, sums=st.binary() | st.just(b"0" * 64 + b"  ../../outside.bz2\n"))
def test_any_status_file_gives_a_clear_error(status, sums):
    class Canned(Client):
        def read(self, url):
            pages = {"": b'<a href="20260101/">', "dumpstatus.json": json.dumps({"jobs": status}).encode()}
            return pages.get(url.rpartition("/")[2], sums)

        def size(self, url):
            return 1

    with pytest.raises(Outage):
        dumps.newest(Canned(Progress()), "", TODAY)
