import json
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from embeddings import starter
from embeddings.concepts.dictionary import ConceptDictionary
from embeddings.store import Vectors
from lexicon import ruby
from lexicon.dictionary import decency
from lexicon.dictionary.words import LEVELS
from lexicon.script import kanji_in
from lexicon.wordbook import Wordbook
from quizgen.items import kinds
from quizgen.items.item import Item, Option, Stem
from quizgen.maker.distractors.choosing import Distractors
from quizgen.maker.keys.ranking import Key
from quizgen.maker.maker import Maker
from quizgen.maker.order import Order, ReviewFeedback
from quizgen.maker.sentences.slots import citation_slot
from quizgen.maker.words.candidates import are_antonyms, is_same_word
from tests.maker.helpers import asked

NO_BOOK = Wordbook()


@pytest.fixture(scope="module")
def maker(lexicon):
    """Without a wordbook, every question is inferred."""
    return Maker(lexicon, starter.vectors(), starter.vectors(), book=NO_BOOK)


@pytest.fixture(scope="module")
def with_wordbook(lexicon):
    return Maker(lexicon, starter.vectors(), starter.vectors())


def only(maker, text, **order):
    [item] = maker.make(Order(words=asked(maker, text), **order)).items
    return item


@settings(max_examples=12)
@given(
    seed=st.integers(0, 10**6),
    level=st.sampled_from(LEVELS),
    difficulty=st.sampled_from(["easy", "standard", "hard"]),
)
def test_every_batch_keeps_the_rules(maker, word, seed, level, difficulty):
    items = maker.make(Order(5, seed, level, difficulty=difficulty, word_only=True)).items
    assert len({item.target for item in items}) == 5
    assert not any(kinds.clash(a, b) for a in items for b in items if a is not b)
    linked = maker.features.candidates.linked
    for item in items:
        target = word(item.target, item.reading)
        entries = [word(option.lemma, option.reading) for option in item.options]
        key = entries.pop(item.answer)
        assert item.level == level
        assert len({option.text for option in item.options}) == 4
        assert item.key.evidence and not is_same_word(target, key) and not are_antonyms(target, key)
        assert not any(entry in linked(other) for entry in entries for other in (target, key, *entries))
        assert not any(map(decency.is_suggestive, [key, *entries]))
        assert all(option.reading and option.meaning for option in item.options)
        shown = kanji_in(ruby.plain(item.stem.marked_target))
        if shown & kanji_in(item.key.text):
            assert sum(bool(shown & kanji_in(option.text)) for option in item.options) >= 2
        assert Item.from_json(json.loads(json.dumps(item.to_json()))) == item


def test_the_same_seed_gives_the_same_questions(maker):
    first, again, other = (maker.make(Order(6, seed, "N2", word_only=True)).items for seed in (7, 7, 8))
    assert first == again != other


def test_a_part_of_speech_and_the_word_only_form_can_be_asked_for(maker):
    items = maker.make(Order(5, 1, "N2", pos="verb", word_only=True)).items
    assert [(item.pos, item.sentence) for item in items] == [("verb", None)] * 5


def test_harder_questions_have_nearer_distractors(maker):
    def nearness(difficulty):
        items = maker.make(Order(60, 3, "N2", difficulty=difficulty, word_only=True)).items
        return np.mean([o.similarity for item in items for o in item.options if o is not item.key])

    assert nearness("easy") < nearness("standard") < nearness("hard")


def test_words_are_understood_as_teachers_type_them_and_the_rest_have_a_reason(with_wordbook):
    typed = [
        "準備 じゅんび",
        "頑丈な",
        "全て",
        "すべて",
        "準備する",
        "認知症",
        "そして",
        "売春",
        "火曜日",
    ]
    batch = with_wordbook.make(Order(words=asked(with_wordbook, *typed)))
    assert [item.target for item in batch.items] == ["準備", "頑丈", "すべて"]
    assert {word: reason for word, reason, _ in batch.left_out} == {
        "すべて": "repeated",
        "準備する": "repeated",
        "認知症": "uncommon",
        "そして": "part-of-speech",
        "売春": "unfit",
        "火曜日": "no-key",
    }


