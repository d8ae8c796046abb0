import json
import random

import pytest
from django.core.management import CommandError, call_command

from common.progress import Progress
from embeddings.concepts import experiment
from embeddings.concepts.dictionary import ConceptDictionary
from embeddings.models import Report
from tests.embeddings.conftest import small_vectors

FAMILIES = [[f"{family:04}{member:04}-n" for member in range(4)] for family in range(12)]


def test_children_beat_the_control_on_a_tagged_corpus(db, tmp_path, capsys, admin_client, monkeypatch):
    monkeypatch.setattr(experiment, "TOKENS_TO_READ", 200_000)
    chance = random.Random(1)
    tags = [tag for _ in range(200) for tag in chance.choices(chance.choice(FAMILIES), k=30)]
    term = (
        '<term><externalRef reference="jpn-11-犬-n"><externalRef reference="jpn-11-{}"/></externalRef></term>'
    )
    (tmp_path / "text.xml").write_text(f"<KAF><terms>{''.join(map(term.format, tags))}</terms></KAF>")
    links = "".join(f"{parent},{child}\n" for parent, *children in FAMILIES for child in children)
    (tmp_path / "links.csv").write_text(links)

    call_command("concepts", "experiment", str(tmp_path / "text.xml"), str(tmp_path / "links.csv"), "--json")
    figures = json.loads(capsys.readouterr().out)
    control = figures["methods"].pop("random_children")
    assert figures["parents"] == len(FAMILIES)
    assert len(figures["methods"]) == 4
    assert min(figures["methods"].values()) > control + 0.1
    assert figures["median_rank"]["sum"] == 1 < figures["median_rank"]["random_children"]
    assert "Control: random children" in admin_client.get(Report.objects.get().get_absolute_url()).text


def test_on_a_word_model_a_word_shared_with_the_parent_does_not_predict_it():
    vectors = small_vectors()
    concepts = ConceptDictionary([("p", "犬"), ("c", "犬"), ("c", "値段"), ("x", "猫")], [("p", "c")])
    figures = experiment.on_word_model(concepts, vectors, 1, Progress())
    assert figures["methods"]["sum"] == pytest.approx(vectors.similarity("犬", "値段"), abs=1e-5)


def test_what_is_missing_is_named(model, tmp_path):
    with pytest.raises(CommandError, match="No concept dictionary is installed"):
        call_command("concepts", "experiment", "--model", model.name)
    with pytest.raises(CommandError, match="either a word model or a sense-tagged corpus"):
        call_command("concepts", "experiment")
