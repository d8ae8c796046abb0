import io
import json

import pytest
from django.core.management import CommandError, call_command

from common.progress import Progress
from corpora import service
from corpora.models import Corpus, Selection
from tests.corpora import wiki


def run(*arguments):
    call_command(*map(str, arguments), stdout=(output := io.StringIO()))
    return [json.loads(line) for line in output.getvalue().splitlines()]


def test_import_select_export_and_delete(db, tmp_path):
    (imported,) = run("corpus", "import", "w", *wiki.write_dump(tmp_path / "dump", sentences=2), "--json")
    assert (imported["articles"], imported["categories"]) == (wiki.ARTICLES, len(wiki.PARENTS))
    assert imported["dropped"]["redirect"] == 1

    assert run("selection", "create", "all", "--corpus", "w", "--json")[0]["tokens"] == imported["tokens"]
    rules = [
        "--include",
        "科学",
        "--include",
        "歴史",
        "--exclude",
        "遺跡",
        "--skip-maintenance",
        "--sample",
        "50%",
    ]
    (half,) = run("selection", "create", "half", "--corpus", "w", *rules, "--json")
    assert (half["categories"], half["articles"]) == (5, 15)
    assert Selection.objects.named("half").write_tokens(tmp_path / "half.txt") == half["tokens"]

    exported = run("corpus", "export", "w")
    assert [row["id"] for row in exported] == list(range(1, wiki.ARTICLES + 1))
    assert exported[0]["text"].startswith("物理学についての記事である。\n")

    run("corpus", "delete", "w", "--json")
    assert run("selection", "list", "--json") == [[]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("corpus import new missing.xml", "There is no file"),
        ("corpus import testwiki missing.xml", "is taken"),
        ("corpus export other", "The corpora are: testwiki"),
        ("selection create s --corpus testwiki --exclude 生物", "Did you mean 生物学"),
        ("selection create s --corpus testwiki --include 科学 --depth 0", "take no article"),
        ("selection create s --corpus testwiki --sample 101", "percentage"),
    ],
)
def test_a_mistake_is_explained_and_makes_nothing(corpus, arguments, message):
    with pytest.raises(CommandError, match=message):
        run(*arguments.split())
    assert (Corpus.objects.count(), Selection.objects.count()) == (1, 0)


def test_an_exported_article_is_one_line_to_any_reader(db, tmp_path):
    (tmp_path / "a").write_text(json.dumps({"text": "雨\u2028雪"}))
    service.import_corpus(Progress(), "w", [str(tmp_path / "a")])
    assert run("corpus", "export", "w") == [{"id": 1, "title": "", "text": "雨\u2028雪"}]
