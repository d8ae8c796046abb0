import json

from django.conf import settings as django_settings
from django.core.management import call_command

from common import disk
from embeddings import bundling, starter
from embeddings.models import BUNDLED_FOLDER, VectorModel
from embeddings.store import Vectors
from lexicon.dictionary import store
from lexicon.dictionary.words import LEVELS
from tests.corpora import wiki


def test_the_starter_is_small_is_the_default_and_knows_the_jlpt_words(db):
    assert starter.install() == starter.install() == VectorModel.objects.default()
    assert disk.size(BUNDLED_FOLDER) <= bundling.MAX_BYTES
    vectors, lexicon = starter.install().vectors(), store.load(django_settings.CACHE_DIR)
    keys = set().union(*map(lexicon.level_normal_forms, LEVELS))
    assert sum(key in vectors.raw for key in keys) > 0.98 * len(keys)
    assert vectors.raw.recipe["steps"] == ["centre"]


def test_the_starter_keeps_its_score_on_the_bundled_questions(db, capsys):
    starter.install()
    call_command("evaluate", "starter", "--json")
    assert json.loads(capsys.readouterr().out)[0]["right_of_all"] > 0.93


def test_one_command_builds_a_starter_from_its_sources(db, tmp_path):
    (tmp_path / "book.txt").write_text("朝の光が窓から差し込んで、猫は静かに目を覚ました。\n" * 20)
    (tmp_path / "words.csv").write_text("concept,word\n1,動物\n2,猫\n")
    (tmp_path / "links.csv").write_text("parent,child\n1,2\n")
    arguments = ["--wiki", *wiki.write_dump(tmp_path / "dump", sentences=8), "--books", tmp_path / "book.txt"]
    arguments += ["--wordnet", tmp_path / "words.csv", tmp_path / "links.csv", "--output", tmp_path / "built"]
    call_command("build_starter", *map(str, arguments))
    built = Vectors.open(tmp_path / "built")
    assert built.is_packed
    assert built.recipe["selections"] == ["samplewiki-all", "samplewiki-all", "aozora-all"]
    assert built.raw.count("猫") == 20
    assert built.is_estimated("子猫") and "子猫" not in built.raw
