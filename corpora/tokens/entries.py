"""The normalised form of every entry of the dictionary, by its id, in files that all workers map."""

from array import array
from pathlib import Path

import numpy as np

from common import caching
from corpora.arrays import Ints
from lexicon import sudachi

NO_WORDS = [("補助記号",), ("空白",)]


def location(cache: Path) -> Path:
    return cache / f"forms-{sudachi.DICTIONARY_VERSION.replace(' ', '-')}"


def prepare(cache: Path) -> Path:
    """Takes a few seconds, once for each version of the dictionary."""
    return caching.built(location(cache), _write)


def _write(folder: Path) -> None:
    dictionary = sudachi.dictionary()
    is_no_word = dictionary.pos_matcher(NO_WORDS)
    ids, forms = array("I"), []
    for entry in dictionary.entries():
        ids.append(entry.word_id())
        forms.append("" if is_no_word(entry) else entry.normalized_form())
    text = np.frombuffer("\0".join(["", *forms, ""]).encode(), np.uint8)
    breaks, order = np.flatnonzero(text == 0).astype(np.uint32), np.argsort(ids)
    folder.mkdir()
    np.save(folder / "text.npy", text)
    np.save(folder / "places.npy", np.stack([np.asarray(ids)[order], breaks[order] + 1, breaks[order + 1]]))


def forms(folder: Path, wanted: Ints) -> list[str]:
    """Punctuation and white space have the empty form."""
    text = np.load(folder / "text.npy", "r").data
    ids, starts, ends = np.load(folder / "places.npy", "r")
    places = np.searchsorted(ids, wanted)
    assert np.array_equal(ids[places], wanted), "the dictionary has changed without a new version"
    bounds = zip(starts[places].tolist(), ends[places].tolist(), strict=True)
    return [str(text[start:end], "utf-8") for start, end in bounds]
