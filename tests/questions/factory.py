"""Questions written for the tests. No word appears in two of them."""

from itertools import cycle, islice

from lexicon import ruby
from lexicon.ruby import spoken
from quizgen.items.item import Evidence, Item, Option, Stem
from quizgen.questions.models import Question

# The sentence with its target between bars, the target's meaning, then the key and three distractors.
_LINES = """
旅行《りょこう》の|準備《じゅんび》|は終《お》わりましたか。 preparation 用意《ようい》 計画《けいかく》 相談《そうだん》 予約《よやく》
この箱《はこ》はとても|頑丈《がんじょう》|だ。 sturdy 丈夫《じょうぶ》 便利《べんり》 立派《りっぱ》 清潔《せいけつ》
新《あたら》しいパンは|たちまち|売《う》り切《き》れた。 instantly すぐに やっと たぶん ほとんど
遅《おく》れた|訳《わけ》|を聞《き》かせてください。 reason 理由《りゆう》 時間《じかん》 回数《かいすう》 場所《ばしょ》
宿題《しゅくだい》は|すべて|出《だ》しました。 all 全部《ぜんぶ》 半分《はんぶん》 昨日《きのう》 結局《けっきょく》
彼《かれ》の|短所《たんしょ》|を知《し》っている。 weakness 欠点《けってん》 特技《とくぎ》 趣味《しゅみ》 本名《ほんみょう》
ほかに|手段《しゅだん》|がない。 means 方法《ほうほう》 目的《もくてき》 材料《ざいりょう》 証拠《しょうこ》
電気《でんき》が|いきなり|消《き》えた。 suddenly 突然《とつぜん》 再《ふたた》び 次第《しだい》に 一晩中《ひとばんじゅう》
母《はは》に|おわび|をした。 apology 謝罪《しゃざい》 電話《でんわ》 質問《しつもん》 報告《ほうこく》
これは|容易《ようい》|な仕事《しごと》ではない。 easy 簡単《かんたん》 安全《あんぜん》 退屈《たいくつ》 特別《とくべつ》
店《みせ》で|価格《かかく》|を調《しら》べた。 price 値段《ねだん》 重《おも》さ 産地《さんち》 種類《しゅるい》
この|チャンス|を待《ま》っていた。 chance 機会《きかい》 季節《きせつ》 返事《へんじ》 結果《けっか》
駅《えき》まで|およそ|十分《じゅっぷん》です。 roughly だいたい ちょうど たった まだ
父《ちち》は|台所《だいどころ》|にいます。 kitchen キッチン ベランダ ロビー ガレージ
チームの|規則《きそく》|を覚《おぼ》えた。 rule ルール マーク メンバー スケジュール
あの人《ひと》は|利口《りこう》|な人《ひと》だ。 clever 賢明《けんめい》 正直《しょうじき》 陽気《ようき》 親切《しんせつ》
兄《あに》は|年中《ねんじゅう》|忙《いそが》しい。 always いつも ときどき かなり きっと
友達《ともだち》の|住《す》まい|を訪《たず》ねた。 dwelling 家《いえ》 国《くに》 会社《かいしゃ》 学校《がっこう》
一日《いちにち》の|賃金《ちんぎん》|を計算《けいさん》する。 wages 給料《きゅうりょう》 食費《しょくひ》 距離《きょり》 雨量《うりょう》
来週《らいしゅう》、|試験《しけん》|があります。 exam テスト パーティー コンサート セール
"""  # noqa: E501


def _item(number, line):
    sentence, meaning, key, *distractors = line.split()
    stem = Stem(*sentence.split("|"))
    options = [
        Option(text, ruby.plain(text), spoken(text), f"meaning {number}.{rank}", "N3", 0.45 - rank / 20)
        for rank, text in enumerate(distractors)
    ]
    answer = number % 4
    evidence = (Evidence("gloss", meaning),)
    options.insert(answer, Option(key, ruby.plain(key), spoken(key), meaning, "N3", 0.7, evidence))
    return Item(
        target=ruby.plain(stem.marked_target),
        form="sentence",
        stem=stem,
        options=tuple(options),
        answer=answer,
        reading=spoken(stem.marked_target),
        meaning=meaning,
        pos="noun",
        level="N2",
        confidence=0.99 - number / 100,
        difficulty=0.5,
    )


ITEMS = [_item(number, line) for number, line in enumerate(_LINES.strip().splitlines())]


def questions(owner, count=3, status="approved", **fields):
    """The key of question i is option i % 4. They repeat after twenty."""
    return Question.objects.add(owner, islice(cycle(ITEMS), count), status=status, **fields)
