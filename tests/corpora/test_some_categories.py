import json

import pytest
from django.core.management import CommandError, call_command

from corpora.models import Corpus
from corpora.rules import Rules, choose
from tests.corpora import wiki
from tests.jobs.helpers import finish_jobs


@pytest.fixture(scope="module")
def dump(tmp_path_factory):
    return wiki.write_dump(tmp_path_factory.mktemp("dump"), sentences=4)


@pytest.mark.parametrize("left_out", ["nothing", "page.sql", ".sql"])
@pytest.mark.parametrize(
    "rules",
    [Rules(["文化", "Category:古代_史"], ["宗教"]), Rules(["総記"], depth=1), Rules(exclude=["科学"])],
)
def test_an_import_of_some_categories_holds_what_a_selection_would(build, store, dump, left_out, rules):
    part = build({path.name: path.read_bytes() for path in dump if left_out not in path.name}, rules)
    chosen = choose(store, rules).articles
    assert list(part.documents()) == list(store.documents(chosen))
    assert part.word_counts(choose(part, rules).articles) == store.word_counts(chosen)
    assert part.about["dropped"]["other_category"] == wiki.ARTICLES - len(chosen)


def test_lines_with_no_ids_are_chosen_by_their_own_categories(build):
    rows = [{"text": f"{word}が好きだ。", "categories": [word]} for word in ("犬", "猫", "犬")]
    part = build({"pets.jsonl": "\n".join(map(json.dumps, rows))}, Rules(["猫"]))
    assert [document["text"] for document in part.documents()] == ["猫が好きだ。"]


def test_the_command_takes_categories_and_names_a_mistaken_one(db, dump):
    with pytest.raises(CommandError, match="Did you mean 物理学"):
        call_command("corpus", "import", "part", *dump, "--include", "物理")
    with pytest.raises(CommandError, match="take no article"):
        call_command("corpus", "import", "part", *dump, "--include", "科学", "--depth", "0")
    call_command("corpus", "import", "part", *dump, "--include", "文化", "--exclude", "宗教")
    assert Corpus.objects.get().articles == wiki.ARTICLES_A_THEME


def test_a_depth_with_no_category_is_refused(db, dump):
    with pytest.raises(CommandError, match="needs a category"):
        call_command("corpus", "import", "part", *dump, "--depth", "1")


def test_what_was_typed_comes_back_with_the_tree(client, admin, settings):
    client.force_login(admin)
    files = [path.name for path in wiki.write_dump(settings.IMPORT_DIR, sentences=2)]
    typed = {"name": "mine", "include": "文化", "exclude": "宗教", "depth": "0"}
    client.post("/corpora/import/", typed | {"tree": 1, "server_files": files})
    page = client.get(finish_jobs()[0].result["url"]).context
    assert {field.name: field.value() for field in (page["form"]["name"], *page["only"])} == typed
