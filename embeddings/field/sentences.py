"""Sentences of an article that can stand alone in a question."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from sudachipy import Morpheme

from embeddings.field.definitions import is_particular, without_brackets
from embeddings.field.record import Sentence
from embeddings.field.vocabulary import Vocabulary, is_content, is_grim_text, is_name, is_noun_like, is_proper
from lexicon.dictionary.words import Entry
from lexicon.script import KANA, KANJI
from lexicon.sudachi import analyse

FOR_A_WORD = 5
BEST_LENGTH = 30
_SHORT = re.compile(f"(?:^|(?<=。))[{KANJI}{KANA}][{KANJI}{KANA}、]{{16,53}}。", re.MULTILINE)
_LEANING_TEXT = re.compile(
    "[こそあ]れ|ここ|そこ|[こそ]ちら|[こそ]の|[こそ]う[しいす]|以下|以上の|上記|下記|前述|後述|上述|先述|前者|後者|両者|双方|両方"
    "|当該|[、。]よって|別の|各社|両[^者]|実は|、[はをがのやにと]|[るいのや]やは|はは|をを|、等|通常は|同様|同じ|当時|次の|次に|以[後降来前]|後に|のちに|後の|他に|ほかに|他の|他方|一方|逆に|反対に|同[国市県町村地社寺駅年月日書時]"
    "|[当本][県市町国寺社駅院項稿節書線地山作]|参照|[左右上下]図|該当|最後に|最初に|最終的|いずれ|どちら|例えば|たとえば|例と|具体的|つまり|すなわち"
    "|ことに、|地元|[とし]した。|主張し|さらに|更に|[、。]また|ただし|なお|のである|のだ|からである|ためである|わけで|ためだ|からだ|、[、。]|ヶ|記事|項目|とも[いう言呼称]"
)
# At the start, these say when or how far, beside something that was said before.
_LEANING_START = re.compile(
    "現在|今|近年|最近|当初|元々|もともと|かつて|実際|結果|よって|従って|したがって|特に|中でも|なかでも|代わり|続い|初め|はじめ|翌|各|残り"
    "|後|他|別|次|前|同|両|逆|対して|加えて|併せて|あわせて|名[前称]|理由|原因|目的|内容|特徴|詳細|一[部つ説例]|多くは|ほとんどは|概要|歴史"
)
_NEAR_NAMES = ("日本", "日本語", "日本人")


class Collector:
    """Keeps the best few sentences for each word."""

    def __init__(self, vocabulary: Vocabulary, marks: dict[str, float]) -> None:
        self._vocabulary, self._marks = vocabulary, marks
        self._found: dict[str, list[tuple[float, Sentence]]] = defaultdict(list)
        self._seen: set[str] = set()

    def read(self, title: str, text: str, is_wikipedia: bool = False) -> None:
        # What an article says of a person or a place seldom holds without the name, and names stay out.
        if (is_wikipedia and is_particular(title)) or is_grim_text(title):
            return
        text = without_brackets(text)
        for match in _SHORT.finditer(text):
            sentence = match[0]
            if sentence in self._seen or _leans(sentence):
                continue
            self._seen.add(sentence)
            words = analyse(sentence)
            if text[match.start() - 1 : match.start()] == "\n" and _swallowed_heading(words, text):
                continue
            if (worth := self._worth(words, title)) is not None:
                for word in _standing_whole(words):
                    kept = self._found[word.normalized_form()]
                    kept.append((worth, Sentence(sentence, title, word.begin(), word.end(), is_wikipedia)))
                    kept.sort(key=lambda pair: -pair[0])
                    del kept[FOR_A_WORD:]

    def best(self) -> dict[str, list[Sentence]]:
        return {
            word: [sentence for _, sentence in kept]
            for word, kept in self._found.items()
            if self._vocabulary.ordinary(word)
        }

    def _worth(self, words: list[Morpheme], title: str) -> float | None:
        """None for a sentence that will not do."""
        if not _is_whole(words) or any(map(_is_foreign_body, words)) or self._vocabulary.has_grim(words):
            return None
        content = [word for word in words if is_content(word) and word.surface() not in _NEAR_NAMES]
        entries = [entry for word in content if (entry := self._vocabulary.entry(word))]
        unknown = len(content) - len(entries)
        if unknown > 1 or any(map(is_name, entries)):
            return None
        marks = [self._marks.get(word.normalized_form(), 0) for word in content]
        text = "".join(word.surface() for word in words)
        is_general = words[-2].normalized_form() != "た"
        names_its_subject = title.partition(" (")[0] in text
        if not names_its_subject and not (is_general and _says_of_what(words)):
            return None
        return (
            2 * names_its_subject
            + is_general
            + min(sum(marks), 1.5)
            - sum(map(_hardness, entries))
            - 1.5 * unknown
            - 0.4 * sum(is_noun_like(a) and is_noun_like(b) for a, b in pairwise(words))
            - abs(len(text) - BEST_LENGTH) / 15
        )


def _leans(sentence: str) -> bool:
    return bool(_LEANING_TEXT.search(sentence) or _LEANING_START.match(sentence))


def _swallowed_heading(words: list[Morpheme], article: str) -> bool:
    """Some sources run a heading into its paragraph, which makes a compound that comes only once."""
    return any(
        is_noun_like(a)
        and is_content(b)
        and is_noun_like(b)
        and article.count(a.surface() + b.surface()) == 1
        for a, b in pairwise(words[:8])
    )


def _is_whole(words: list[Morpheme]) -> bool:
    """It opens with a noun or a modifier, has a subject, and ends in a finite predicate."""
    first, last = words[0].part_of_speech(), words[-2].part_of_speech()
    return (
        first[0] in ("名詞", "動詞", "形容詞", "形状詞", "接頭辞")
        and last[5].startswith(("終止形", "連体形"))
        and _subject(words) is not None
    )


def _subject(words: list[Morpheme]) -> int | None:
    """The place of its first clause's は or が. To say what something is (…植物である) takes a は."""
    said = [word for word in words if word.surface() not in ("で", "ある", "あっ", "た", "だ", "。")]
    marks = ("は",) if is_noun_like(said[-1]) and words[-3].surface() != "が" else ("は", "が")
    for place, (before, word) in enumerate(pairwise(words), 1):
        ends_clause = word.surface() == "、" and before.part_of_speech()[5].startswith("連用形")
        if ends_clause or (word.surface() == "が" and word.part_of_speech()[1] == "接続助詞"):
            break
        if word.surface() in marks and (is_noun_like(before) or before.surface() in ("と", "の")):
            return place
    return None


