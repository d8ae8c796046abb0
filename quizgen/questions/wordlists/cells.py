"""The words in a line of a list, each with the reading, context and meaning that stand by it."""

import html
import re
import unicodedata
from collections.abc import Iterator

from lexicon.dictionary.store import Lexicon
from lexicon.lookup import Written, look_up
from lexicon.script import JAPANESE, KANA, KANJI, hiragana, kanji_in
from lexicon.sudachi import analyse
from quizgen.questions.wordlists import notes
from quizgen.questions.wordlists.headers import LESSON

MAX_TOKEN = 80
PART_OF_SPEECH = re.compile("[名動副]詞|[いなイナ]?[ -]?形容動?詞|[自他]動詞|接続詞|慣用句|表現")
LABEL = re.compile(rf"(?i){LESSON}|{PART_OF_SPEECH.pattern}|[\W\d_]*")
_BRACKETS = re.compile(r"[(\[【《〔<]([^(\[【《〔<)\]】》〕>]{0,60})[)\]】》〕>]")
_HTML = re.compile(
    r"(?i)</?(?:b|i|u|br|div|span|ruby|rb|font)\b[^<>]{0,200}>|<rp>[^<]{0,4}</rp>|\[sound:[^\]]{0,200}\]"
)
# A meaning may follow with no space: 準備(じゅんび)preparation, 経験experience. ビタミンC is a word.
_BEFORE_A_MEANING = re.compile(
    rf"[{KANJI}{KANA}](?:[)\]】》](?=[^\W\d_{KANJI}{KANA}]{{2}})|(?=[A-Za-z][a-z]{{2}}))"
)
_ENDINGS = {"する", "します", "な", "に", "の", "と", "を", "だ", "たる"}
_CONTEXT = re.compile(".+(?:を|に|が|と|で|から|へ)[~〜]")
_PARTICLE = re.compile(".+(?:[をにがとでのはもへて]|から)")
_PARTS = re.compile(r"[\s:：=→⇒|]+")
# Stands for a space inside brackets while a cell is cut at its spaces.
_JOINED = "\u2060"


def words(cells: list[str], lexicon: Lexicon) -> list[Written]:
    """Any number to a cell. What explains the first word, or uses it, is no word of its own."""
    texts, explanations = zip(*map(_apart, cells), strict=True)
    found: list[Written] = []
    for text in texts:
        for token in _tokens(text, lexicon):
            written = _written(token, lexicon)
            if not JAPANESE.search(written.word) or LABEL.fullmatch(written.word):
                continue
            if found and _reads(found[-1].word, written.word, lexicon) and not found[-1].reading:
                found[-1] = found[-1]._replace(reading=hiragana(written.word))
            elif found and _reads(written.word, found[-1].word, lexicon):
                found[-1] = written._replace(reading=hiragana(found[-1].word))
            elif not found or not _is_example(written.word, found[0].word, lexicon):
                found.append(written)
    if len(found) != 1:
        return found
    word = found[0].word
    said = [part for text in texts for part in notes.foreign(text.replace(word, "語").replace(_JOINED, " "))]
    examples = [part for cell in cells for part in _PARTS.split(cell) if _is_sentence(part, word, lexicon)]
    return [notes.noted(found[0], [*examples, *said, *(one.replace(_JOINED, " ") for one in explanations)])]


def _is_sentence(text: str, word: str, lexicon: Lexicon) -> bool:
    return (
        notes.uses(text, word)
        and not _BRACKETS.search(unicodedata.normalize("NFKC", text))
        and _is_example(text, word, lexicon)
    )


def _apart(cell: str) -> tuple[str, str]:
    """The part of a cell that holds words, and what follows a colon to explain them."""
    text = html.unescape(_HTML.sub("", cell)).replace("<rt>", "(").replace("</rt>", ")")
    text = unicodedata.normalize(
        "NFKC", re.sub("[①-⑳㉑-㉟❶-❿Ⅰ-Ⅲ]|[*`｜]", lambda m: " " * (m[0] != "｜"), text)
    )
    # Anki puts a space before each kanji that has a reading.
    text = re.sub(rf"(?<=[{KANJI}{KANA}\]]) (?=[{KANJI}]{{1,20}}\[[{KANA}]{{1,40}}\])", "", text)
    text = re.sub(f"(?i){LESSON}:?", " ", text)
    text = _BEFORE_A_MEANING.sub(r"\g<0> ", text)
    text = _BRACKETS.sub(lambda match: re.sub(r"[\s,、;/|・:=。]", _JOINED, match[0]), text)
    before, *after = re.split("[:=→⇒…]|[.]{3}| - ", text, maxsplit=1)
    is_word = JAPANESE.search(before) and not LABEL.fullmatch(before.strip())
    return (before, "".join(after)) if is_word else (" ".join([before, *after]), "")


