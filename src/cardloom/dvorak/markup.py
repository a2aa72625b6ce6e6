"""The HTML sanitizer, and the allowlist of what a card may hold."""

from __future__ import annotations

import html
import re
from difflib import SequenceMatcher
from functools import lru_cache
from html.entities import html5
from itertools import accumulate
from typing import TYPE_CHECKING, Final

from cardloom.dvorak.imports import resolve_relative

if TYPE_CHECKING:
    import nh3

ALLOWED_TAGS: Final = frozenset(
    """a abbr acronym address b bdi bdo big blockquote br caption center cite code col colgroup dd
    del dfn div dl dt em font h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark nobr ol p pre q rp rt ruby
    s samp small span strike strong sub sup table tbody td tfoot th thead tr tt u ul var wbr
    """.split()
)
VOID: Final = ("br", "hr", "img", "col", "wbr")
_DROPPED_WHOLE = {"script", "style"}
_OTHER_ELEMENTS = frozenset(
    """applet area audio base basefont blink body button embed form frame frameset head html iframe
    input link marquee math meta object select source svg textarea video""".split()
)
_CELL = {"colspan", "rowspan", "valign", "bgcolor", "width", "height"}
_ALLOWED_ATTRIBUTES = {
    "*": {"style", "align", "dir", "lang", "title"},
    "a": {"href"},
    "font": {"color", "face", "size"},
    "img": {"src", "alt", "width", "height"},
    "ol": {"start", "type"},
    "ul": {"type"},
    "table": {"border", "cellpadding", "cellspacing", "bgcolor", "width"},
    "tr": {"bgcolor", "valign"},
    "td": _CELL,
    "th": _CELL,
}
# None of these can load a file or move out of the card.
_ALLOWED_STYLES = set(
    """background-color border border-bottom border-collapse border-color border-left border-radius
    border-right border-style border-top border-width color float font-family font-size font-style
    font-variant font-weight height letter-spacing line-height list-style-type margin margin-bottom
    margin-left margin-right margin-top padding text-align text-decoration text-indent text-shadow
    text-transform vertical-align white-space width""".split()
)
_TAG = r"""</?([a-zA-Z][\w:-]*+)(?:[\s/](?:=\s*+"[^"]{0,2000}+"|[^<>])*+)?>"""
_TOKEN = re.compile(rf"{_TAG}|<!--(?:[^<>]|<(?!!--)|(?<!--)>)*+>|<|&(#?\w*+;?)")
_CLEAN_TAG = re.compile(r"""</?(\w+)(?:"[^"]*"|[^">])*>""")
_SPACES = re.compile(r"[ \t\n\r\f]+")
_PIECE = re.compile(rf"{_CLEAN_TAG.pattern}|&#?\w+;|.", re.DOTALL)
_WORD = re.compile(r"\w+|.", re.DOTALL)
_WORD_BREAKS = frozenset("br p div li td th dt dd hr h1 h2 h3 h4 h5 h6".split())


def as_markup(plain: str) -> str:
    """Write plain text as HTML that shows it exactly, line breaks included."""
    return "<br>".join(html.escape(plain, quote=False).splitlines())


def as_plain(markup: str) -> str:
    """The words of clean HTML, on one line."""
    words = _CLEAN_TAG.sub(lambda tag: " " if tag[1] in _WORD_BREAKS else "", markup)
    return one_line(html.unescape(words))


def reworded(markup: str, plain: str) -> str:
    """Clean HTML that says `plain` instead. A word takes the formatting of the one it replaces."""
    # Each character of the old words, as it was written, and the tags before it.
    old, written, tags = "", list[str](), [""]
    for piece in _PIECE.finditer(markup):
        is_break = piece[1] in _WORD_BREAKS
        text = " " * is_break if piece[1] else html.unescape(piece[0])[:1]
        if piece[1] and piece[1] != "br":
            tags[-1] += piece[0]
        if text and (text != " " or old[-1:] not in ("", " ")):
            old += text
            written.append("" if is_break and piece[1] != "br" else piece[0])
            tags.append("")
        elif piece[1] == "br":
            tags[-1] += piece[0]
    before, after = _WORD.findall(old), _WORD.findall(plain)
    starts, out = [0, *accumulate(map(len, before))], ""
    for change, i, j, k, m in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        span = range(starts[i], starts[j])
        new = html.escape("".join(after[k:m]), quote=False).replace("\n", "<br>")
        if change == "equal":
            out += "".join(tags[n] + written[n] for n in span)
        elif span:
            out += tags[span[0]] + new + "".join(tags[n] for n in span[1:])
        else:
            closing = re.match(r"(?:</\w+>)*", tags[span.start])
            out += (closed := closing[0] if closing else "") + new
            tags[span.start] = tags[span.start].removeprefix(closed)
    out += tags[-1]
    return out if as_plain(out) == one_line(plain) else as_markup(plain)


def nesting(markup: str) -> int:
    """How deep the tags of clean HTML go."""
    tags = (tag[0] for tag in _CLEAN_TAG.finditer(markup) if tag[1] not in VOID)
    return max(accumulate(-1 if tag[1] == "/" else 1 for tag in tags), default=0)


def one_line(text: str) -> str:
    return _SPACES.sub(" ", text).strip(" ")


def clean_html(markup: str) -> str:
    """Keep formatting, lists, tables and pictures; nothing that runs. Tags come out balanced."""
    return clean(markup, "")[0]


@lru_cache(maxsize=4096)
def clean(markup: str, file: str) -> tuple[str, tuple[str, ...]]:
    """Clean HTML with its pictures' paths joined to `file`'s folder, and the tags removed."""
    markup = one_line(markup)
    if "<" not in markup and "&" not in markup:
        return html.escape(markup, quote=False), ()
    closed = set(re.findall(r"</([\w:-]+)", markup.lower()))
    removed: dict[str, None] = {}

    def escape_non_tags(token: re.Match[str]) -> str:
        name, entity = (token[1] or "").lower(), token[2]
        if entity is not None:
            return token[0] if entity in html5 or entity[:1] == "#" else "&amp;" + entity
        if name in ALLOWED_TAGS:
            return token[0]
        if name in closed or name in _DROPPED_WHOLE or name in _OTHER_ELEMENTS:
            removed[name] = None
            return token[0] if name in _DROPPED_WHOLE else ""
        # A browser would lose `<player>` and `a<b`, which are words.
        return "" if token[0].startswith("<!--") else html.escape(token[0], quote=False)

    return one_line(_sanitizer(file).clean(_TOKEN.sub(escape_non_tags, markup))), tuple(removed)


@lru_cache(maxsize=64)
def _sanitizer(file: str) -> nh3.Cleaner:
    import nh3

    def filter_attribute(_tag: str, attribute: str, value: str) -> str | None:
        if attribute == "src":
            return resolve_relative(file, value.strip())
        if attribute == "href":
            return value if value.lower().startswith(("http://", "https://")) else None
        return value

    return nh3.Cleaner(
        tags=set(ALLOWED_TAGS),
        clean_content_tags=_DROPPED_WHOLE,
        attributes=_ALLOWED_ATTRIBUTES,
        attribute_filter=filter_attribute,
        url_schemes={"http", "https", "data"},
        filter_style_properties=_ALLOWED_STYLES,
    )
