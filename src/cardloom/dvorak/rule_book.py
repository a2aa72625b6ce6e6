"""Pagination of long HTML into pieces that each fit a card."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from cardloom.deck.problems import Span
from cardloom.dvorak.limits import MAX_RULE_CARDS, limit_error
from cardloom.dvorak.markup import VOID, as_plain

_TOKEN = re.compile(r"""<(?:"[^"]*"|[^">])*>|(?:&#?\w+;|[^<\s]){1,30}\s*|\s+""")
_NAME = re.compile(r"</?(\w+)")
_MAX_TOKENS_ON_A_CARD = 600


class _OpenElement(NamedTuple):
    name: str
    tag: str
    items: int = 0


def split_rules(markup: str, fits: Callable[[str], bool], place: Span) -> list[str]:
    """Raises ProblemError if there would be too many pieces."""
    pieces = list(islice(_paginate(markup, fits), MAX_RULE_CARDS + 1))
    if len(pieces) > MAX_RULE_CARDS:
        raise limit_error(f"the rule book takes over {MAX_RULE_CARDS} cards", "shorten it", place)
    return pieces


def _paginate(markup: str, fits: Callable[[str], bool]) -> Iterator[str]:
    """Cut between words, closing the open tags at each cut and opening them again after it."""
    tokens = _TOKEN.findall(markup)
    opened: list[_OpenElement] = []
    while tokens:
        ahead = tokens[:_MAX_TOKENS_ON_A_CARD]
        ends = range(1, len(ahead) + 1)
        end = bisect_left(ends, True, key=lambda n: not fits(_piece(opened, ahead[:n])))
        end = _best_break(tokens, max(end, 1))
        piece = _piece(opened, tokens[:end])
        if as_plain(piece) or "<img" in piece:
            yield piece
        opened, tokens = _still_open(opened, tokens[:end]), tokens[end:]


def _best_break(tokens: Sequence[str], end: int) -> int:
    """Prefer the start of a nearby block, and leave no heading at the foot of a card."""
    while end < len(tokens) and tokens[end].startswith(("</", " ")):
        end += 1
    if end == len(tokens):
        return end
    nearby = range(end, max(end * 2 // 3, 1), -1)
    for cut in nearby:
        before = "".join(tokens[max(cut - 2, 0) : cut]).rstrip()
        starts_block = re.match(r"<(p|li|tr|ul|ol|table|h\d)\b", tokens[cut])
        if starts_block and not re.search(r"(</h\d|<[uo]l|<tbody)>$", before):
            return cut
    return end


def _piece(opened: Sequence[_OpenElement], tokens: Sequence[str]) -> str:
    reopened = "".join(map(_reopened, opened, [*opened[1:], None]))
    closed = "".join(f"</{each.name}>" for each in reversed(_still_open(opened, tokens)))
    return reopened + "".join(tokens) + closed


def _reopened(element: _OpenElement, child: _OpenElement | None) -> str:
    if element.name == "li":
        return '<li style="list-style-type:none">'
    if element.name != "ol":
        return element.tag
    first = re.search(r' start="(\d{1,9})"', element.tag)
    finished_items = element.items - 1 if child else element.items
    number = (int(first[1]) if first else 1) + finished_items
    # Of two attributes with one name, a browser takes the first.
    return f'<ol start="{number}"{element.tag[3:]}'


def _still_open(opened: Sequence[_OpenElement], tokens: Sequence[str]) -> list[_OpenElement]:
    stack = list(opened)
    for token in tokens:
        if not (found := _NAME.match(token)) or found[1] in VOID:
            continue
        if token.startswith("</"):
            del stack[-1:]
            continue
        if found[1] == "li" and stack:
            stack[-1] = stack[-1]._replace(items=stack[-1].items + 1)
        stack.append(_OpenElement(found[1], token))
    return stack
