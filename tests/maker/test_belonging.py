"""Which concept stands in for a topic's name."""

from embeddings.concepts.dictionary import ConceptDictionary
from quizgen.maker.words import belonging
from tests.maker.helpers import asked

PARTS = "頭 顔 目 耳 鼻 口 歯 首 肩 胸 腹 腰 背中 腕 手 指 足 膝 肌 骨 胃 肺 心臓 舌 喉 筋肉 皮膚 額 爪 唇"
FOODS = (
    "米 肉 魚 卵 豆 塩 砂糖 茶 酒 油 果物 野菜 牛乳 牛肉 豚肉 弁当 菓子 寿司 刺身 飯 桃 貝 パン 小麦 酢 餅"
)


def test_a_name_with_nothing_under_it_is_given_the_concept_whose_children_are_nearest(maker):
    filed = [(parent, word) for parent, words in (("part", PARTS), ("food", FOODS)) for word in words.split()]
    dictionary = ConceptDictionary([("body", "体"), *((word, word) for _, word in filed)], filed)

    def gathering(word):
        return belonging.gathering(asked(maker, word)[0].entry, dictionary, maker.features)

    assert gathering("体") == "part"
    assert gathering("電車") == ""
