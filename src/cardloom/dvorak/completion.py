"""What may be written at a place in a `.ddd` file."""

from __future__ import annotations

import re
from collections.abc import Collection

from cardloom.deck.colors import NAMED_COLORS
from cardloom.deck.completion import Completion, Suggestion
from cardloom.dvorak.attributes import COLOURS, DEFAULTS, NAMES, PICTURES, canonical

_NOT_CODE = re.compile(r'"(?:[^"\\]+|\\.)*+"|/\*.*?\*/', re.DOTALL)
_TAG = re.compile(r"(?:^|(?<=\}))[ \t]*+([\w-]++)\s*+\{", re.MULTILINE)
_RULE = re.compile(r"\s*+(?:([\w-]++)\s*+:\s*+)?([\w./-]*+)")


def complete_ddd(
    before: str, *, text: str, pictures: Collection[str], layouts: Collection[str]
) -> Completion:
    """`before` is `text` up to the place."""
    code = _NOT_CODE.sub("''", before)
    rule = _RULE.fullmatch(code, max(code.rfind("{"), code.rfind(";")) + 1)
    if not rule or code.rfind("{") <= code.rfind("}"):
        return Completion(0, [])
    attribute = canonical(rule[1] or "")
    if rule[1] is None:
        choices = [
            Suggestion(name, "property", DEFAULTS.get(name, ""), after=": ") for name in NAMES
        ]
    elif attribute in COLOURS:
        choices = [Suggestion(name, "color", value) for name, value in NAMED_COLORS.items()]
    else:
        words = {
            "parent": _TAG.findall(_NOT_CODE.sub("", text)),
            "layout": layouts,
            **dict.fromkeys(PICTURES, pictures),
        }
        choices = [
            Suggestion(word, "word") for word in dict.fromkeys(words.get(attribute or "", ()))
        ]
    return Completion(len(rule[2]), choices)
