"""Against a real MediaWiki, served by PHP on loopback."""

import json
import os
import subprocess

import pytest
from django.core.management import call_command

from common.download import Client
from common.errors import Outage, UserError
from common.progress import Progress
from corpora.models import Corpus
from corpora.rules import Rules
from corpora.wikimedia import api, service
from embeddings import service as models
from embeddings.trainer import training
from tests import needs, servers
from tests.corpora import wiki

CONTACT = "admin@school.example"


@pytest.fixture(scope="session")
def mediawiki(tmp_path_factory):
    php, folder, port = needs.program("php"), tmp_path_factory.mktemp("mediawiki"), servers.free_port()
    home = needs.folder("/usr/share/mediawiki")
    config = folder / "LocalSettings.php"
    environment = os.environ | {"MW_CONFIG_FILE": str(config)}

    def maintain(script, *arguments):
        command = [php, home / "maintenance" / script, *map(str, arguments)]
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    maintain(
        *("install.php", "--dbtype=sqlite", f"--dbpath={folder}", f"--confpath={folder}", "--lang=ja"),
        *(f"--server=http://127.0.0.1:{port}", "--scriptpath=", "--pass=kumo-no-ito-7", "testwiki", "Keeper"),
    )
    # Answers this small must be continued, as Wikipedia's are.
    extra = "$wgAPIMaxResultSize = 6000; $wgJobRunRate = 0; $wgPingback = false; $wgCacheDirectory = __DIR__;"
    config.write_text(f"{config.read_text()}\n{extra}\n")
    stamped = b"<timestamp>2026-01-01T00:00:00Z</timestamp><contributor><username>Keeper</username>"
    (folder / "pages.xml").write_bytes(wiki.xml(wiki.pages(sentences=2)).replace(b"<contributor>", stamped))
    maintain("importDump.php", folder / "pages.xml")
    maintain("runJobs.php")
    command = [php, "-d", "opcache.enable_cli=1", "-S", f"127.0.0.1:{port}", "-t", home]
    with servers.running(command, port, env=environment, stderr=subprocess.DEVNULL):
        yield f"http://127.0.0.1:{port}/api.php"


@pytest.fixture
def fetch(mediawiki, settings, db):
    settings.WIKI_API_URL = mediawiki

    def fetched(category, depth=5, max_articles=1000, progress=None):
        service.fetch_category(progress or Progress(), "topic", CONTACT, category, depth, max_articles)
        return Corpus.objects.get(name="topic")

    return fetched


def texts(corpus):
    return {document["title"]: document["text"] for document in corpus.store().documents()}


def test_one_job_goes_from_a_category_of_the_wiki_to_a_model(mediawiki, settings, db, monkeypatch):
    settings.WIKI_API_URL = mediawiki
    monkeypatch.setattr(training, "MIN_TOKENS", 50)
    assert models.from_category(Progress(), "science", "科学", 1, contact=CONTACT)["name"] == "science"
    assert Corpus.objects.get().selections.get().articles == 2 * wiki.ARTICLES_A_THEME


def test_a_tree_gives_the_text_and_the_selections_that_its_dump_gives(fetch, waits):
    fetched, dumped = fetch("主題別分類"), wiki.import_corpus(sentences=2)
    assert texts(fetched) == texts(dumped)
    assert len(fetched.store().from_wikipedia(fetched.choose(Rules()).articles)) == fetched.articles
    assert fetched.store().is_partial and not dumped.store().is_partial
    for category in ("主題別分類", "文化", "歴史", "総記", "古代 史"):
        ours, theirs = (corpus.choose(Rules(include=[category])) for corpus in (fetched, dumped))
        assert (ours.categories, ours.tokens) == (theirs.categories, theirs.tokens)
    assert 0 < max(waits) <= api.SECONDS_A_REQUEST


def test_the_command_takes_a_prefix_underscores_and_a_depth(fetch, capsys):
    call_command(
        "wikipedia", "category", "topic", "カテゴリ:古代_史", "--depth=0", f"--contact={CONTACT}", "--json"
    )
    result = json.loads(capsys.readouterr().out)
    assert (result["articles"], result["categories"]) == (wiki.ARTICLES_A_THEME, 1)


def test_the_limit_keeps_the_nearest_articles(fetch):
    assert {title.partition("の話")[0] for title in texts(fetch("哲学", max_articles=10))} == {"哲学"}


@pytest.mark.parametrize(
    ("category", "message"),
    [
        ("物理楽", "Did you mean 物理学"),
        ("[a|b]", "Check the spelling"),
        ("a[", "no category"),
        ("文化", "Go deeper"),
    ],
)
def test_a_category_that_gives_nothing_is_explained(fetch, category, message):
    with pytest.raises(UserError, match=message):
        fetch(category, depth=0)
    assert not Corpus.objects.exists()


def test_a_lagging_wiki_is_waited_for_and_then_left_for_a_retry(mediawiki, waits):
    with pytest.raises(Outage, match="maxlag"):
        client = Client(Progress())
        client.persist(
            mediawiki,
            lambda: api.Api(client, mediawiki)._ask({"action": "query", "format": "json", "maxlag": -2}),
        )
    assert waits.count(api.MAX_LAG_SECONDS) >= 3


def test_a_retry_does_not_fetch_the_same_articles_again(fetch, monkeypatch):
    real, asked, progress = api.Api.wikitext, [], Progress()

    def failing_once(self, members):
        asked.append(members[0].id)
        if len(asked) == 2:
            raise Outage("The line is down.")
        return real(self, members)

    monkeypatch.setattr(api.Api, "wikitext", failing_once)
    with pytest.raises(Outage):
        fetch("主題別分類", progress=progress)
    assert fetch("主題別分類", progress=progress).articles == wiki.ARTICLES
    assert asked.count(asked[0]) == 1


def test_an_address_that_is_no_api_is_named(server, db):
    server.files["/api.php"] = b"<html>Please log in to the school network</html>"
    with pytest.raises(Outage, match="QUIZGEN_WIKI_API_URL"):
        service.fetch_category(Progress(), "topic", CONTACT, "文化", 1, 10)
