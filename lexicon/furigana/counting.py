"""Numbers and their counters, which change each other's sound: 三本, 一匹, 二十日."""

import re
import unicodedata

from lexicon.script import script_of

_DIGITS = ("れい", "いち", "に", "さん", "よん", "ご", "ろく", "なな", "はち", "きゅう")
UNITS = {"十": "じゅう", "百": "ひゃく", "千": "せん", "万": "まん", "億": "おく", "兆": "ちょう"}
_SOUNDS = dict(zip("〇一二三四五六七八九", _DIGITS, strict=True)) | UNITS | {"何": "なん", "数": "すう"}


def _table(text: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in text.split())


# Those that the tokenizer may read otherwise, or give with a sound already changed.
COUNTERS = _table(
    """本:ほん 匹:ひき 杯:はい 分:ふん 泊:はく 歩:ほ 発:はつ 票:ひょう 品:ひん 遍:へん 編:へん 敗:はい
    班:はん 拍:はく 辺:へん 片:へん 波:は 階:かい 回:かい 軒:けん 件:けん 個:こ 足:そく 冊:さつ 歳:さい
    才:さい 頭:とう 通:つう 着:ちゃく 点:てん 人:にん 名:めい 日:にち 月:がつ 年:ねん 時:じ 円:えん
    度:ど 列:れつ 行:ぎょう 枚:まい 台:だい 代:だい 羽:わ 位:い 割:わり 倍:ばい 番:ばん 秒:びょう
    周:しゅう 週:しゅう 種:しゅ 色:しょく 国:こく 社:しゃ 校:こう 曲:きょく 巻:かん 章:しょう 話:わ
    便:びん 食:しょく 戦:せん 勝:しょう 等:とう 体:たい 対:たい 滴:てき 畳:じょう 部:ぶ 門:もん 問:もん
    文:ぶん 語:ご 字:じ 段:だん 面:めん 次:じ ヶ月:かげつ ヵ月:かげつ カ月:かげつ か月:かげつ
    ケ月:かげつ 箇月:かげつ か所:かしょ ヶ所:かしょ カ所:かしょ か国:かこく ヶ国:かこく カ国:かこく
    曜日:ようび 人前:にんまえ"""
)
# One and two of these are ひと and ふた.
_NATIVE = _table(
    """晩:ばん 口:くち 箱:はこ 袋:ふくろ 皿:さら 切れ:きれ 組:くみ 粒:つぶ 束:たば 駅:えき 部屋:へや
    桁:けた 通り:とおり 回り:まわり 房:ふさ 握り:にぎり 冬:ふゆ 夏:なつ 株:かぶ 缶:かん 瓶:びん
    柱:はしら 棟:むね 坪:つぼ"""
)
COUNTERS |= _NATIVE
_THINGS = _table("一:ひと 二:ふた 三:みっ 四:よっ 五:いつ 六:むっ 七:なな 八:やっ 九:ここの")
_DAYS = _table("二:ふつ 三:みっ 四:よっ 五:いつ 六:むい 七:なの 八:よう 九:ここの 十:とお 二十:はつ")
_LAST_DIGIT = {
    "月": _table("四:し 七:しち 九:く"),
    "時": _table("四:よ 七:しち 九:く"),
    **{counter: {"四": "よ"} for counter in ("年", "円", "人", "人前", "次")},
}
_VOICED_AFTER_N = _table("本:ぼん 匹:びき 杯:ばい 階:がい 軒:げん 足:ぞく 遍:べん 百:びゃく 千:ぜん")
_H_TO_P = str.maketrans("はひふへほ", "ぱぴぷぺぽ")
_K, _S_AND_T, _H, _P = "かきくけこ", "さしすせそたちつてと", "はひふへほ", "ぱぴぷぺぽ"
_DOUBLES = dict.fromkeys("一八十", _K + _S_AND_T + _H + _P) | dict.fromkeys("六百", _K + _H + _P)


def read(numeral: str, counter: str = "", sound: str = "") -> tuple[str, str]:
    """The sounds of the number and of the counter, whose sound by itself is `sound`."""
    number = _in_kanji(numeral)
    if irregular := _irregular(number, counter):
        return irregular
    said, last = _spoken(number), number[-1]
    if last in _LAST_DIGIT.get(counter, ()):
        return said.removesuffix(_SOUNDS[last]) + _LAST_DIGIT[counter][last], sound
    if script_of(counter[:1]) == "katakana" and counter not in COUNTERS and last != "十":
        return said, sound  # いちキロ, but じゅっキロ
    return _joined(said, last, counter, sound)


def _irregular(number: str, counter: str) -> tuple[str, str] | None:
    if counter == "つ" and number in _THINGS:
        return _THINGS[number], "つ"
    if counter == "人" and number in ("一", "二"):
        return _THINGS[number], "り"
    if counter == "日" and number in _DAYS:
        return _DAYS[number], "か"
    if counter == "日" and number.endswith("十四"):
        return _spoken(number[:-1]) + "よっ", "か"
    if counter in _NATIVE and number in ("一", "二"):
        return _THINGS[number], _NATIVE[counter]
    return None


def _joined(said: str, last: str, counter: str, sound: str) -> tuple[str, str]:
    if sound and sound[0] in _DOUBLES.get(last, ""):
        return said[:-1] + "っ", sound[0].translate(_H_TO_P) + sound[1:]
    if last in "三何千万" and counter in _VOICED_AFTER_N:
        return said, _VOICED_AFTER_N[counter]
    if said.endswith("ん") and counter not in _VOICED_AFTER_N and counter in COUNTERS.keys() - _NATIVE.keys():
        return said, sound[:1].translate(_H_TO_P) + sound[1:]
    return said, sound


def _spoken(number: str) -> str:
    said = ""
    for before, character in zip(" " + number, number, strict=False):
        sound = _SOUNDS.get(character, "てん")
        # After 万 or 千 a unit begins a new group: 一万千.
        if character in "百千兆" and before not in "万億兆千 ":
            said, sound = _joined(said, before, character, sound)
        said += sound
    return said


def _in_kanji(numeral: str) -> str:
    """1,200 and 一二〇〇 are 千二百. 二三, two or three, stays as it is."""
    text = unicodedata.normalize("NFKC", numeral).replace(",", "")
    if re.fullmatch("[〇一二三四五六七八九]{3,}|[一二三四五六七八九]〇", text):
        text = text.translate(str.maketrans("〇一二三四五六七八九", "0123456789"))
    return re.sub(r"(?<![.\d])\d{1,16}|\d", lambda figures: _written(int(figures[0])), text) or "〇"


def _written(value: int) -> str:
    for unit, size in (("兆", 10**12), ("億", 10**8), ("万", 10**4), ("千", 1000), ("百", 100), ("十", 10)):
        if value >= size:
            count, rest = divmod(value, size)
            return _written(count) * (count > 1 or size > 1000) + unit + _written(rest) * bool(rest)
    return "〇一二三四五六七八九"[value]
