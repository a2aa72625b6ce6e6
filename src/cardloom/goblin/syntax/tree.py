"""The syntax tree. Every part knows where it was written."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from cardloom.deck.problems import Span


class Name(NamedTuple):
    """A bare word, as a value or as the name of something."""

    span: Span
    text: str


class Number(NamedTuple):
    span: Span
    value: float


class Length(NamedTuple):
    """A number with a unit, such as `8pt`."""

    span: Span
    millimetres: float


class ColorLiteral(NamedTuple):
    span: Span
    value: str


class Ref(NamedTuple):
    """`[name]`, or in a string `[name:0N]` with N as `padding`."""

    span: Span
    name: str
    padding: int = 0


class String(NamedTuple):
    span: Span
    parts: tuple[str | Ref, ...]

    @property
    def literal(self) -> str | None:
        """The text, if no value is inserted in it."""
        texts = [part for part in self.parts if isinstance(part, str)]
        return "".join(texts) if len(texts) == len(self.parts) else None


class Case(NamedTuple):
    """`Enum.Case`."""

    span: Span
    enum: Name
    case: Name


class Operation(NamedTuple):
    span: Span
    operator: str
    operands: tuple[Expr, ...]


class Conditional(NamedTuple):
    """`if ... then ... else ...`."""

    span: Span
    condition: Expr
    then: Expr
    otherwise: Expr


class Apply(NamedTuple):
    span: Span
    function: Name
    arguments: tuple[Expr, ...]


class Broken(NamedTuple):
    """Stands for a value that could not be read, and has been reported."""

    span: Span


Expr = (
    Name
    | Number
    | Length
    | ColorLiteral
    | Ref
    | String
    | Case
    | Operation
    | Conditional
    | Apply
    | Broken
)


class Setting(NamedTuple):
    """A property or an argument. `variable` is the name after `as`."""

    name: Name
    value: Expr
    variable: Name | None = None
    from_style: bool = False


class Let(NamedTuple):
    name: Name
    value: Expr


class Draw(NamedTuple):
    """A shape. Only containers have a body."""

    name: Name
    label: str
    settings: tuple[Setting, ...]
    body: tuple[Node, ...]


class Repeat(NamedTuple):
    over: Expr
    variable: Name
    body: tuple[Node, ...]


class If(NamedTuple):
    condition: Expr
    body: tuple[Node, ...]
    otherwise: tuple[Node, ...] = ()


class Call(NamedTuple):
    name: Name
    arguments: tuple[Setting, ...]
    values: tuple[Expr, ...] = ()
    """Those on the call's own line, for the first parameters."""


Node = Let | Draw | Repeat | If | Call


class Field(NamedTuple):
    """A parameter or a column. `value` is its default, or a virtual column's formula."""

    name: Name
    type: Name
    value: Expr | None = None
    virtual: bool = False
    heading: Name | None = None
    """The text after `from`. Its span starts at that word."""


class EnumBlock(NamedTuple):
    name: Name
    cases: tuple[Name, ...]


class SheetBlock(NamedTuple):
    name: Name
    columns: tuple[Field, ...]


class TemplateBlock(NamedTuple):
    name: Name
    parameters: tuple[Field, ...]
    body: tuple[Node, ...]


class StyleBlock(NamedTuple):
    name: Name
    settings: tuple[Setting, ...]


class KeywordsBlock(NamedTuple):
    """With no `entries`, its keywords are the rows of the sheet of its name."""

    name: Name
    entries: tuple[Let, ...]
    """Each is named by its keyword."""


class TranslationsBlock(NamedTuple):
    name: Name


class CardBlock(NamedTuple):
    name: Name
    settings: tuple[Setting, ...]
    faces: tuple[tuple[Name, Call], ...]
    """Each `Front`, `Back` or panel of the box, with the template it calls."""


Declaration = (
    EnumBlock
    | SheetBlock
    | TemplateBlock
    | StyleBlock
    | KeywordsBlock
    | TranslationsBlock
    | CardBlock
    | Let
)


def span_of(node: Node) -> Span:
    """The part of its first line that messages point at."""
    if isinstance(node, If):
        return node.condition.span
    return node.over.span if isinstance(node, Repeat) else node.name.span


def walk(body: tuple[Node, ...]) -> Iterator[Node]:
    """Every node of a block and of the blocks inside it, as written."""
    waiting = list(reversed(body))
    while waiting:
        node = waiting.pop()
        yield node
        if isinstance(node, If):
            waiting += reversed(node.otherwise)
        if isinstance(node, If | Repeat | Draw):
            waiting += reversed(node.body)