def test_a_word_that_the_model_lacks_is_left_out(maker):
    tiny = Maker(maker.lexicon, Vectors(["山", "川"], np.eye(2)), starter.vectors(), book=NO_BOOK)
    assert tiny.make(Order(words=asked(maker, "準備"))).left_out == [("準備", "not-in-model", "")]
    assert tiny.make(Order(5)).items == []


def test_a_model_that_mistakes_related_words_for_synonyms_gets_no_wrong_key_through(maker):
    keys = sorted(
        {
            entry.normal_form
            for entry in filter(maker.features.chosen.knows, maker.features.candidates.options)
        }
    )
    matrix = starter.vectors().unit(keys)
    for target, other in (("棒", "裏"), ("梅", "竹"), ("価格", "値段")):
        matrix[keys.index(other)] = matrix[keys.index(target)]
    noisy = Maker(maker.lexicon, Vectors(keys, matrix), starter.vectors(), book=NO_BOOK)
    items = noisy.make(Order(words=asked(maker, "棒", "梅", "価格"))).items
    assert [(item.target, item.key.lemma) for item in items] == [("価格", "値段")]


@pytest.mark.parametrize(("target", "key"), [("ハンドバッグ", "財布"), ("絵の具", "ペンキ")])
def test_a_pair_that_the_labels_reject_is_no_candidate(maker, word, target, key):
    candidates = maker.features.candidates
    linked = candidates.linked(word(target))
    assert word(key) in linked and word(key) not in candidates.keys(word(target), linked)


def test_a_passage_gives_its_own_sentences_as_stems(maker):
    sentences = ["山田さんは会議の資料を準備した。", "彼女はしばしば図書館へ行く。", "この店の価格は高い。"]
    items = maker.make(Order(passage="".join(sentences))).items
    assert {"準備", "価格"} <= {item.target for item in items}
    assert all(item.sentence in sentences for item in items)


@settings(max_examples=40)
@given(st.text("準備する頑丈なたちまち価格はを。、「」（）《》｜\n 　a1…\ufeff", min_size=1, max_size=40))
def test_any_passage_gives_whole_questions(maker, text):
    assert all(len(item.options) == 4 for item in maker.make(Order(passage=text)).items)


def test_what_a_teacher_rejected_does_not_come_back(maker):
    item = only(maker, "価格")
    wrong = next(option.lemma for option in item.options if option is not item.key)
    feedback = ReviewFeedback(
        bad_distractors=frozenset({("価格", wrong)}), bad_sentences=frozenset({("価格", item.stem.text)})
    )
    second = only(maker, "価格", feedback={"synonym": feedback})
    assert wrong not in [option.lemma for option in second.options] and second.stem.text != item.stem.text
    rest = maker.make(
        Order(
            words=asked(maker, "価格"),
            feedback={"synonym": ReviewFeedback(bad_keys=frozenset({("価格", item.key.lemma)}))},
        )
    )
    assert item.key.lemma not in [other.key.lemma for other in rest.items]
    assert (
        only(maker, "価格", feedback={"synonym": ReviewFeedback(keys={"価格": "代金"})}).key.lemma == "代金"
    )


def test_a_word_that_only_a_rejection_holds_back_says_so(maker, word):
    keys = {("価格", key.spelling) for key in maker.features.candidates.linked(word("価格"))}
    feedback = ReviewFeedback(bad_keys=frozenset({*keys, ("火曜日", "火曜")}))
    batch = maker.make(Order(words=asked(maker, "価格", "火曜日"), feedback={"synonym": feedback}))
    assert [reason for _, reason, _ in batch.left_out] == ["held-back", "no-key"]


