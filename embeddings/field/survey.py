"""From chosen articles to their field."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence

import numpy as np

from common.progress import Progress
from corpora.arrays import Ints
from corpora.corpus_file import Part
from corpora.rules import share
from corpora.store import Store
from embeddings.field import sentences, words
from embeddings.field.definitions import Opening
from embeddings.field.record import Definition, Field
from embeddings.field.vocabulary import Vocabulary
from lexicon.dictionary.store import Lexicon

# A larger selection is sampled, so that the time and the file stay small.
MAX_TOKENS = 30_000_000


def survey(
    parts: Sequence[Part],
    rests: Sequence[Part],
    known: Container[str],
    general: Mapping[str, int],
    lexicon: Lexicon,
    progress: Progress,
) -> Field:
    """`rests` are on other topics, `known` is the model's words, and `general` counts general Japanese."""
    progress.phase("Finding the field’s words")
    vocabulary, parts = Vocabulary(lexicon), _each_once(parts)
    marking = [word for word in words.marking(parts, rests, general, vocabulary) if word.normal_form in known]
    marks = {word.normal_form: word.score for word in marking}

    progress.phase("Finding the field’s sentences", sum(len(articles) for _, articles in parts))
    collector = sentences.Collector(vocabulary, marks)
    definitions, names = [], []
    for store, articles in parts:
        redirects = store.redirects(articles)
        for title, text, is_wikipedia in _documents(store, articles):
            collector.read(title, text, is_wikipedia)
            if opening := Opening.of(title, text):
                definitions.append(opening.definition(vocabulary, is_wikipedia))
                redirected = {name.partition(" (")[0] for name in redirects.get(title, ())}
                if others := (opening.other_names() | redirected) - {opening.term}:
                    names.append([opening.term, *sorted(others)])
            progress.advance()
    examples = {word: found for word, found in collector.best().items() if word in known}
    return Field(marking, _unambiguous(list(filter(None, definitions)), marks), examples, names)


def _documents(store: Store, articles: Ints) -> Iterator[tuple[str, str, bool]]:
    """Each one's title, its text, and whether it is Wikipedia's."""
    wiki = store.from_wikipedia(articles)
    for some, is_wikipedia in ((wiki, True), (np.setdiff1d(articles, wiki), False)):
        yield from ((one["title"], one["text"], is_wikipedia) for one in store.documents(some))


def _each_once(parts: Sequence[Part]) -> list[Part]:
    chosen: dict[Store, set[int]] = {}
    for store, articles in parts:
        chosen.setdefault(store, set()).update(articles.tolist())
    whole = [(store, np.array(sorted(articles))) for store, articles in chosen.items()]
    percent = 100 * MAX_TOKENS / max(1, sum(store.count_tokens(articles) for store, articles in whole))
    return [(store, share(articles, percent, 0)) for store, articles in whole]


def _unambiguous(definitions: list[Definition], marks: Mapping[str, float]) -> list[Definition]:
    """Without a term that has two definitions, or a definition that has two terms."""
    seen = Counter(text for found in definitions for text in (found.term, found.text))
    kept = [found for found in definitions if seen[found.term] == seen[found.text] == 1]
    return sorted(kept, key=lambda found: -min(marks.get(word, 0) for word in found.normal_forms))
