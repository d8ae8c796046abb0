"""Questions from a wordbook of a few entries, written for these tests."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from embeddings import starter
from embeddings.store import Vectors
from lexicon import ruby, wordbook
from lexicon.dictionary.words import LEVELS
from lexicon.script import kanji_in
from quizgen.items import kinds
from quizgen.items.interface import Review
from quizgen.items.learning import learn
from quizgen.maker.maker import Maker
from quizgen.maker.order import Order, ReviewFeedback
from tests.maker.helpers import asked

ENTRIES = """
{目標}.1 目標 もくひょう N3
meaning: goal
sentence: 新しい年の【目標】を紙に書いた。
english: I wrote my goal for the new year on paper.
same: ゴール / 狙い
other: 予定 / 感想 / 日記 / テーマ / 願い / ルール

{うまい}.1 うまい うまい N3
meaning: skillful
sentence: 弟は家族の中でいちばん運転が【うまい】。
english: My brother is the best driver in the family.
same: 上手だ
anywhere: 上手だ
other: 下手だ / 好きだ / 乱暴だ / 丁寧だ / 苦手だ / 慎重だ
cloze: 毎日練習しているので、歌もピアノも【うまい】。

{うまい}.2 うまい うまい N3
meaning: delicious
sentence: 駅前の店のラーメンは、とても【うまい】。
english: The ramen by the station is very good.
same: おいしい
anywhere: おいしい
other: めずらしい / しつこい / しょっぱい / あつい / ぬるい / やすい
cloze: この店の魚の料理は、新鮮で味が【うまい】。

{台所}.1 台所 だいどころ N5
meaning: kitchen
sentence: 母は一日中【台所】にいます。
english: My mother is in the kitchen all day.
same: 料理をする部屋
other: 寝る部屋 / 勉強をする部屋 / 食事をする部屋 / 洗濯をする部屋 / 仕事をする部屋 / テレビを見る部屋

{人気}.1 人気 ひとけ N1
meaning: sign of life
sentence: 夜の公園には、まったく【人気】がなかった。
english: The park was deserted at night.
same: 誰かの気配
other: 街灯の光 / 危険な様子 / 虫の鳴く声 / 人の評判 / 風の動き / 休む場所

{検討}.1 検討 けんとう N2
meaning: to consider
sentence: 来年の予算は、会議で【検討します】。
english: We will consider next year's budget at the meeting.
same: よく考えます / 話し合います
anywhere: よく考えます
other: すぐ決めます / 広く知らせます / 少し減らします / 全部使います / 先に配ります / よく説明します

