"""How often furigana is wrong or missing: python -m benchmarks.furigana [FILE...]

A file has a sentence a line, with readings in brackets, as the ITA corpus's *_transcript_ruby_utf8.txt have
(https://github.com/mmorise/ita-corpus). With no file, it scores the marked word in each of the wordbook's
sentences. The rules have been fitted to both of those; docs/measurements.md has figures on other text.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from lexicon import furigana, ruby, wordbook
from lexicon.script import KANJI, hiragana, kanji_in


def from_file(path: Path) -> Iterator[str]:
    for line in path.read_text("utf-8").splitlines():
        sentence = line.split(":")[-1].split(",")[0]
        yield re.sub(r"\(([ぁ-ゖァ-ー]+)\)", r"《\1》", sentence)


def from_wordbook() -> Iterator[str]:
    for sense in wordbook.read():
        known = dict(piece for piece in furigana.align(sense.spelling, sense.reading) if piece[1])
        for sentence in filter(None, (sense.sentence, sense.cloze)):
            before, word, after = re.split("[【】]", ruby.plain(sentence))
            runs = re.findall(f"[{KANJI}]+|[^{KANJI}]+", word)
            if not sense.spelling.endswith("来る"):
                yield ruby.mark([(before, ""), *((run, known.get(run, "")) for run in runs), (after, "")])


def sounds(marked: str) -> tuple[dict[int, int], str]:
    """The text in kana, and for each place outside a ruby its place in that."""
    places, at, said = {0: 0}, 0, ""
    for text, reading in ruby.segments(marked):
        for written, sound in [(text, reading)] if reading else zip(text, text, strict=True):
            at, said = at + len(written), said + hiragana(sound)
            places[at] = len(said)
    return places, said


def verdicts(right: str) -> Iterator[tuple[str, str]]:
    """For each of the given readings, joined where ours span several."""
    text = ruby.plain(right)
    ours = furigana.annotate(text)
    doubted = {doubt.start for doubt in furigana.doubts(ours)}
    (given, wanted), (made, said) = sounds(right), sounds(ours)
    for start, end in pairwise(sorted(given.keys() & made.keys())):
        word, key, got = text[start:end], wanted[given[start] : given[end]], said[made[start] : made[end]]
        if kanji_in(word) and not kanji_in(key):
            verdict = "bare" if kanji_in(got) else "right" if got == key else "wrong"
            in_doubt = not doubted.isdisjoint(range(start, end))
            yield verdict + ", in doubt" * in_doubt, f"{word}: {got}, not {key}: {text}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--show", action="store_true", help="list the faults")
    options = parser.parse_args()
    sentences = [line for path in options.files for line in from_file(path)] or list(from_wordbook())
    counts: Counter[str] = Counter()
    for sentence in sentences:
        for verdict, detail in verdicts(sentence):
            counts[verdict] += 1
            if options.show and not verdict.startswith("right"):
                print(verdict, detail, sep="\t")
    print(f"{len(sentences)} sentences, {counts.total()} readings")
    for label in ("wrong", "bare", "in doubt", "wrong, in doubt"):
        count = sum(number for verdict, number in counts.items() if label in verdict)
        print(f"{label}: {count} ({count / counts.total():.2%})")


if __name__ == "__main__":
    main()
