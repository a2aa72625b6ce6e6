"""The check for formatting that was meant to take effect, but prints as it is written."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cardloom.deck.shapes import Lettering
from cardloom.typeset.checks.marks import Mark, PrintFinding

_MAX_QUOTE_LENGTH = 40
# Patterns stay as text, since most decks never need them.
_HTML = (
    r"(?i)</?(b|i|u|s|em|strong|sup|sub|small|big|strike|del|br|hr|p|div|span|font|img|ul|ol|li"
    r"|center|h[1-6]|tt|code|a)(?: +[\w-]+ *=[^<>]{0,200})? */?>"
    r"|&(?:nbsp|amp|lt|gt|quot|apos|[mn]dash|bull|hellip|shy|times|#\d{2,6}|#x[0-9a-f]{2,5});"
)
_TAG = r"\{\{|(\{/?(size|font|sc)(?::[^{}]*)?\})"
_MARKERS = {
    **{tag: f"write `{{{tag}}}…{{/{tag}}}`" for tag in ("b", "i", "u", "s", "sup", "sub")},
    "strong": "write `{b}…{/b}`",
    "em": "write `{i}…{/i}`",
    **dict.fromkeys(("strike", "del"), "write `{s}…{/s}`"),
    **dict.fromkeys(("small", "big"), "write `{size:80%}…{/size}`"),
    **dict.fromkeys(("br", "p", "div"), "start a new line in the cell, or write `\\n` in a script"),
    **dict.fromkeys(("ul", "ol", "li"), "start each line with `- `, and give the box a `bullet`"),
    **dict.fromkeys(("span", "font"), "write `{color:red}`, `{size:80%}` or `{font:NAME}`"),
    "img": "write `{icon:NAME}`",
    "": "type the character itself",
}
_USAGE = {
    "size": "write `{size:150%}…{/size}`, with a size above 0 in `%`, `pt`, `mm`, `in` or units",
    "font": "write `{font:NAME}…{/font}`",
    "sc": "write `{sc}…{/sc}`",
}


def check_markup(mark: Mark, shape: Lettering) -> Iterator[PrintFinding]:
    printed = "\n".join([run.value for run in shape.runs if run.kind == "text"])
    if ("<" in printed or "&" in printed) and (html := re.search(_HTML, printed)):
        message = f"{mark.name} prints the HTML `{html[0][:_MAX_QUOTE_LENGTH]}` as it is written"
        fix = _MARKERS.get((html[1] or "").lower(), "remove it; cards use markers, such as `{b}`")
        yield mark.finding("P010", message, fix, shape.text)._replace(quote=html[0])
    tags = re.findall(_TAG, shape.text) if "{" in printed else []
    # A faulty opening tag leaves its closing one as text too.
    for tag, name in sorted(tags, key=lambda found: found[0].startswith("{/")):
        if tag and tag in printed:
            message = f"{mark.name} prints `{tag[:_MAX_QUOTE_LENGTH]}` as it is written"
            finding = mark.finding("P010", message, _USAGE[name], (shape.text, "marker"))
            yield finding._replace(quote=tag)
            break
