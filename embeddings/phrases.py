"""A vector for a word as people write it: inflected, in kana, or as a short phrase."""

import re
import unicodedata
from functools import lru_cache

import numpy as np
from sudachipy import Morpheme

from embeddings.normal_forms import is_normal_form, joined
from embeddings.store import Matrix, Vectors, unit_rows
from lexicon.dictionary.store import Lexicon
from lexicon.dictionary.words import Entry
from lexicon.script import script_of
from lexicon.sudachi import analyse

MAX_IDIOM_WORDS = 6
# A word with this share of all tokens counts half as much as a rare one.
COMMON_SHARE = 2e-3
# The weight of a negation, an affix or a light verb. A model may lack these.
SLIGHT = 0.4

_SILENT = ("補助記号", "空白")
_PARTICLES = ("助詞", "助動詞")
_AFFIXES = ("接頭辞", "接尾辞")
_NEGATIONS = ("ない", "ず", "無い", "まい")
_LIGHT = ("為る", "成る", "有る", "居る", "事", "物", "様", "よう", "そう", "出来る", "御座る", "致す")
_CONJUGATING = {"動詞": "verb", "形容詞": "adjective"}
# JMdict's tag for the words that take each set of endings.
_ENDINGS = {
    "vs": "する|して|した|します|しました|している|していた|される|された",
    "adj-na": "な|に|だ|です|だった",
}
_TE_FORM = re.compile("([ぁ-ん]{2,}?)([てでただ])(?:いる|いた|います|しまった)?")
_GODAN = {"っ": "うつる", "い": "く", "し": "す", "い゛": "ぐ", "ん゛": "むぶぬ"}


