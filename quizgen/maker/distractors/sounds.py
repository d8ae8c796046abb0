"""Wrong readings of a compound, one step from the right one."""

import re
from collections.abc import Callable, Sequence

from lexicon import kanji
from lexicon.inflection import GODAN
from lexicon.kanji import Sound
from lexicon.script import unvoiced
from quizgen.maker.distractors.crossing import Steps, crossed
from quizgen.maker.thresholds import MISREADINGS
from quizgen.maker.words.neighbours import Neighbours

_LONG = re.compile("(?<=[おこごそぞとどのほぼぽもよろょゅゆくぐすずつふぶ])う$")
_SHORT = re.compile("[こごそぞとどほぼぽよろょゅゆくふ]$")
# Where a word is read as a whole, or is not in the dictionary, a step is taken in any of its syllables.
_SYLLABLE = re.compile(".[ゃゅょ]?[うん]?")
# Kana that are no okurigana: 我が家, 身の回り.
_JOINERS = ("", "の", "ん", "が", "を")


def misreadings(
    root: Sequence[tuple[str, str]], ending: str, is_barred: Callable[[str], bool], near: Neighbours
) -> dict[tuple[str, ...], float]:
    """`is_barred` is given a reading of the root."""
    pieces: list[str] = []
    steps: list[Steps] = []
    for place, (text, reading) in enumerate(root):
        following = [*(later for later, _ in root[place + 1 :]), ending]
        if sounds := kanji.sounds(text, reading):
            is_native = not all(sound.is_on for sound in sounds) or len(root) > 1 or len(sounds) == 1
            steps += [_steps(one, bool(pieces) or n > 0, is_native, near) for n, one in enumerate(sounds)]
            if not sounds[-1].is_on and (okurigana := following[0]) not in _JOINERS:
                changes = [one for one in steps[-1] if unvoiced(one[0]) == unvoiced(sounds[-1].spoken)]
                steps[-1] = changes + _inflecting(sounds[-1], okurigana, near)
            pieces += [sound.spoken for sound in sounds]
        else:
            pieces.append(reading or text)
            steps.append(_whole(text, reading, near) if reading else [])

    def join(changed: list[str]) -> str | None:
        spoken = _joined(changed, pieces)
        is_cut_short = (spoken + ending).endswith("っ")
        return None if not spoken or is_cut_short or is_barred(spoken) else spoken + ending

    if sets := crossed(pieces, steps, join):
        return sets
    kana = {text for text, reading in root if not reading}
    return crossed(
        pieces,
        [own + _wider(one, near) * (one not in kana) for one, own in zip(pieces, steps, strict=True)],
        join,
    )


def _steps(sound: Sound, is_inside: bool, is_native: bool, near: Neighbours) -> Steps:
    found: dict[str, float] = {}

    def offer(text: str, step: str, bonus: float = 0) -> None:
        if text and text != sound.spoken and not text.startswith(("ぢ", "づ")[: 2 - is_inside]):
            found[text] = max(found.get(text, 0), MISREADINGS[step] + bonus)

    def is_read_so(base: str) -> bool:
        return len(near.by_sound.get(base, ())) > 1

    own = kanji.of(sound.kanji)
    for base in (*own.on, *(reading for reading in own.kun if "." not in reading)):
        uses = len(near.by_sound.get(base, {}).get(sound.kanji, ()))
        is_like = is_native or base in own.on
        if uses or (is_like and base in own.on):
            step = "other kind" if not is_like else "other reading" if uses > 1 else "rare reading"
            offer(base, step, min(uses, 10) / 200)
    if sound.spoken != sound.base:
        offer(sound.base, "sound change" if sound.is_on else "native voicing")
    flipped = unvoiced(sound.spoken) if unvoiced(sound.spoken) != sound.spoken else kanji.voiced(sound.spoken)
    if is_inside or (sound.is_on and is_read_so(flipped)):
        is_usual = is_inside or flipped == unvoiced(flipped)
        offer(flipped, "native voicing" if not sound.is_on else "voicing" if is_usual else "first voicing")
    if not sound.is_on:
        return list(found.items())
    other = _LONG.sub("", sound.spoken) if _LONG.search(sound.spoken) else sound.spoken + "う"
    if (_LONG.search(sound.spoken) or _SHORT.search(sound.spoken)) and is_read_so(unvoiced(other)):
        offer(other, "vowel length")
    # It is taken for a kanji that looks like it and begins with the same sound: 密 and 蜜, 績 and 責.
    like = {base for literal in own.alike for base in kanji.of(literal).on[:1]}
    for base, holders in near.by_sound.items():
        if unvoiced(base)[0] == unvoiced(sound.base)[0] and len(base) == len(sound.base) > 1:
            if base in like:
                offer(base, "look-alike")
            elif base[0] == sound.base[0] and len(holders) > 5:
                offer(base, "near sound")
    return list(found.items())