{はしご}.1 はしご はしご N2
meaning: ladder
sentence: 屋根に【はしご】をかけて登った。
english: I put a ladder to the roof and climbed up.
"""


@pytest.fixture(scope="module")
def book(word):
    ids = {text: word(text).id for text in ("目標", "うまい", "台所", "検討", "はしご")}
    return wordbook.Wordbook.of(wordbook.parse(ENTRIES.format(**ids, 人気=word("人気", "ひとけ").id)))


@pytest.fixture(scope="module")
def small(maker, book):
    return Maker(maker.lexicon, starter.vectors(), starter.vectors(), book=book)


def only(maker, text, **order):
    [item] = maker.make(Order(words=asked(maker, text), **order)).items
    return item


def wrong(item):
    return {option.lemma for option in item.options} - {item.key.lemma}


def test_a_question_has_the_entry_s_sentence_sense_and_credit(small):
    item = only(small, "目標")
    assert (item.origin, item.sense, item.level, item.meaning) == ("wordbook", 1, "N3", "goal")
    assert item.sentence == "新しい年の目標を紙に書いた。" and "model-written" in item.stem.source


def test_the_model_chooses_the_key_and_the_distractors(small, book):
    def made_by_model(near):
        words = ["目標", "ゴール", "狙い", "予定", "感想", "日記", "テーマ", "願い", "ルール"]
        matrix = np.eye(len(words))
        matrix[:, 0] = [word in ("目標", *near) for word in words]
        other = Maker(small.lexicon, Vectors(words, matrix), starter.vectors(), book=book)
        item = only(other, "目標", difficulty="hard")
        return {item.key.lemma}, wrong(item)

    assert made_by_model({"ゴール", "テーマ", "ルール", "予定"}) == ({"ゴール"}, {"テーマ", "ルール", "予定"})
    assert made_by_model({"狙い", "願い", "感想", "テーマ"}) == ({"狙い"}, {"願い", "感想", "テーマ"})


def test_a_hard_question_has_nearer_distractors_than_an_easy_one(small):
    easy, hard = (only(small, "うまい", difficulty=difficulty) for difficulty in ("easy", "hard"))
    assert wrong(easy) != wrong(hard)
    assert sum(o.similarity for o in easy.options) < sum(o.similarity for o in hard.options)


def test_beginners_get_whole_sentences_in_their_own_script(small):
    item = only(small, "台所")
    assert item.sentence == "母は　一日中　だいどころに　います。"
    assert item.key.text == "母は　一日中　りょうりを　する　へやに　います。"


def test_the_word_is_read_as_its_entry_says(small):
    assert only(small, "人気 ひとけ").stem.marked_target == "人気《ひとけ》"


def test_a_key_that_alone_shares_a_kanji_with_the_word_is_never_shown_so(small):
    assert all("人の評判" in wrong(only(small, "人気 ひとけ", seed=seed)) for seed in range(10))


def test_a_context_picks_the_sense(small):
    [word] = asked(small, "うまい")
    tasty = next(n for n, sense in enumerate(word.entry.senses) if "delicious" in sense.glosses)
    [item] = small.make(Order(words=[word._replace(sense=tasty)])).items
    assert (item.sense, item.meaning) == (2, "delicious") and item.key.meaning.startswith("delicious")


def test_a_level_asks_only_what_has_a_key(small):
    assert {item.target for item in small.make(Order()).items} == {"目標", "うまい", "台所", "人気", "検討"}


def test_a_passage_takes_the_key_of_the_sense_in_its_sentence(small):
    keys = [
        {item.key.lemma for item in small.make(Order(passage=text)).items if item.target == "うまい"}
        for text in ("この店のカレーは味がうまい。", "姉は歌がうまい。")
    ]
    assert "上手" not in keys[0] and "おいしい" not in keys[1] and any(keys)


def test_a_passage_gets_only_a_key_that_holds_anywhere_and_all_options_in_its_own_form(small):
    [item] = [one for one in small.make(Order(passage="町は対策を検討した。")).items if one.target == "検討"]
    assert (item.sentence, item.key.text, item.origin) == ("町は対策を検討した。", "よく考えた", "inferred")
    assert all(option.text.endswith("た") for option in item.options) and not item.stem.source


def test_review_offers_the_entry_s_other_options(small):
    item = only(small, "目標")
    found = small.revise(item).alternatives()
    offered = {option.lemma for option in (*item.options, *found.keys, *found.distractors)}
    assert offered == {"ゴール", "狙い", "予定", "感想", "日記", "テーマ", "願い", "ルール"}
    assert not {option.text for option in item.options} & {o.text for o in found.keys + found.distractors}


def test_the_entry_says_which_options_are_second_answers(small):
    revision = small.revise(only(small, "目標"))
    assert revision.second_answer_evidence("狙い") and revision.second_answer_evidence("願い") is None


def test_rejected_options_and_sentences_are_passed_over(small):
    item = only(small, "うまい")
    barred = ReviewFeedback(bad_distractors=frozenset(("うまい", word) for word in wrong(item)))
    assert not wrong(only(small, "うまい", feedback={"synonym": barred})) & wrong(item)
    poor = ReviewFeedback(bad_sentences=frozenset({("うまい", item.sentence)}))
    assert only(small, "うまい", feedback={"synonym": poor}).sense == 2


def test_a_teacher_s_own_key_outranks_the_entry_s(small):
    made = only(small, "目標")
    options = [replace(o, marked="目当て", lemma="目当て") if o is made.key else o for o in made.options]
    feedback = learn([Review(made, replace(made, options=tuple(options)), True, "")])
    assert only(small, "目標", feedback={"synonym": feedback}).key.lemma == "目当て"


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.sampled_from(LEVELS), st.sampled_from(["easy", "standard", "hard"]))
def test_every_batch_of_the_real_wordbook_keeps_the_rules(maker, seed, level, difficulty):
    items = maker.make(Order(10, seed, level, difficulty=difficulty)).items
    assert len(items) == 10 and len(kinds.apart(items)) == 1
    for item in items:
        assert (item.origin, item.level) == ("wordbook", level) and item.sentence
        assert (item.form == "paraphrase") == (level in ("N4", "N5"))
        assert len({option.text for option in item.options}) == 4
        shown = kanji_in(ruby.plain(item.stem.marked_target))
        if item.form != "paraphrase" and shown & kanji_in(item.key.text):
            assert sum(bool(shown & kanji_in(option.text)) for option in item.options) >= 2


@pytest.mark.parametrize("spelling", ["伸びる", "延びる"])
def test_a_list_gets_the_sense_that_is_spelt_as_it_was_typed(maker, spelling):
    assert [item.target for item in maker.make(Order(words=asked(maker, spelling))).items] == [spelling]


def test_a_rejected_key_does_not_come_back_in_another_spelling(maker):
    feedback = ReviewFeedback(bad_keys=frozenset({("金づち", "ハンマー")}))
    items = maker.make(Order(words=asked(maker, "金づち"), feedback={"synonym": feedback})).items
    assert "ハンマー" == only(maker, "金づち").key.lemma not in [item.key.lemma for item in items]


LONG = (
    "住民からの苦情が相次いだことを受けて、町は新しい対策を検討し、友達に意見を聞いて景色を守ることにした。"
)


def test_a_question_from_a_passage_is_no_easier_than_its_sentence(maker):
    items = maker.make(Order(passage=LONG)).items
    assert items and {item.level for item in items} <= {"N2", "N1"}
    assert "景色" not in {item.target for item in items}


def test_a_verb_before_a_comma_has_options_in_that_form(small):
    [item] = [item for item in small.make(Order(passage=LONG)).items if item.target == "検討"]
    assert (ruby.plain(item.stem.marked_target), item.key.text) == ("検討し", "よく考え")


def test_a_word_of_many_senses_is_not_asked_in_a_passage(maker):
    made = maker.make(Order(passage="指先を少し動かせば、すぐに言葉が届く。"))
    assert ("動かす", "many-senses", "") in made.left_out


def test_the_list_s_meaning_picks_the_sense(small):
    [word] = asked(small, "うまい")
    assert small.make(Order(words=[word._replace(meaning="Delicious, tasty")])).items[0].sense == 2


def test_a_word_whose_sentence_was_rejected_is_held_back_and_not_guessed_at(small):
    poor = ReviewFeedback(bad_sentences=frozenset({("目標", only(small, "目標").sentence)}))
    assert small.make(Order(words=asked(small, "目標"), feedback={"synonym": poor})).left_out == [
        ("目標", "held-back", "")
    ]


def test_a_passage_s_word_that_a_list_could_ask_is_not_said_to_have_no_synonym(small):
    assert ("目標", "no-sentence", "") in small.make(Order(passage="目標さえあればいい。")).left_out