def test_the_questions_of_a_list_do_not_give_each_other_away(maker):
    batch = maker.make(Order(words=asked(maker, "値段", "価格", "準備", "用意")))
    assert batch.items and not any(kinds.clash(a, b) for a, b in combinations(batch.items, 2))
    assert "gives-away" in {reason for _, reason, _ in batch.left_out}


def test_a_key_belongs_to_the_sense_that_the_teacher_meant(maker):
    [word] = asked(maker, "うまい")
    tasty = next(n for n, sense in enumerate(word.entry.senses) if "delicious" in sense.glosses)
    keys = [
        [item.key.lemma for item in maker.make(Order(words=[word._replace(sense=sense)])).items]
        for sense in (0, tasty)
    ]
    assert keys[0] != keys[1] and only(maker, "うまい").key.lemma in keys[0] + keys[1]


def test_a_level_passes_over_the_words_in_the_bank(maker):
    first = {item.target for item in maker.make(Order(10, 1, "N2", word_only=True)).items}
    second = {
        item.target for item in maker.make(Order(10, 1, "N2", word_only=True, in_bank=frozenset(first))).items
    }
    assert len(second) == 10 and not first & second


def test_wordnet_bars_a_parent_as_a_distractor(maker, word):
    item = only(maker, "価格")
    wrong = next(word(option.lemma) for option in item.options if option is not item.key)
    wordnet = ConceptDictionary(senses=[("a", wrong.normal_form), ("b", "価格")], hierarchy=[("a", "b")])
    second = only(Maker(maker.lexicon, starter.vectors(), starter.vectors(), wordnet, NO_BOOK), "価格")
    assert wrong.spelling not in [option.lemma for option in second.options]


def test_wordnet_offers_siblings_as_distractors(maker, word):
    senses = [("price", "価格"), ("temperature", "温度"), ("measure", "度量")]
    wordnet = ConceptDictionary(senses=senses, hierarchy=[("measure", "price"), ("measure", "temperature")])
    with_wordnet = Maker(maker.lexicon, starter.vectors(), starter.vectors(), wordnet)
    target = word("価格")
    key = Key(word("値段"), None, citation_slot(target, target), 1)
    offered = [Distractors(m.features).ranked(target, key, 2, 100) for m in (maker, with_wordnet)]
    without, with_siblings = ([*entries, word("温度")].index(word("温度")) for entries in offered)
    assert word("温度") in offered[1] and with_siblings < without


def test_a_reversed_pair_reveals_the_answer(maker):
    price, reverse, other = (only(maker, text) for text in ("価格", "値段", "しばしば"))
    assert kinds.clash(price, reverse) and not kinds.clash(price, other)


@pytest.fixture
def by_hand():
    options = tuple(map(Option, ("用意した", "忘れた", "配った", "捨てた")))
    return Item("準備", "sentence", Stem("会議の資料を", "準備した", "。"), options, 0)


def test_a_typed_word_is_inflected_and_checked_for_a_second_answer(maker, by_hand):
    revision = maker.revise(by_hand)
    assert revision.option("読む").marked == "読《よ》んだ"
    assert revision.option("ぬぽぽ").text == "ぬぽぽ"
    assert revision.second_answer_evidence("支度した")
    assert revision.second_answer_evidence("泳いだ") is None


def test_alternatives_fit_the_slot_and_are_new(maker, by_hand):
    found = maker.revise(by_hand).alternatives()
    assert found.distractors and all(option.text.endswith("した") for option in found.distractors)
    assert not {"用意", "準備"} & {option.lemma for option in found.keys + found.distractors}


def test_another_sentence_keeps_the_options_and_their_order(maker):
    item = only(maker, "価格")
    others = maker.revise(item).alternatives().sentences
    assert others and item.stem.text not in [other.stem.text for other in others]
    assert all([o.lemma for o in other.options] == [o.lemma for o in item.options] for other in others)
