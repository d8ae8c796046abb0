"""A vector for a word as people write it: inflected, in kana, or as a short phrase."""

import unicodedata
from functools import lru_cache

import numpy as np
from sudachipy import Morpheme

from embeddings.keys import is_key, joined
from embeddings.store import Matrix, Vectors, unit_rows
from lexicon.script import script_of
from lexicon.store import Lexicon
from lexicon.sudachi import analyse

MAX_IDIOM_WORDS = 6
# A word with this share of all tokens counts half as much as a rare one.
COMMON_SHARE = 1e-3
NEGATION_WEIGHT = 0.4
LIGHT_WEIGHT = 0.2
HOMOPHONE_POWER = 0.5
SUDACHI_BONUS = 2
IDIOM_PARTS = 0.3

_SILENT = ("補助記号", "空白")
_GRAMMAR = ("助詞", "助動詞", "接頭辞", "接尾辞")
_NEGATIONS = ("ない", "ず", "無い", "まい")
_LIGHT = ("為る", "成る", "有る", "居る", "事", "物", "様", "よう", "そう", "出来る", "御座る", "致す")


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
        if text in self.vectors and script_of(text) != "hiragana" and (len(words) != 1 or is_key(text)):
            return self.vectors.unit([text])[0]
        parts, position, needed = [], 0, False
        while position < len(words):
            length, vector = self._idiom(words[position:], position == 0)
            if vector is not None:
                weight = 1.0
            else:
                weight, vector = self._weigh(words, position), self._word(words[position])
            if vector is None and weight > NEGATION_WEIGHT:
                return self._any([text])
            if vector is not None and weight:
                needed |= weight > NEGATION_WEIGHT
                parts.append(vector * weight * (self._rarity(words[position]) if length == 1 else 1))
            position += length
        if not parts:
            return self._any([text, *(word.normalized_form() for word in words[:1])])
        return unit_rows(np.sum(parts, axis=0))

    def _weigh(self, words: list[Morpheme], position: int) -> float:
        word = words[position]
        (kind, subkind), key = word.part_of_speech()[:2], word.normalized_form()
        if position and key in _NEGATIONS:
            return NEGATION_WEIGHT
        if kind in _GRAMMAR:
            is_affix = kind in ("接頭辞", "接尾辞") and script_of(word.surface()) == "kanji" and key != "御"
            return NEGATION_WEIGHT if is_affix and key != "的" else 0
        if position and subkind == "非自立可能" and words[position - 1].normalized_form() in ("て", "で"):
            return 0
        if position and key == "為る":
            return 0
        return LIGHT_WEIGHT if position and key in _LIGHT else 1

    def _rarity(self, word: Morpheme) -> float:
        return COMMON_SHARE / (COMMON_SHARE + self.vectors.count(word.normalized_form()) / self._tokens)

    def _idiom(self, words: list[Morpheme], opens: bool) -> tuple[int, Matrix | None]:
        """The longest run of words that is one word to the model or the dictionary, and its vector."""
        if not opens and words[0].part_of_speech()[0] in ("助詞", "助動詞"):
            return 1, None
        for length in range(min(len(words), MAX_IDIOM_WORDS), 1, -1):
            run = words[:length]
            if not opens and words[0].normalized_form() in _LIGHT:
                break
            start = "".join(word.surface() for word in run[:-1])
            written = dict.fromkeys((start + run[-1].surface(), start + run[-1].dictionary_form()))
            keys = [entry.key for form in written for entry in self.lexicon.find(form)[:1]]
            if (
                vector := self._any(
                    [
                        joined(run),
                        joined(run[:-1]) + run[-1].normalized_form(),
                        *keys,
                        *(k for k in written if script_of(k) != "hiragana"),
                    ]
                )
            ) is not None:
                return length, vector
        return 1, None

    def _word(self, word: Morpheme) -> Matrix | None:
        key, lemma = word.normalized_form(), word.dictionary_form()
        if word.part_of_speech()[0] == "助動詞":
            return self._any(["無い"]) if key in _NEGATIONS else None
        entries = self.lexicon.find(lemma)
        if script_of(lemma) == "hiragana" and key not in _LIGHT:
            # Kana may stand for several words. The commoner count for more, as does Sudachi's choice.
            weights = {
                entry.key: (self.vectors.count(entry.key) + 10) ** HOMOPHONE_POWER
                * (2 if entry.spelling == lemma else 1)
                for entry in entries
                if entry.key in self.vectors and _agrees(entry.pos, word)
            }
            if key in self.vectors:
                weights[key] = SUDACHI_BONUS * weights.get(
                    key, (self.vectors.count(key) + 10) ** HOMOPHONE_POWER / 4
                )
            if weights:
                return unit_rows(np.array(list(weights.values())) @ self.vectors.unit(weights))
        vector = self._any([key, lemma, word.surface(), *(entry.key for entry in entries)])
        if vector is None and len(pieces := word.split("A")) > 1:
            keys = [piece.normalized_form() for piece in pieces if piece.part_of_speech()[0] not in _GRAMMAR]
            if keys and all(key in self.vectors for key in keys):
                return unit_rows(self.vectors.unit(keys).sum(axis=0))
        return vector

    def _any(self, keys: list[str]) -> Matrix | None:
        return next((self.vectors.unit([key])[0] for key in keys if key in self.vectors), None)


def _agrees(pos: str, word: Morpheme) -> bool:
    """An uninflected word could be anything; an inflected one keeps its part of speech."""
    kinds = {"動詞": "verb", "形容詞": "adjective"}
    return word.surface() == word.dictionary_form() or kinds.get(word.part_of_speech()[0], pos) == pos
