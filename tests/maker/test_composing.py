import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexicon.counts import clauses, usage
from lexicon.counts.clauses import Clause, Sightings
from lexicon.dictionary import decency
from quizgen.maker.order import Order, ReviewFeedback
from quizgen.maker.sentences import grammar
from quizgen.maker.sentences.phrasing import Phrasing
from quizgen.maker.sentences.sentence import entry_of
from tests.maker.helpers import asked

N5, N2 = 0, 3
BARE = Sightings(seen=40, alone=40, pointed=0, owned=0, after_person=0, everyday=0)


@pytest.fixture
def phrase(word):
    def text(words, particle, ending="past", grade=N2, sightings=BARE):
        entries = [word(one) if one != "-" else None for one in words.split()]
        clause = Clause(
            *(entry.normal_form if entry else "" for entry in entries), particle, ending, sightings
        )
        return Phrasing(usage.load(), clauses.load()).text(clause, entries, word("約束"), grade)

    return text


@pytest.mark.parametrize(
    ("words", "particle", "ending", "grade", "text"),
    [
        ("- 約束 - 守る", "を", "past", N5, "私は約束を守りました。"),
        ("- 約束 - 守る", "を", "negative", N5, "私は約束を守りませんでした。"),
        ("- 人口 急速 増加", "が", "past", N2, "人口が急速に増加した。"),
        ("- 会議 - 開催", "が", "passive", N2, "会議が開催された。"),
        ("- 町 - 住む", "に", "past", N5, "私は町に住んでいます。"),
        ("- - 詳しい 調べる", "", "past", N5, "私はそれを詳しく調べました。"),
        ("頑丈 建物 - -", "", "state", N2, "それは頑丈な建物だった。"),
        ("親切 医者 - -", "", "state", N5, "あの人は親切な医者です。"),
        ("- 値段 - 高い", "が", "state", N5, "値段が高いです。"),
    ],
)
def test_a_clause_gets_the_subject_and_ending_that_it_needs(phrase, words, particle, ending, grade, text):
    assert phrase(words, particle, ending, grade) == text


def test_a_noun_gets_the_determiner_that_real_text_gives_it(phrase):
    pointed, owned = (BARE._replace(alone=0, **{name: 40}) for name in ("pointed", "owned"))
    assert phrase("- 提案 - 賛成", "に", grade=N5, sightings=pointed) == "私はその提案に賛成しました。"
    assert phrase("- 提案 - 賛成", "に", sightings=owned) == "私は彼の提案に賛成した。"


@pytest.mark.parametrize(
    ("words", "particle"),
    [("- 紙 - 燃える", "を"), ("- 紙 - 燃やす", "が"), ("- 水 - 浸す", "に"), ("- 欠点 - 有る", "が")],
)
def test_no_sentence_with_the_wrong_voice_a_missing_object_or_nothing_to_say(phrase, words, particle):
    assert phrase(words, particle) is None


@settings(max_examples=60)
@given(st.data())
def test_a_composed_sentence_holds_the_target_once_among_decent_words(maker, data):
    listed = [entry for entry in maker.features.chosen.options if entry.level]
    target = listed[data.draw(st.integers(0, len(listed) - 1))]
    for key in maker.features.candidates.keys(target)[:1]:
        for found in maker.features.composer.compose(target, key):
            assert [word.normalized_form() for word in found.words].count(target.normal_form) == 1
            others = list(filter(None, (entry_of(word, maker.lexicon) for word in found.other_words)))
            assert not any(map(decency.is_delicate, others))
            assert found.text.endswith("。") and found.origin == "composed" and not found.translation


def test_the_clause_that_both_words_share_comes_first(maker, word):
    [first, *_] = maker.features.composer.compose(word("拒絶"), word("拒否"))
    assert first.support["target in its core"] and first.support["option in its core"]


def test_a_key_must_have_the_voice_that_the_sentence_needs(maker, word):
    written = maker.features.composer.compose(word("拡大"), word("広がる"))
    found = next(one for one in written if one.voice == "vi")
    assert grammar.can_fill(word("広がる"), found, maker.features)
    assert not grammar.can_fill(word("広げる"), found, maker.features)


@pytest.fixture(scope="module", params=["N2", "N4"])
def composed(request, maker):
    items = maker.make(Order(10, 1, request.param)).items
    return next(item for item in items if item.sentence and not item.stem.translation)


def test_a_composed_question_names_its_source_and_can_be_revised(maker, composed):
    assert composed.stem.source == "quizgen"
    found = maker.revise(composed).alternatives()
    assert found.distractors and found.sentences
    assert composed.stem.text not in [other.stem.text for other in found.sentences]


def test_a_rejected_composed_sentence_does_not_come_back(maker, composed):
    words = asked(maker, f"{composed.target} {composed.reading}")
    [same] = maker.make(Order(words=words, seed=1)).items
    assert same == composed
    lessons = ReviewFeedback(bad_sentences=frozenset({(composed.target, composed.stem.text)}))
    rest = maker.make(Order(words=words, feedback=lessons)).items
    assert composed.stem.text not in [item.stem.text for item in rest]