def _tokens(text: str, lexicon: Lexicon) -> Iterator[str]:
    text = re.sub(r"(?<=[^\W\d_]|[)\]])\s(?=[(\[《〔<【])", "", text)
    for part in re.split("[,、;/|・:=→⇒。\n]+", text):
        pieces = [_trimmed(piece) for piece in part.split()]
        while pieces:
            size = next((n for n in (4, 3, 2) if n <= len(pieces) and _belong(pieces[:n], lexicon)), 1)
            yield "".join(pieces[:size])
            del pieces[:size]


def _trimmed(token: str) -> str:
    token = re.sub(r"^[^\w(\[【《〔<]*(?:\d+[^\w(\[]+|\(\d+\))?", "", token[:MAX_TOKEN])
    return token.rstrip(".!?~〜\"'」』*-")


def _belong(pieces: list[str], lexicon: Lexicon) -> bool:
    """Whether the spaces are a beginners' book's, inside one expression: 間に 合います, 予約 します."""
    bare = [_BRACKETS.sub("", piece) for piece in pieces]
    if not all(map(JAPANESE.search, bare)):
        return False
    whole = look_up(Written("".join(bare)), lexicon).sure
    alone = [look_up(Written(piece), lexicon).likely for piece in bare[:-1]]
    linked = [bool(_PARTICLE.fullmatch(piece)) for piece in bare[:-1]]
    if whole:
        return bool(whole.level or whole.commonness) or all(linked) or bare[-1] in _ENDINGS or not all(alone)
    # A phrase that the dictionary lacks stays whole too, so that none of its words is taken for it.
    return all(linked) and not any(_is_spelt(piece, lexicon) for piece in bare[:-1])


def _is_spelt(text: str, lexicon: Lexicon) -> bool:
    return any(entry.level or entry.commonness for entry in lexicon.anywhere(text))


def _written(token: str, lexicon: Lexicon) -> Written:
    remarks = [note.replace(_JOINED, "") for note in _BRACKETS.findall(token)]
    # A comma inside brackets may have ended the cell.
    word = re.split(r"[(\[]", _BRACKETS.sub("", token).strip("()[]"))[0]
    context = next((note for note in remarks if _CONTEXT.fullmatch(note)), "")
    if opening := _BRACKETS.match(token):
        if not word or opening[1] in ("お", "ご"):
            return _written(opening[1] + token[opening.end() :], lexicon) if opening[1] else Written("")
        if _CONTEXT.fullmatch(remarks[0] + "~"):
            context = remarks[0] + "~"
    if remarks and _reads(remarks[0], word, lexicon):
        return Written(remarks[0], hiragana(word), context)
    kana = [note for note in remarks if re.fullmatch(f"[{KANA}]+", note) and note + "~" != context]
    # 食(た)べ物(もの) is read piece by piece.
    pieced = _BRACKETS.sub("", re.sub(f"[{KANJI}]+[(\\[《]([{KANA}]+)[)\\]》]", r"\1", token))
    for reading in (pieced, *kana):
        if _reads(word, reading, lexicon):
            return Written(word, hiragana(reading), context)
    # A reading that the dictionary lacks still stands, so that no other word is taken for this one.
    unread = [note for note in kana if note not in _ENDINGS and note == hiragana(note) and kanji_in(word)]
    return Written(word, "".join(unread[:1]), context)


def _reads(word: str, reading: str, lexicon: Lexicon) -> bool:
    if not (kanji_in(word) and re.fullmatch(f"[{KANA}]+", reading)):
        return False
    return bool(look_up(Written(word, reading), lexicon).likely) or hiragana(reading) == hiragana(
        "".join(morpheme.reading_form() for morpheme in analyse(word))
    )


def _is_example(text: str, first: str, lexicon: Lexicon) -> bool:
    found = look_up(Written(text), lexicon).best
    if found and (found.level or found.commonness):
        return False
    parts = [morpheme.part_of_speech()[0] for morpheme in analyse(text)]
    return (len(parts) > 3 and not found) or (len(parts) > 2 and first in text)