class PhraseReader:
    def __init__(self, vectors: Vectors, lexicon: Lexicon) -> None:
        self.vectors, self.lexicon = vectors, lexicon
        self._tokens = max(int(vectors.counts.sum()), 1)
        self.vector = lru_cache(maxsize=10_000)(self._vector)

    def similarity(self, one: str, other: str) -> float | None:
        first, second = self.vector(one), self.vector(other)
        return None if first is None or second is None else float(first @ second)

    def _vector(self, text: str) -> Matrix | None:
        """None if the model lacks one of the content words."""
        text = unicodedata.normalize("NFKC", text).strip()
        words = [word for word in analyse(text) if word.part_of_speech()[0] not in _SILENT]
        if (
            self.vectors.count(text)
            and script_of(text) != "hiragana"
            and (len(words) != 1 or is_normal_form(text))
        ):
            return self._first([text])
        if words and (vector := self._misread_word(text, words)) is not None:
            return vector
        parts, position = [], 0
        while position < len(words):
            length, vector = self._idiom(words, position)
            if vector is not None:
                parts.append(vector)
            elif weight := _weight(words, position):
                if (vector := self._word(words[position])) is not None:
                    parts.append(vector * weight * self._rarity(words[position]))
                elif weight > SLIGHT:
                    return self._first([text])
            position += length
        return unit_rows(np.sum(parts, axis=0)) if parts else self._first([text, joined(words)])

    def _misread_word(self, text: str, words: list[Morpheme]) -> Matrix | None:
        """With no sentence to go by, Sudachi takes あきた for a name and cuts じゃまする after じゃ."""
        first = words[0]
        if (vector := self._blend(self._kana_conjugations(text), text)) is not None:
            return vector
        if len(words) == 1 and first.part_of_speech()[0] in ("動詞", *_PARTICLES, *_AFFIXES):
            is_plain_verb = first.part_of_speech()[0] == "動詞" and text == first.dictionary_form()
            return None if is_plain_verb else self._blend(self.lexicon.find(text), text)
        for tag, endings in _ENDINGS.items():
            stem = re.sub(f"({endings})$", "", text)
            if len(first.surface()) < len(stem) < len(text):
                entries = [entry for entry in self.lexicon.find(stem) if tag in entry.tags]
                if (vector := self._blend(entries, stem)) is not None:
                    return vector
        return None

    def _kana_conjugations(self, text: str) -> list[Entry]:
        """Every word of which this is the て or た form, unless it is a word of its own, as はじめて is."""
        form = _TE_FORM.fullmatch(text)
        if not form or any(entry.pos != "noun" for entry in self.lexicon.find(text)):
            return []
        stem = form[1]
        lemmas = [(stem + "る", "v1")] if form[2] in "てた" else []
        lemmas += [
            (stem[:-1] + ending, "v5")
            for ending in _GODAN.get(stem[-1] + ("゛" if form[2] in "でだ" else ""), "")
        ]
        lemmas += [(stem.removesuffix("かっ") + "い", "adj-i")] if text.endswith("かった") else []
        return [entry for lemma, tag in lemmas for entry in self.lexicon.find(lemma) if tag in entry.tags]

    def _idiom(self, words: list[Morpheme], position: int) -> tuple[int, Matrix | None]:
        """The longest run of words that is one word to the model or the dictionary, and its vector."""
        if position and (
            words[position].part_of_speech()[0] in _PARTICLES or words[position].normalized_form() in _LIGHT
        ):
            return 1, None
        for end in range(min(len(words), position + MAX_IDIOM_WORDS), position + 1, -1):
            *start, last = words[position:end]
            if last.normalized_form() == "た":
                continue
            before = "".join(word.surface() for word in start)
            written = [before + last.surface(), before + last.dictionary_form()]
            normal_forms = [joined([*start, last]), joined(start) + last.normalized_form()]
            normal_forms += [_normal_form(entry) for form in written for entry in self.lexicon.find(form)[:1]]
            normal_forms += [form for form in written if script_of(form) != "hiragana"]
            if (vector := self._first(normal_forms)) is not None:
                return end - position, vector
        return 1, None

    def _word(self, word: Morpheme) -> Matrix | None:
        normal_form, (kind, *_, conjugation, _form) = word.normalized_form(), word.part_of_speech()
        lemma = word.dictionary_form() if kind in _CONJUGATING else word.surface()
        if kind == "助動詞":
            return self._first(["無い"])
        entries = self.lexicon.find(lemma)
        if (
            script_of(lemma) == "hiragana"
            and normal_form not in (*_LIGHT, "無い")
            and not conjugation.startswith("文語")
        ):
            fitting = [e for e in entries if word.surface() == lemma or e.pos == _CONJUGATING[kind]]
            if (vector := self._blend(fitting, lemma, normal_form)) is not None:
                return vector
        vector = self._first(
            [normal_form, lemma, word.surface(), *(_normal_form(entry) for entry in entries)]
        )
        if vector is None and len(pieces := word.split("A")) > 1:
            normal_forms = [
                piece.normalized_form() for piece in pieces if piece.part_of_speech()[0] not in _AFFIXES
            ]
            if normal_forms and all(normal_form in self.vectors for normal_form in normal_forms):
                return unit_rows(self.vectors.unit(normal_forms).sum(axis=0))
        return vector

    def _blend(self, entries: list[Entry], written: str, analysed: str = "") -> Matrix | None:
        """Kana may be several words. One counts more if it is common, usually in kana, or Sudachi's."""
        shares = {analysed: 0.25} | {
            _normal_form(entry): 1 + (entry.spelling == written) for entry in reversed(entries)
        }
        weights = {
            normal_form: share
            * (1 + (normal_form == analysed))
            * (self.vectors.count(normal_form) + 10) ** 0.4
            for normal_form, share in shares.items()
            if normal_form in self.vectors
        }
        return unit_rows(np.array(list(weights.values())) @ self.vectors.unit(weights)) if weights else None

    def _rarity(self, word: Morpheme) -> float:
        return COMMON_SHARE / (COMMON_SHARE + self.vectors.count(word.normalized_form()) / self._tokens)

    def _first(self, normal_forms: list[str]) -> Matrix | None:
        return next(
            (
                self.vectors.unit([normal_form])[0]
                for normal_form in normal_forms
                if normal_form in self.vectors
            ),
            None,
        )


def _normal_form(entry: Entry) -> str:
    return entry.normal_form or joined(analyse(entry.forms[0]))


def _weight(words: list[Morpheme], position: int) -> float:
    word = words[position]
    (kind, subkind), normal_form = word.part_of_speech()[:2], word.normalized_form()
    if position and normal_form in _NEGATIONS:
        return SLIGHT
    if kind in _AFFIXES:
        return SLIGHT if script_of(word.surface()) == "kanji" and normal_form not in ("御", "的") else 0
    is_auxiliary = subkind == "非自立可能" and words[position - 1].normalized_form() in ("て", "で")
    if kind in _PARTICLES or (position and (is_auxiliary or normal_form == "為る")):
        return 0
    return SLIGHT if position and normal_form in _LIGHT else 1