def _says_of_what(words: list[Morpheme]) -> bool:
    """A bare topic (屋根は) is a part of the article's subject, which the sentence does not name."""
    topic = _subject(words)
    phrases = sum(is_content(b) and not is_noun_like(a) for a, b in pairwise(words[:topic])) + 1
    return phrases > 1


def _is_foreign_body(word: Morpheme) -> bool:
    """A name, a number, a pronoun, a conjunction, old grammar, or what Sudachi does not know."""
    kind = word.part_of_speech()
    return (
        (is_proper(word) and word.surface() not in _NEAR_NAMES)
        or word.is_oov()
        or kind[0] in ("代名詞", "感動詞", "記号")
        or (kind[0] == "接続詞" and word.normalized_form() not in ("及び", "又", "或いは"))
        or (kind[1] == "数詞" and word.surface() != "一")
        or (kind[4].startswith("文語") and word.normalized_form() != "べし")
    )


def _hardness(entry: Entry) -> float:
    return 0.05 * entry.grade if entry.level else 0.4 if entry.commonness else 1


def _standing_whole(words: list[Morpheme]) -> Iterator[Morpheme]:
    """The content words that come once, and are not part of a compound or of a set phrase (について)."""
    text = "".join(word.surface() for word in words)
    forms = [word.normalized_form() for word in words]
    for place, word in enumerate(words[:-1]):
        if not is_content(word) or forms.count(forms[place]) > 1 or text.count(word.surface()) > 1:
            continue
        beside = [*words[max(place - 1, 0) : place], words[place + 1]]
        if word.part_of_speech()[0] == "動詞":
            is_joined = any(other.part_of_speech()[0] in ("動詞", "接尾辞") for other in beside)
            # 呼び出し in 呼び出し元
            is_joined |= word.part_of_speech()[5].startswith("連用形") and is_noun_like(beside[-1])
            if not is_joined and word.part_of_speech()[1] != "非自立可能" and word.surface()[0] > "ん":
                yield word
        elif not any(map(is_noun_like, beside if is_noun_like(word) else beside[:-1])):
            yield word
