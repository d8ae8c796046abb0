"""Comments and HTML-like tags."""

import re

_UNREAD = (
    "ref|references|math|chem|ce|gallery|imagemap|timeline|score|graph|hiero|syntaxhighlight|source|pre|"
    "includeonly|templatedata|mapframe|maplink|inputbox|categorytree|indicator|charinsert|script|style|rt|rp"
)
_TRANSPARENT = (
    "a|abbr|b|bdi|bdo|big|cite|code|data|del|dfn|em|font|i|ins|kbd|mark|noinclude|nowiki|onlyinclude|q|rb|rtc|"
    "ruby|s|samp|section|small|span|strike|strong|sub|sup|templatestyles|time|tt|u|var|wbr"
)
_BREAKING = "blockquote|br|caption|center|dd|div|dl|dt|h[1-6]|hr|li|ol|p|poem|table|tbody|td|th|thead|tr|ul"

_OPENING = re.compile(rf"<(?:!--|({_UNREAD}|nowiki)(?:\s[^<>]*+|/)?>)", re.IGNORECASE | re.ASCII)
_CLOSINGS = {name: re.compile(rf"</{name}\s*>", re.IGNORECASE) for name in [*_UNREAD.split("|"), "nowiki"]}
_INLINE_TAG = re.compile(rf"</?(?:{_TRANSPARENT}|{_UNREAD})(?:\s[^<>]*+|/)?>", re.IGNORECASE)
_BREAKING_TAG = re.compile(rf"</?(?:{_BREAKING})(?:\s[^<>]*+|/)?>", re.IGNORECASE)
_TABLE_START = re.compile(r"<table\b[^<>]*+>", re.IGNORECASE)
_TABLE_END = re.compile(r"</table\s*>", re.IGNORECASE)
# A word in <code> is part of its sentence, but a piece of syntax is not.
_SYNTAX_IN_CODE = re.compile(r"<code(?:\s[^<>]*+)?>(?=[^<\n]*?(?:&lt;|&#\d|[=|{]))[^<\n]*+</code>")
_AS_ENTITIES = {ord(mark): f"&#{ord(mark)};" for mark in "[]{}|<>'=*#:!_"}


def without_unread(text: str) -> str:
    """Drops comments, references, formulas and the like with their content, and disarms <nowiki>."""
    kept, position = [], 0
    never_closed = set()
    while opening := _OPENING.search(text, position):
        kept.append(text[position : opening.start()])
        position = opening.end()
        if not opening[1]:
            end = text.find("-->", position)
            position = len(text) if end < 0 else end + 3
        elif not opening[0].endswith("/>") and (name := opening[1].lower()) not in never_closed:
            if closing := _CLOSINGS[name].search(text, position):
                if name == "nowiki":
                    kept.append(text[position : closing.start()].translate(_AS_ENTITIES))
                position = closing.end()
            else:
                never_closed.add(name)
    return "".join(kept) + text[position:]


def tables_as_wikitext(text: str) -> str:
    return _TABLE_END.sub("\n|}\n", _TABLE_START.sub("\n{|\n", text))


def without_tags(text: str) -> str:
    return _BREAKING_TAG.sub("\n", _INLINE_TAG.sub("", _SYNTAX_IN_CODE.sub("", text)))
