from embeddings.concepts import dictionary, topics
from embeddings.concepts.dictionary import ConceptDictionary
from tests.embeddings.conftest import small_concepts, small_vectors


def test_a_words_relatives(concepts):
    assert concepts.synonyms("準備") == {"用意"}
    assert concepts.parents("林檎") == {"果物"}
    assert concepts.children("動物") == {"犬", "猫"}
    assert concepts.siblings("林檎") == {"蜜柑", "葡萄"}
    assert concepts.antonyms("猫") == {"犬"}
    assert concepts.siblings("未知語") == set()


def test_a_sibling_that_is_a_parent_in_another_sense_is_no_sibling():
    senses = [("fruit", "果物"), ("apple", "林檎"), ("berry", "果物"), ("orange", "蜜柑")]
    links = [("fruit", child) for child in ("apple", "berry", "orange")]
    assert ConceptDictionary(senses, links).siblings("林檎") == {"蜜柑"}


def test_nothing_is_installed_at_first_and_an_import_replaces_the_last(tmp_path):
    assert dictionary.installed(tmp_path) is None
    small_concepts().save(dictionary.location(tmp_path))
    assert dictionary.installed(tmp_path) is dictionary.installed(tmp_path)
    ConceptDictionary([("a", "犬")], [("b", "a")]).save(dictionary.location(tmp_path))
    assert len(dictionary.installed(tmp_path)) == 2


def test_topics_are_browsed_from_the_top_and_found_in_any_spelling(concepts):
    assert [topic.label for topic in topics.browse(concepts)] == ["物", "準備・用意"]
    assert [(topic.id, topic.size) for topic in topics.browse(concepts, "thing")][:2] == [
        ("food", 5),
        ("animal", 3),
    ]
    assert [topic.id for topic in topics.search(concepts, "たべもの")] == ["food"]


def test_a_topic_that_the_model_has_no_word_for_gets_its_vector_from_below(concepts):
    vectors = small_vectors()
    nearest = vectors.nearest(topics.concept_vector(concepts, "food", vectors), 3)
    assert {word for word, _ in nearest} == {"林檎", "蜜柑", "葡萄"}
    assert topics.concept_vector(concepts, "no such id", vectors) is None


def test_a_cycle_with_no_top_can_be_browsed():
    ring = ConceptDictionary([("a", "犬"), ("b", "猫")], [("a", "b"), ("b", "c"), ("c", "a")])
    assert {topic.id for topic in topics.browse(ring)} == {"a", "b"}
    assert small_vectors().nearest(topics.concept_vector(ring, "a", small_vectors()), 1)[0][0] in "犬猫"
