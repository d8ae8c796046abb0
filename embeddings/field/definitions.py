"""What an article's first sentence says its title means, and what else the thing is called."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from sudachipy import Morpheme

from embeddings.field.record import Definition
from embeddings.field.vocabulary import Vocabulary, is_content, is_grim_text, is_name, is_noun_like, is_proper
from lexicon.script import KANA, KANJI, hiragana, kanji_in
from lexicon.sudachi import analyse

OPENING_CHARACTERS = 600
LEAST_CONTENT_WORDS = 3
KIND_CHARACTERS = 20
_NAME = f"[{KANJI}ァ-ヺー]+[ぁ-ゖ]?"
_BRACKETS = re.compile(r" ?[（(][^（()）]*[)）] ?")
_BRACKET = re.compile("([（()）])")
# A short run of Latin letters is a part of Japanese (DNA, X線), and a longer one is English.
_LETTER = f"(?:[{KANJI}{KANA}]|(?![A-Za-z]{{6}})[A-Za-z])"
_TERM = re.compile(f"{_LETTER}{{2,14}}")
_PLAIN = re.compile(f"{_LETTER}(?:{_LETTER}|[、・「」『』0-9]){{8,84}}")
_FULL_WIDTH = {letter: letter + 0xFEE0 for letter in range(ord("A"), ord("z") + 1)}  # as JMdict has them
_READING = re.compile(r" ?[（(]([ぁ-ゖー ]+)[、,，/・)）]")
_COPULA = re.compile(
    "(?:のこと|の事)?(?:である|だ|です|を(?:い[うい]|言[うい]|指す|さす|意味する)(?:言葉|語|用語)?(?:である)?)?$"
)
_HEAD = re.compile("(?:(?:[、・]|または|又は|あるいは|もしくは)[^。はをがにで]{1,30})? ?(?:とは|は)[、，, ]*")
_AFTERTHOUGHT = re.compile("(?:のことで|であり|であって|であるが|を指し|を指すが|をさし|をいい|を言い)、.*")
_ORIGIN = re.compile("^[^、]*語の[^、]*の訳で、")
_NO_SEQUEL = re.compile("[こそ]の|とも|また|[殺死]|略|英語|別名|語源|由来|[0-9]")
_OTHER_NAMES = (
    re.compile(
        f"(?:別名|別称|通称|略称|略して|または|又は|あるいは|もしくは)"
        f"[はを、:：「 ]*({_NAME}?)(?=[」、。)）]|と?は|と[もい呼]|で)"
    ),
    re.compile("(?:^|[（(])([^（()）。はをがにで]+?)(?:など)?とも(?:[。、)）]|い[うわ]|言|呼|称|書|表記)"),
)
# A list of meanings, a particular place, person or work, or a sentence that needs another.
_NO_DEFINITION = re.compile(
    "以下|次の|下記|[こそ]の[項記他後]|本[項稿]|複数の意味|意味が|意味$|曖昧|一覧|これ|この|それまで|同名"
    "|[都道府県市区町村郡]に(?:あ|所在|位置|鎮座)|[都道府県].*[市区町村郡].*にある|[0-9]年|かつて|に登場する"
    "|時代.*(?:の僧|歌人|親王)|時代.{1,3}期.*僧侶$|から採った|の略で|(?:訳して.*|対する|合わせた用)語$"
    "|(?:場合|とき|際)$|を(?:さし|指し)、.{1,8}$|、[をが]|のなかの一つ"
    "|、、|「」|[るたい]で、|とも[書称呼い言]|とは、"
    "|(?:人物|[学画禅尼高の]僧|仏師|法主|門主|武将|学者|作家|企業|会社|法人|大学|地名|名前|名称|姓|の一尊)$"
    "|(?:作品|漫画|小説|番組|著作|著書|書物|[教説道園叢史論]書|書名|案集)$"
)
_PARTICULAR = re.compile(
    "(?:寺|院|神社|大社|宮|駅|線|通|峠|山|川|城|邸|古墳|大学|学校|会社|の神|命|尊|天皇|一覧|年|年代|世紀|親王|上人|大師|神|天|明王|菩薩|如来|観音|宗|派|経|門|橋|記|図書館|偈|大系)$"
)
_ONE_OF = re.compile("の(?:うちの)?(?:一|1|ひと)(?:分野|部門|領域)$")
# It says only what the thing is one of, or speaks of the word and not of the thing.
_VAGUE = re.compile(
    "(?:一|1|ひと)(?:つ|種|派|流派|形態|部)(?:(?:の|である|を示す).{1,3})?$"
    "|(?:言葉|用語|反対語|対義語|呼び方|在り方|の[上下]|自身)$|の訳で|語義|^もともと|[都道府県].*にあった"
)
# Two particles or conjunctions together, a clause whose sequel was cut off, or a noun with a stray end.
_GARBLED = re.compile(
    "及びに|またはは|(?<!も)のの|をを|(?:をさし|を指し|をいい|の事や)、|(?:場所|こと|もの|建物)[地所物者]$"
)


@dataclass
class Opening:
    """An article that begins with its title, as in 題（だい）とは、…である。"""

    article: str
    term: str
    reading: str
    head: str
    body: str
    rest: str

    @classmethod
    def of(cls, title: str, text: str) -> "Opening | None":
        term = title.partition(" (")[0]
        paragraphs = (line for line in text[:OPENING_CHARACTERS].splitlines()[:3] if line.startswith(term))
        after = next(paragraphs, "").removeprefix(term)
        first, stop, rest = without_brackets(after).partition("。")
        if not _TERM.fullmatch(term) or not stop or not (head := _HEAD.match(first)):
            return None
        reading = found[1].replace(" ", "") if (found := _READING.match(after)) else ""
        in_brackets = found[0] if (found := _BRACKETS.match(after)) else ""
        second = rest[: rest.find("。") + 1]
        return cls(title, term, reading, in_brackets + head[0], first[head.end() :], second)

    def other_names(self) -> set[str]:
        found = (
            names
            for pattern in _OTHER_NAMES
            for text in (self.head, self.rest * _is_about_the_term(self.rest))
            for names in pattern.findall(text)
        )
        names = {name for names in found for name in re.split("または|あるいは|[「」、・や]", names)}
        names = {name.removeprefix("別名") for name in names} - {self.term}
        return {name for name in names if _TERM.fullmatch(name) and all(map(is_noun_like, analyse(name)))}

    def definition(self, vocabulary: Vocabulary, is_wikipedia: bool = False) -> Definition | None:
        parts = analyse(self.term)
        if _NO_DEFINITION.search(_COPULA.sub("", self.body)) or is_grim_text(self.term + self.body):
            return None
        if not self._is_common_noun(parts, vocabulary) or vocabulary.has_grim(parts):
            return None
        for text in self._phrases():
            words = analyse(text)
            if (
                _is_one_phrase(words)
                and self._is_told_apart(text, parts, words)
                and not vocabulary.has_grim(words)
                and sum(is_proper(word) and not vocabulary.entry(word) for word in words) <= 1
            ):
                forms = tuple(part.normalized_form() for part in parts)
                return Definition(self.term, self.reading, text, self.article, forms, is_wikipedia)
        return None

    def _phrases(self) -> Iterator[str]:
        """The whole sentence, its first clause, and a bare kind (植物の一種) with what follows it."""
        whole, second = _COPULA.sub("", self.body), _COPULA.sub("", self.rest.removesuffix("。"))
        phrases = [whole, _COPULA.sub("", _AFTERTHOUGHT.sub("", self.body))]
        phrases.append(_ORIGIN.sub("", whole))
        if len(whole) <= KIND_CHARACTERS and len(second) > len(whole) and not _NO_SEQUEL.search(second):
            phrases.append(f"{whole}で、{second}")
        faults = (_NO_DEFINITION, _VAGUE, _GARBLED)
        return (
            text for text in phrases if _PLAIN.fullmatch(text) and not any(f.search(text) for f in faults)
        )

    def _is_common_noun(self, parts: list[Morpheme], vocabulary: Vocabulary) -> bool:
        if self.term.isascii() and not self.term.isupper():
            return False
        if re.search("[A-Za-z]", self.term) and vocabulary.lexicon.anywhere(self.term.translate(_FULL_WIDTH)):
            return not any(map(is_proper, parts))
        entries = [entry for entry in vocabulary.lexicon.anywhere(self.term) if self.term in entry.forms]
        everyday = [entry for entry in entries if entry.level or entry.commonness]
        if everyday and (self.article != self.term or not self._is_read_as(everyday[0].forms)):
            return False
        if known := [entry for entry in entries if self._is_read_as(entry.forms)]:
            in_capitals = known[0].senses[0].glosses[0][0].isupper()
            is_one = any(map(is_proper, parts)) or (is_name(known[0]) and _PARTICULAR.search(self.term))
            return not (in_capitals and is_one) and not any(map(vocabulary.is_grim, known))
        return not _PARTICULAR.search(self.term) and all(
            is_noun_like(part) and not is_proper(part) and not part.is_oov() for part in parts
        )

    def _is_read_as(self, forms: tuple[str, ...]) -> bool:
        return not self.reading or self.reading in map(hiragana, forms)

    def _is_told_apart(self, text: str, parts: list[Morpheme], words: list[Morpheme]) -> bool:
        """It says more than what kind of thing this is, and does not spell the term out."""
        kind_only = _ONE_OF.search(text)
        kanji = kanji_in(self.term)
        return (
            len({word.normalized_form() for word in words if is_content(word)})
            >= LEAST_CONTENT_WORDS + 3 * bool(kind_only)
            and any(map(_describes, words))
            and not all(part.surface() in text for part in parts)
            and not (len(text) <= KIND_CHARACTERS and kanji and kanji <= set(text))
        )


def _describes(word: Morpheme) -> bool:
    """A verb or an adjective, but not the one in における or に関する."""
    is_predicate = word.part_of_speech()[0] in ("動詞", "形容詞", "形状詞")
    return is_predicate and word.normalized_form() not in ("於く", "置く", "関する")


def _is_about_the_term(sentence: str) -> bool:
    """It has no subject or object of its own. 別名は is none."""
    words = analyse(
        re.sub("(?:別名|別称|通称|略称)[はを]|または|又は|あるいは|もしくは|[でに]は", "、", sentence)
    )
    return not any(
        word.surface() in ("は", "が", "を") and word.part_of_speech()[0] == "助詞" for word in words
    )


def is_particular(title: str) -> bool:
    """Whether it names a person, a place or the like."""
    name = title.partition(" (")[0]
    words = [word for word in analyse(name) if not word.surface().isascii()]
    is_named = any(is_proper(word) or word.is_oov() for word in words)
    return is_named or (len(words) > 1 and bool(_PARTICULAR.search(name)))


def without_brackets(text: str) -> str:
    """In one pass, however deep they nest. A bracket with no partner stays."""
    kept: list[str] = []
    opened: list[int] = []
    has_closed = False
    for piece in _BRACKET.split(text):
        if piece in (")", "）") and opened:
            del kept[opened.pop() :]
            kept[-1], has_closed = kept[-1].removesuffix(" "), True
            continue
        if piece in ("(", "（"):
            opened.append(len(kept))
        kept.append(piece.removeprefix(" ") if has_closed else piece)
        has_closed = False
    return "".join(kept)


def _is_one_phrase(words: list[Morpheme]) -> bool:
    """It ends in a noun, and has no topic of its own."""
    return (
        words[0].part_of_speech()[0] not in ("助詞", "助動詞", "接尾辞", "接続詞")
        and is_noun_like(words[-1])
        and not any(
            (word.surface() == "は" and before.surface() not in ("で", "に", "て", "また"))
            or (word.surface() == "が" and word.part_of_speech()[1] == "接続助詞")
            for before, word in pairwise(words)
        )
    )
