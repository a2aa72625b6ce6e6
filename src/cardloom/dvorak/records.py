"""Records as a `.ddd` file writes them, and the way back to text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from cardloom.deck.problems import Span
from cardloom.dvorak.attributes import canonical

TAG: Final = re.compile(r"[\w-]+")
_NOWHERE = Span("")
_SAFE_BARE = re.compile(r"[\w#-]+(,? [\w#-]+)*")
_MAX_TAG_LENGTH = 40


@dataclass(frozen=True)
class Caret:
    """`^`: the parent's value."""


class Reference(NamedTuple):
    """`${parent.name}`: steps of `parent` or `deck`, then an attribute."""

    steps: tuple[str, ...]
    attribute: str

    def __str__(self) -> str:
        return "${" + ".".join((*self.steps, self.attribute)) + "}"


Part = str | Caret | Reference


@dataclass(frozen=True, slots=True)
class Assignment:
    parts: tuple[Part, ...]
    important: bool = False
    span: Span = field(default=_NOWHERE, compare=False)

    @property
    def literal(self) -> str:
        """The value with nothing expanded."""
        return "".join("^" if isinstance(part, Caret) else str(part) for part in self.parts)


@dataclass(frozen=True)
class DddRecord:
    tag: str
    settings: Mapping[str, Assignment]
    span: Span = field(default=_NOWHERE, compare=False)

    @classmethod
    def of(cls, tag: str, values: Mapping[str, str]) -> DddRecord:
        """A record of literal values: `^` and `${` are text. HTML stays HTML; see `as_markup`."""
        return cls(
            tag, {name: Assignment((text,) if text else ()) for name, text in values.items()}
        )


def fresh_tag(name: str, taken: Iterable[str]) -> str:
    """Make a tag from any text, unlike those taken and the three that have a meaning."""
    stem = "-".join(re.findall(r"\w+", re.sub("['’]", "", name.lower())))
    stem = stem[:_MAX_TAG_LENGTH].strip("-") or "card"
    used = taken if isinstance(taken, Mapping | set) else set(taken)
    tag, number = stem, 1
    while tag in used or tag in ("deck", "action", "thing"):
        # Jumping past the rest keeps a long list of equal names linear.
        number = number + 1 if number < 20 else max(number + 1, len(used))
        tag = f"{stem}-{number}"
    return tag


def write_ddd(records: Iterable[DddRecord]) -> str:
    """Write text that reads back as the same records."""
    return "\n".join(map(_block, records))


def _block(record: DddRecord) -> str:
    if not TAG.fullmatch(record.tag):
        raise ValueError(f"{record.tag!r} is not a tag")
    lines = [f"{record.tag} {{"]
    for name, setting in record.settings.items():
        if canonical(name) is None:
            raise ValueError(f"{name!r} is not an attribute")
        important = " !important" if setting.important else ""
        lines.append(f"  {name}: {_value(setting)}{important};")
    return "\n".join(lines) + "\n}\n"


def _value(setting: Assignment) -> str:
    if _SAFE_BARE.fullmatch(setting.literal):
        return setting.literal
    escaped = (
        re.sub(r'["\\^]|\$(?=\{|\Z)', r"\\\g<0>", part)
        if isinstance(part, str)
        else Assignment((part,)).literal
        for part in setting.parts
    )
    return '"' + "".join(escaped) + '"'
