import pytest

from lexicon.sudachi import analyse
from quizgen.maker.sentences import grammar, plainness, sentence
from quizgen.maker.sentences.slots import citation_slot, inflect
from quizgen.maker.words.candidates import is_same_word


@pytest.mark.parametrize(
    ("text", "target", "underlined", "other", "inflected"),
    [
        ("弟は旅行を諦めた。", "諦める", "諦めた", "休む", "休んだ"),
        ("まだ店を調べていません。", "調べる", "調べて", "調査", "調査して"),
        ("昼食を準備しませんでした。", "準備", "準備しませんでした", "作る", "作りませんでした"),
        ("駅で名前を尋ねられた。", "尋ねる", "尋ねられた", "聞く", "聞かれた"),
        ("明日は早く出発しよう。", "出発", "出発しよう", "帰る", "帰ろう"),
        ("頑丈な箱がほしい。", "頑丈", "頑丈な", "強い", "強い"),
        ("昨日の試験は易しかった。", "易しい", "易しかった", "簡単", "簡単だった"),
        ("この椅子は頑丈ではない。", "頑丈", "頑丈ではない", "強い", "強くない"),
        ("あの橋は危ないです。", "危ない", "危ないです", "危険", "危険です"),
        ("パンがたちまち売れた。", "たちまち", "たちまち", "すぐ", "すぐ"),
        ("我慢にも限度がある。", "限度", "限度", "限界", "限界"),
    ],
)
def test_another_word_takes_the_form_of_the_slot(maker, word, text, target, underlined, other, inflected):
    found = sentence.in_text(word(target), analyse(text), maker.lexicon)
    assert "".join(w.surface() for w in found.words[found.slot.start : found.slot.end]) == underlined
    assert inflect(word(other), other, found.slot, maker.features.usage) == inflected


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("返事がなくて腹が立った。", "腹"),
        ("準備期間が短い。", "準備"),
        ("この漢字は読める。", "読む"),
        ("辛くて食べられない。", "食べる"),
        ("一度着てみる。", "見る"),
        ("準備の次も準備だ。", "準備"),
    ],
)
def test_no_underline_on_an_idiom_a_compound_a_potential_an_auxiliary_or_a_repeat(maker, word, text, target):
    assert sentence.in_text(word(target), analyse(text), maker.lexicon) is None


@pytest.mark.parametrize(
    "pair",
    [
        "燃やす 燃える",
        "痛める 痛む",
        "改訂 改定",
        "週 週間",
        "祖先 先祖",
        "やはり やっぱり",
        "スーパー スーパーマーケット",
        "ずれる ずらす",
        "載る 乗せる",
        "まごつく まごまご",
    ],
)
def test_partners_homophones_clippings_and_containers_are_the_same_word(word, pair):
    a, b = map(word, pair.split())
    assert is_same_word(a, b) and is_same_word(b, a)


@pytest.mark.parametrize("pair", ["限度 限界", "準備 用意", "たびたび しばしば"])
def test_synonyms_are_not(word, pair):
    assert not is_same_word(*map(word, pair.split()))


@pytest.mark.parametrize(
    ("pair", "allowed"),
    [("準備 整える", True), ("準備 整う", False), ("ほほえむ 笑顔", False), ("危険 危ない", True)],
)
def test_words_asked_alone_share_a_form_and_a_voice(maker, word, pair, allowed):
    a, b = map(word, pair.split())
    assert grammar.can_pair(a, b, citation_slot(a, b), maker.features) == allowed


@pytest.mark.parametrize(("text", "strange"), [("山に猟鳥が多い。", True), ("山に経済問題が多い。", False)])
def test_a_rare_word_that_sudachi_splits_is_noticed(maker, word, text, strange):
    found = sentence.in_text(word("山"), analyse(text), maker.lexicon)
    assert plainness.has_strange_compound(found, maker.features.usage) == strange