def _inflecting(sound: Sound, okurigana: str, near: Neighbours) -> Steps:
    """The root of a verb or adjective gives way to another that takes the same okurigana: 受け and 避け."""
    row = next((kana + te[0] for kana, te in GODAN.values() if okurigana[0] in kana), okurigana[0])
    own = kanji.of(sound.kanji)
    found: dict[str, float] = {}
    for merit, literals in ((0.85, sound.kanji), (0.7, own.near), (0.65, own.alike)):
        for literal in literals:
            for root, _, rest in (reading.partition(".") for reading in kanji.of(literal).kun):
                takes_it = rest[:1] == okurigana[0] or (
                    len(rest) == 1 and (rest in row or okurigana[0] in "っんい")
                )
                if takes_it and root != sound.base and literal in near.by_sound.get(root, ()):
                    found.setdefault(root, merit)
    return list(found.items())


def _whole(text: str, reading: str, near: Neighbours) -> Steps:
    """名残 as its kanji would have it: めいざん, なのこり."""
    found = [("", 0.0)]
    for literal in text[:3]:
        uses = {base: len(holders[literal]) for base, holders in near.by_sound.items() if literal in holders}
        usual = sorted(uses, key=lambda base: -uses[base])[:3]
        found = [(start + base, merit - n / 20) for start, merit in found for n, base in enumerate(usual)]
    return [(spoken, MISREADINGS["other reading"] + merit) for spoken, merit in found if len(text) < 4]


def _wider(piece: str, near: Neighbours) -> Steps:
    """Where its kanji offer too little: any syllable changed, and then like readings of other kanji."""
    found = {
        base: 0.3 for base in near.by_sound if len(base) == len(piece) and {base[0], base[-1]} & set(piece)
    }
    found = found or {
        base: 0.3 for base in near.by_sound if len(base) == len(piece) + 1 and base[0] == piece[0]
    }
    if len(piece) == 1:
        found |= {base: 0.3 for base in near.by_sound if len(base) == 1}
    for match in _SYLLABLE.finditer(piece):
        own, start, end = match[0], piece[: match.start()], piece[match.end() :]
        forms = kanji.voiced(own), unvoiced(own), _LONG.sub("", own), _SHORT.sub(r"\g<0>う", own)
        found |= {start + form + end: 0.5 for form in forms if form}
    return [(text, merit) for text, merit in found.items() if text != piece]


def _joined(changed: list[str], pieces: list[str]) -> str:
    """With っ and ぱ only where Japanese has them. Empty for what cannot be said."""
    changed = list(changed)
    for place in range(1, len(changed)):
        before, own = changed[place - 1], changed[place]
        if before.endswith("っ") and own[0] in "はひふへほ":
            changed[place] = kanji.half_voiced(own)
        elif before.endswith("っ") and own[0] not in "かきくけこさしすせそたちつてとぱぴぷぺぽ":
            return ""
        elif own[0] in "ぱぴぷぺぽ" and before[-1] not in "っん" and before != pieces[place - 1]:
            changed[place] = unvoiced(own)
    spoken = "".join(changed)
    return "" if spoken.startswith(("ぢ", "づ")) else spoken
