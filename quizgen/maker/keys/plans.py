"""Each target's best key and sentence. Finding them for every level takes minutes, so a file keeps them."""

import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from common import atomic
from lexicon.dictionary.store import Lexicon
from lexicon.dictionary.words import Entry
from lexicon.sudachi import analyse
from quizgen.maker.keys.ranking import Key
from quizgen.maker.sentences import sentence
from quizgen.maker.sentences.slots import citation_slot


class Plan(NamedTuple):
    """A key in a form that is small to keep. Words are JMdict's ids."""

    confidence: float = 0.0  # 0 for a target with no sure key
    key: int = 0
    text: str = ""
    owner: int = 0
    origin: sentence.Origin = "example"
    translation: str = ""

    @classmethod
    def of(cls, keys: list[Key]) -> "Plan":
        if not keys or not keys[0].is_sure:
            return NO_PLAN
        best, found = keys[0], keys[0].sentence
        written = (found.text, found.owner.id, found.origin, found.translation) if found else ()
        return cls(best.confidence, best.entry.id, *written)


NO_PLAN = Plan()


class Plans:
    def __init__(self, lexicon: Lexicon, find: Callable[[Entry, bool], list[Key]]) -> None:
        """`find` ranks a target's keys; its second argument asks for the word-only form."""
        self._lexicon, self._find = lexicon, find
        self._known: dict[bool, dict[int, Plan]] = {False: {}, True: {}}

    def of(self, target: Entry, word_only: bool = False) -> Plan:
        known = self._known[word_only]
        if target.id not in known:
            known[target.id] = Plan.of(self._find(target, word_only))
        return known[target.id]

    def key(self, target: Entry, plan: Plan) -> Key:
        entry = self._lexicon.by_id[plan.key]
        if not plan.text:
            return Key(entry, None, citation_slot(target, entry), plan.confidence)
        owner = self._lexicon.by_id[plan.owner]
        found = sentence.in_text(owner, analyse(plan.text), self._lexicon, plan.origin, plan.translation)
        assert found
        return Key(entry, found, found.slot, plan.confidence)

    def warm(self, targets: list[Entry], memo: Path | None) -> None:
        if memo and memo.exists():
            stored = json.loads(memo.read_bytes())
            self._known[False] |= {t.id: Plan(*stored.get(str(t.id), ())) for t in targets}
            return
        for target in targets:
            self.of(target)
            time.sleep(0.0005)  # lets requests through
        if memo:
            atomic.write_text(memo, json.dumps({t.id: plan for t in targets if (plan := self.of(t)).key}))
