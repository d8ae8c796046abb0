import json

import numpy as np
import pytest
from django.core.management import CommandError, call_command
from scipy.stats import binomtest

from embeddings.lab import comparison, scoring
from embeddings.lab.comparison import Entrant
from embeddings.lab.scoring import Answers
from embeddings.store import Vectors
from tests.embeddings.conftest import add_model


def test_evaluate_gives_the_figures_worked_out_by_hand(db, tmp_path, capsys):
    cosines = {"犬": 1, "猫": 0.8, "鳥": 0.6, "山": 0.2, "川": 0, "空": -0.4}
    add_model("plane", Vectors(list(cosines), np.array([[c, (1 - c * c) ** 0.5] for c in cosines.values()])))
    rows = ["target,correct,wrong1,wrong2,wrong3", "犬,猫,川,鳥,山", "犬,山,空,鳥,川", "犬,猫,鳥,山,冷蔵庫"]
    (tmp_path / "q.csv").write_text("\n".join(rows))
    (tmp_path / "p.csv").write_text("犬,猫,9\n犬,鳥,2\n犬,山,5\n犬,冷蔵庫,1\n")
    call_command("evaluate", "plane", f"--questions={tmp_path}/q.csv", f"--pairs={tmp_path}/p.csv", "--json")
    (figures,) = json.loads(capsys.readouterr().out)
    expected = {"questions": 3, "scored": 2, "unscored": 1, "accuracy": 0.5, "vocabulary": 6, "margin": -0.1}
    expected |= {"key_mean": 0.5, "key_max": 0.8, "key_min": 0.2, "nearest_mean": 0.6, "nearest_sd": 0}
    expected |= {"middle_mean": 0.1, "middle_sd": 0.1, "farthest_mean": -0.2, "farthest_sd": 0.2}
    expected |= {"pairs": 4, "pairs_scored": 3, "spearman": 0.5}
    assert {key: figures[key] for key in expected} == pytest.approx(expected, abs=1e-6)


def test_a_model_that_scores_nothing_has_no_accuracy(db, capsys):
    add_model("latin", Vectors(["x", "y"], np.eye(2)))
    call_command("evaluate", "latin", "latin")
    assert "—" in capsys.readouterr().out
    call_command("evaluate", "latin", "--json")
    (figures,) = json.loads(capsys.readouterr().out)
    assert (figures["scored"], figures["accuracy"], figures["spearman"]) == (0, None, None)
    with pytest.raises(CommandError, match="The models are: latin"):
        call_command("evaluate", "lattin")


@pytest.mark.parametrize(("right", "total"), [(0, 5), (40, 50), (300, 300)])
def test_the_interval_agrees_with_scipy(right, total):
    expected = binomtest(right, total).proportion_ci(method="wilson")
    assert scoring.wilson(right, total) == pytest.approx(tuple(expected), abs=1e-4)


def entrant(name, marks):
    """r for right, w for wrong, t for a tie and - for unscored."""
    rows = {"r": [0.9, 0.5, 0, 0], "w": [0.1, 0.5, 0, 0], "t": [0.5, 0.5, 0, 0], "-": [np.nan] * 4}
    return Entrant({"model": name}, Answers(np.array([rows[mark] for mark in marks])))


def test_a_small_lead_is_noise_and_a_narrow_model_does_not_win_on_accuracy():
    models = [
        entrant("narrow", "r" * 5 + "-" * 45),
        entrant("a", "r" * 40 + "t" * 10),
        entrant("b", "r" * 38 + "w" * 12),
    ]
    figures = comparison.compare(models)
    assert (figures["best"], figures["level_with_best"]) == ("a", ["b"])
    assert figures["common_items"] == 50
    assert [row["common"] and row["common"]["accuracy"] for row in figures["models"]] == [None, 0.8, 0.76]
    assert comparison.duel(models[0], models[1])["verdict"] == "worse"


def test_common_items_are_those_that_every_model_scores():
    figures = comparison.compare([entrant("a", "rrw-"), entrant("b", "-wrr")])
    assert figures["common_items"] == 2
    assert [row["common"]["accuracy"] for row in figures["models"]] == [0.5, 0.5]
