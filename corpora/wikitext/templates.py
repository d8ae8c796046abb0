"""Templates are not expanded. Those that stand inside a sentence leave their visible words; the rest go."""

import re

from corpora import limits

_SHOW_FIRST_ARGUMENT = """
    仮リンク 日本語版にない記事リンク ill ill2 illm interlanguage_link linktext visible_anchor vanchor
    読み仮名 読み仮名_ruby不使用 ruby ruby-ja ルビ ふりがな 読み nihongo
    ipa ipa2 ja en de fr la el ru zh es it ko ar
    要出典 要出典範囲 要検証範囲 疑問点範囲 独自研究範囲 誰範囲 誰範囲2 いつ範囲 訳語疑問点範囲 ilq 行内引用
    nowrap nobr small smaller big larger sup sub em strong bold b i u underline 下線 傍点 高線 center 中央
    unicode jis2004フォント 補助漢字フォント cp932フォント 拡張漢字 kbd code var abbr math mvar val formatnum
"""
_SHOW_SECOND_ARGUMENT = "lang langx rtl-lang transl interlang color colour fontsize font_size resize"
_SHOWN = dict.fromkeys(_SHOW_FIRST_ARGUMENT.split(), 1) | dict.fromkeys(_SHOW_SECOND_ARGUMENT.split(), 2)
_QUOTATIONS = {"quote", "quotation", "cquote", "bquote", "blockquote", "引用", "quote_box", "indent"}
_UNITS = {"convert", "cvt"}
_CHARACTERS = {
    "!": "&#124;",
    "=": "&#61;",
    "ndash": "–",
    "mdash": "—",
    "nbsp": " ",
    "snd": " – ",
    "'": "&#39;",
}
_TABLE_MARKS = {"(!": "{|", "!)": "|}"}

_BRACES = re.compile(r"(\{\{|\}\})")
_PARAMETER = re.compile(r"\{\{\{[^{}]*+\}\}\}")
_ARGUMENT = re.compile(r"\|((?:\[\[[^\[\]]*+\]\]|[^|])*+)")
_NAMED = re.compile(r"([^=\[<]*+)=(.*)", re.DOTALL)


class TooDeep(Exception):
    pass


def without_templates(text: str) -> str:
    if "{{" not in text:
        return text
    kept: list[str] = []
    opened: list[int] = []
    for part in _BRACES.split(_PARAMETER.sub("", text)):
        if part == "{{":
            opened.append(len(kept))
            if len(opened) > limits.NESTING:
                raise TooDeep
        elif part != "}}":
            kept.append(part)
        elif opened:
            start = opened.pop()
            kept[start:] = [_visible("".join(kept[start:]))]
    for start in opened:
        # Never closed: its name and arguments go, and the lines after them stay.
        kept[start] = "\n" + kept[start].partition("\n")[2]
    return "".join(kept)


def _visible(body: str) -> str:
    if body[:10].lower() == "formatnum:":
        body = body.replace(":", "|", 1)
    name = body.partition("|")[0].strip().lower().replace(" ", "_")
    if name in _CHARACTERS or name in _TABLE_MARKS:
        return _CHARACTERS.get(name) or _TABLE_MARKS[name]
    shown = 1 if name.startswith("lang-") else _SHOWN.get(name)
    if not (shown or name in _QUOTATIONS or name in _UNITS):
        return ""
    arguments = _arguments(body)
    if name in _UNITS:
        return arguments.get("1", "") + arguments.get("2", "")
    if name in _QUOTATIONS:
        return f"\n{arguments.get('text') or arguments.get('quote') or arguments.get('1', '')}\n"
    return arguments.get("label") or arguments.get("範囲") or arguments.get(str(shown), "")


def _arguments(body: str) -> dict[str, str]:
    arguments, unnamed = {}, 0
    for argument in _ARGUMENT.findall(body):
        if named := _NAMED.match(argument):
            arguments[named[1].strip()] = named[2].strip()
        else:
            unnamed += 1
            arguments[str(unnamed)] = argument.strip()
    return arguments
