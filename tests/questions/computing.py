"""A small field, which the starter's vectors stand behind."""

from functools import cache

from embeddings import starter
from embeddings.field.record import Definition, Field, Sentence, Word
from embeddings.models import VectorModel
from embeddings.normal_forms import normal_form_of
from quizgen.questions import making

SENTENCES = {
    "実装": "新しい機能は、次の版で実装される予定である。",
    "コード": "読みやすいコードを書くと、後の修正が楽になる。",
    "転送": "大きな画像の転送には、かなりの時間がかかる。",
    "演算": "この装置は、複雑な演算を一瞬で終える。",
    "プログラム": "誤りのあるプログラムは、途中で止まることが多い。",
    "暗号": "通信の内容は、暗号によって守られている。",
    "コンパイラ": "最近のコンパイラは、無駄な処理を自動で省く。",
    "アルゴリズム": "よいアルゴリズムを選べば、計算は速くなる。",
}
DEFINITIONS = {
    "コンパイラ": "人が書いた命令の全体を、あらかじめ機械の言葉に直しておく道具",
    "暗号": "第三者に読まれないように、決まった規則で文章を変えたもの",
    "マウス": "机の上で滑らせて、画面の矢印の位置を動かすための小さな装置",
    "プリンター": "計算機から受け取った文字や絵を、紙の上に写し出すための装置",
    "印刷機": "版にインクを付けて、同じ内容を何枚もの紙に写し取るための道具",
    "パスワード": "本人であることを確かめるために入力させる、秘密の文字の並び",
    "ルーター": "いくつかの通信網をつなぎ、情報の送り先を振り分けていく装置",
    "データベース": "後から探しやすいように、形をそろえて大量に蓄えておいた情報",
}


@cache
def field():
    words = [
        Word(normal_form_of(text), text, making.lexicon().anywhere(text)[0].id, 1 - place / 20, 9, 9)
        for place, text in enumerate(SENTENCES)
    ]
    examples = {
        normal_form_of(word): [Sentence(text, "計算機", text.index(word), text.index(word) + len(word), True)]
        for word, text in SENTENCES.items()
    }
    terms = [
        Definition(term, "", text, term, (normal_form_of(term),), True) for term, text in DEFINITIONS.items()
    ]
    return Field(words, terms, examples, [["プリンター", "印刷機"]])


def install(monkeypatch):
    monkeypatch.setattr(VectorModel, "has_field", True)
    monkeypatch.setattr(VectorModel, "field", lambda model: field())
    return starter.install()
