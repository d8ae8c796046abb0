import shutil

import pytest

from recipes import manifests


@pytest.mark.parametrize("name", manifests.RECIPES)
def test_no_shipped_file_is_stale(name):
    assert manifests.changed(name) == [], manifests.RECIPES[name]["command"]


def test_every_shipped_file_has_a_recipe():
    patterns = (
        "lexicon/data/**/*.*",
        "embeddings/data/**/*.*",
        "quizgen/maker/**/*.json",
        "quizgen/maker/**/*.tsv",
    )
    shipped = {path for pattern in patterns for path in manifests.ROOT.glob(pattern) if path.suffix != ".md"}
    sides = ("outputs", "written")
    assert shipped == {
        path for name in manifests.RECIPES for side in sides for path in manifests.files(name, side)
    }


def test_a_changed_input_is_noticed(tmp_path):
    for name in manifests.hashes("usage"):
        (tmp_path / name).parent.mkdir(parents=True)
        shutil.copy(manifests.ROOT / name, tmp_path / name)
    assert manifests.changed("usage", tmp_path) == []
    (tmp_path / "recipes/counts/usage.py").write_text("")
    assert manifests.changed("usage", tmp_path) == ["recipes/counts/usage.py"]
