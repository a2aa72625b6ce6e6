"""Deck pages of the Dvorak wiki."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator

from cardloom.deck.problems import Span
from cardloom.dvorak.listing import BAR, ListedCard, Listing
from cardloom.dvorak.markup import as_plain, one_line
from cardloom.dvorak.source import DddSource

_CARD_START = re.compile(r"\{\{\s*+(?:template:)?card\s*+(?:\||<!--)", re.IGNORECASE)
_COMMENT_OR_NOWIKI = re.compile(
    r"<!--.*?(?:-->|\Z)|<nowiki>((?:[^<]|<(?!/?nowiki>))*+)</nowiki>", re.DOTALL
)
_BRACKETS = re.compile(r"\{\{|\}\}|\[\[|\]\]|\|")
_LINK = re.compile(r"\[\[([^\[\]]*+)\]\]|\[(?:https?:)?//[^\s\[\]]++ ?([^\[\]]*+)\]")
_FILE = re.compile(r"\s*(?:file|image)\s*:\s*", re.IGNORECASE)
_QUOTES = re.compile(r"'''''(?!')|'''(?!')|''(?!')")
_MARKUP = {
    "title": "name",
    "text": "text",
    "creator": "acknowledgement",
    "flavortext": "flavour",
    "flavourtext": "flavour",
    "cornervalue": "corner",
}
_INFOBOX = {"designer": "authors", "date": "date", "players": "players", "status": "status"}
# Comments and <nowiki> text are masked with control codes, which keeps the offsets.
_PADDING = "\x00"
_LITERALS = "{}[]|'<>="
_MASK = str.maketrans(_LITERALS, "".join(map(chr, range(14, 14 + len(_LITERALS)))))
_UNMASK = {hidden: f"&#{shown};" for shown, hidden in _MASK.items()}


def read_wiki(source: DddSource) -> Listing:
    listing = Listing()
    for span, (name, *fields) in _templates(source, listing):
        pairs = (field.partition("=") for field in fields)
        given = {key.strip().lower(): value.strip() for key, equals, value in pairs if equals}
        kind = name.strip().lower().removeprefix("template:")
        if kind == "card":
            if any("=" not in field and field.strip() for field in fields):
                fix = "write `name=value`; for a `|` in the text, write `&#124;`"
                listing.warn_skipped("part of this card has no parameter name", fix, span)
            listing.cards.append(_card(given, span, listing))
        elif kind == "infobox":
            if given.get("title"):
                listing.deck["name"] = _markup(given["title"])
            for key, attribute in _INFOBOX.items():
                if given.get(key):
                    listing.deck[attribute] = as_plain(_markup(given[key]))
        elif kind == "subpage":
            fix = "paste that page's text here, and import again"
            listing.warn_skipped("`Subpage` stands for cards on another page", fix, span)
    return listing


def _templates(source: DddSource, listing: Listing) -> Iterator[tuple[Span, list[str]]]:
    """Each outermost template, split at the bars that are its own."""
    text = _COMMENT_OR_NOWIKI.sub(_mask, source.text)
    cuts: list[int] = []
    depth = links = 0

    def unclosed() -> None:
        span = source.span(cuts[0] - 2, 2)
        listing.warn_skipped("this `{{` is never closed", "add `}}`, and import again", span)

    for found in _BRACKETS.finditer(text):
        mark = found[0]
        if mark == "{{":
            if depth and _CARD_START.match(text, found.start()):
                unclosed()
                depth = 0
            if not depth:
                cuts, links = [found.end()], 0
            depth += 1
        elif not depth:
            continue
        elif mark == "}}":
            if not (depth := depth - 1):
                ends = [cut - 1 for cut in cuts[1:]] + [found.start()]
                fields = [text[a:b].replace(_PADDING, "") for a, b in zip(cuts, ends, strict=True)]
                yield source.span(cuts[0] - 2, 2), fields
        elif mark != "|":
            links = links + 1 if mark == "[[" else max(links - 1, 0)
        elif depth == 1 and not links:
            cuts.append(found.end())
    if depth:
        unclosed()


def _mask(found: re.Match[str]) -> str:
    return (found[1] or "").translate(_MASK).ljust(len(found[0]), _PADDING)


def _card(given: dict[str, str], span: Span, listing: Listing) -> ListedCard:
    kind = _markup(given.pop("type", ""))
    values = {"name": ""}
    for key, value in given.items():
        if not value:
            continue
        if key in _MARKUP:
            values[_MARKUP[key]] = _markup(value)
        elif key == "image":
            values["picture"] = _FILE.sub("", value.strip("[]").partition("|")[0], 1).strip()
        elif key != "bgcolor":
            values["x-" + (re.sub(r"\W+", "-", key) or "field")] = one_line(
                value.translate(_UNMASK)
            )
        elif digits := re.fullmatch(r"#?((?:[0-9a-f]{3}){1,2})", value.lower()):
            values[BAR] = "#" + digits[1]
        else:
            listing.warn_skipped(f"`{value}` is not a `bgcolor`", "write 3 or 6 hex digits", span)
    return ListedCard(kind.title() if kind.lower() in ("action", "thing") else kind, values)


def _markup(text: str) -> str:
    lines = _LINK.sub(_link_html, text.replace("{{!}}", "|")).split("\n")
    joined = re.sub(r"\n{2,}", "<br>", "\n".join(_emphasised(line.strip()) for line in lines))
    return one_line(joined.translate(_UNMASK))


def _link_html(link: re.Match[str]) -> str:
    if link[1] is None:
        return link[2] or link[0][1:-1]
    target, *options = link[1].split("|")
    if prefix := _FILE.match(target):
        sizes = (re.fullmatch(r"\s*(\d+)(?:x\d+)?px\s*", option) for option in options)
        width = next((f" width={size[1]}" for size in sizes if size), "")
        return f'<img src="{html.escape(target[prefix.end() :].strip())}"{width}>'
    return "|".join(options) or target.lstrip(":")


def _emphasised(line: str) -> str:
    """Turn runs of apostrophes into tags, which all close at the end of the line."""
    opened: list[str] = []

    def toggle(quotes: re.Match[str]) -> str:
        names = {2: ["i"], 3: ["b"], 5: ["b", "i"]}[len(quotes[0])]
        closing = [name for name in reversed(opened) if name in names]
        opening = [name for name in names if name not in opened]
        opened[:] = [name for name in opened if name not in closing] + opening
        return "".join([*(f"</{name}>" for name in closing), *(f"<{name}>" for name in opening)])

    return _QUOTES.sub(toggle, line) + "".join(f"</{name}>" for name in reversed(opened))
