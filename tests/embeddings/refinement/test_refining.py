import numpy as np
import pytest
from django.core.management import CommandError, call_command

from common.progress import Progress
from embeddings.models import VectorModel
from embeddings.refinement import refining
from embeddings.refinement.thesaurus import Thesaurus
from embeddings.store import Vectors
from tests.embeddings.conftest import add_model, small_concepts, small_vectors

THESAURUS = Thesaurus(
    {
        "犬": {"gloss:dog": 1},
        "走る": {"gloss:dog": 1},
        "わんこ": {"gloss:dog": 1},
        "孤語": {"gloss:alone": 1},
    },
    common={"わんこ", "孤語"},
    expressive=set(),
)


def apply(vectors, *steps, concepts=None):
    return refining.apply(vectors, steps, lambda: THESAURUS, concepts, Progress())


def test_centring_takes_away_what_all_words_share():
    plain = small_vectors()
    shifted = Vectors(plain.words, plain.matrix + 5)
    centred = apply(shifted, "centre")
    assert shifted.similarity("犬", "値段") > 0.9
    assert abs(centred.similarity("犬", "値段")) < 0.5 < centred.similarity("犬", "猫")
    assert centred.raw is shifted


def test_retrofitting_draws_synonyms_together_and_adds_no_word():
    raw = small_vectors()
    refined = apply(raw, "retrofit")
    assert refined.similarity("犬", "走る") > raw.similarity("犬", "走る") + 0.3
    assert refined.words == raw.words
    assert np.array_equal(raw.matrix, small_vectors().matrix)


def test_a_missing_word_is_estimated_only_where_it_has_a_known_synonym():
    refined = apply(small_vectors(), "synonyms")
    assert refined.is_estimated("わんこ")
    assert refined.neighbours("わんこ", 1)[0][0] in ("犬", "走る")
    assert "孤語" not in refined


def test_a_missing_parent_is_the_sum_of_its_children():
    raw = small_vectors()
    filled = apply(raw, "children", concepts=small_concepts())
    assert set(filled.words) - set(raw.words) == {"果物", "動物", "物"}
    assert (filled.is_estimated("動物"), filled.is_estimated("犬"), filled.recipe["estimated"]) == (
        True,
        False,
        3,
    )
    assert filled.nearest(raw.unit(["犬", "猫"]).sum(axis=0), 1) == [("動物", pytest.approx(1, abs=1e-5))]


def test_any_model_is_refined_into_a_new_one_with_the_real_dictionaries(db):
    noisy = add_model("noisy", small_vectors(noise=30)).vectors()
    call_command("vectors", "refine", "better", "--from", "noisy")
    call_command("vectors", "refine", "again", "--from", "better", "--steps", "centre")
    better, again = (VectorModel.objects.named(name).vectors() for name in ("better", "again"))
    assert better.similarity("値段", "価格") > noisy.similarity("値段", "価格") + 0.3
    assert (better.recipe["steps"], again.recipe["steps"]) == (["centre", "retrofit"], ["centre"])
    assert np.array_equal(again.raw.matrix, noisy.matrix)
    with pytest.raises(CommandError, match="No concept dictionary"):
        call_command("vectors", "refine", "filled", "--from", "noisy", "--steps", "children")


def inherited(*steps, concepts=None):
    base = apply(small_vectors(), "synonyms")
    thesaurus = Thesaurus(THESAURUS.features | {"番犬": {"gloss:dog": 1}}, {"番犬"}, set())
    return base, refining.apply(base.raw, steps, lambda: thesaurus, concepts, Progress(), base)


def test_an_heir_keeps_its_base_s_words_when_synonyms_are_added():
    base, heir = inherited("centre", "retrofit", "synonyms")
    assert set(heir.words) == {*base.words, "番犬"} and heir.similarity("番犬", "わんこ") > 0.8


def test_a_concept_dictionary_moves_the_words_that_an_heir_has_from_its_base():
    plain, moved = (inherited("retrofit", concepts=given)[1] for given in (None, small_concepts()))
    assert moved.similarity("林檎", "蜜柑") > plain.similarity("林檎", "蜜柑")
    assert moved.similarity("犬", "猫") < plain.similarity("犬", "猫") - 0.1  # opposites there
