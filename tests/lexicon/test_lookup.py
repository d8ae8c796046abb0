import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexicon import inflection
from lexicon.dictionary import decency
from lexicon.lookup import Written, look_up, word_of


def likely(lexicon, *written):
    return [entry.spelling for entry in look_up(Written(*written), lexicon).likely]


@pytest.mark.parametrize(
    ("written", "word"),
    [
        *(("のみます", "飲む"), ("わたします", "渡す"), ("よやくします", "予約"), ("まちます", "待つ")),
        *(("くださいます", "くださる"), ("来ません", "来る"), ("食べられませんでした", "食べる")),
        *(("よかった", "良い"), ("しずかな", "静か"), ("困った", "困る"), ("頑張って", "頑張る")),
        *(
            ("じゅん備", "準備"),
            ("れん習します", "練習"),
            ("てれび", "テレビ"),
            ("間に 合います", "間に合う"),
        ),
        *(("お年寄り", "年寄り"), ("ご家族", "家族"), ("お金", "お金"), ("おまけ", "おまけ")),
        *(("かえって", "かえって"), ("きって", "切手"), ("わたし", "私"), ("認知症", "認知症")),
    ],
)
def test_a_word_is_found_however_it_is_written(lexicon, written, word):
    assert likely(lexicon, written) == [word]


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("おきます", {"起きる", "置く"}),
        ("降ります", {"降る", "降りる"}),
        ("やさしい", {"やさしい", "優しい"}),
    ],
)
def test_words_that_nothing_tells_apart_are_all_likely(lexicon, written, words):
    assert set(likely(lexicon, written)) == words


@pytest.mark.parametrize(
    ("written", "word"),
    [
        (("止めます", "やめます"), "やめる"),
        (("ひきます", "", "ピアノを～"), "弾く"),
        (("おきます", "", "", "get up, wake up"), "起きる"),
    ],
)
def test_a_reading_a_context_or_a_meaning_tells_them_apart(lexicon, written, word):
    assert likely(lexicon, *written) == [word]


def test_a_noun_that_the_dictionary_lacks_is_not_taken_for_its_verb(lexicon):
    found = look_up(Written("見守り"), lexicon)
    assert not found.likely and found.possible[0].spelling == "見守る"


@pytest.fixture(scope="module")
def verbs(lexicon):
    return [entry for entry in lexicon.entries if entry.level and {"v1", "v5"} & set(entry.tags[:1])]


@given(st.data())
def test_any_form_of_a_listed_verb_leads_back_to_it(lexicon, verbs, data):
    entry = verbs[data.draw(st.sampled_from(range(len(verbs))))]
    polite = inflection.verb(entry, entry.spelling, "stem") + data.draw(st.sampled_from(["ます", "ました"]))
    reading = inflection.verb(entry, entry.reading, "stem") + "ます"
    assert entry in look_up(Written(polite, reading), lexicon).possible


@given(st.text("準備じゅんびおごますした～を 　", max_size=50), st.text("じゅんび", max_size=5))
def test_any_text_can_be_looked_up(lexicon, word, reading):
    found = look_up(Written(word, reading, word), lexicon)
    assert set(found.likely) <= set(found.possible)


@pytest.mark.parametrize("word", ["交通", "光沢", "主婦", "夢中", "派手", "漁師", "胸", "排泄", "性別"])
def test_a_plain_word_with_an_awkward_gloss_may_be_asked_about(lexicon, word):
    assert not decency.is_unfit(look_up(Written(word), lexicon).best)


@pytest.mark.parametrize(
    ("option", "word"),
    [
        *[
            ("疲れた", "疲れる"),
            ("置いて", "置く"),
            ("きれいな", "きれい"),
            ("準備しました", "準備"),
            ("ゆっくりと", "ゆっくり"),
        ],
        *[("高くないです", None), ("合格しませんでした", None), ("来させた", None), ("料理をする部屋", None)],
    ],
)
def test_an_option_is_a_word_only_in_a_plain_form(lexicon, option, word):
    entry = word_of(option, lexicon)
    assert word in entry.forms if word else entry is None
