"""A game's variants, as `--option KEY=VALUE` and the browser choose them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final, Generic, Self, TypeVar, overload

T = TypeVar("T", bool, int, str)

_SWITCH: Final = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}


class Option(Generic[T]):
    """Declared on a game's class; on a game it reads as the chosen value."""

    def __init__(self, default: T, choices: Sequence[T] = (), *, help: str = "") -> None:  # noqa: A002
        self.default: T = default
        self.choices: tuple[T, ...] = tuple(choices)
        self.help = help
        self.name = ""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, game: None, owner: type) -> Self: ...
    @overload
    def __get__(self, game: object, owner: type) -> T: ...
    def __get__(self, game: object, owner: type) -> Self | T:
        # A game keeps its chosen values in its own attributes, which hide this.
        return self if game is None else self.default

    def _read(self, given: object) -> T:
        """Take a value or its text. Raises ValueError."""
        value: Any = given
        if isinstance(given, str) and isinstance(self.default, bool):
            value = _SWITCH.get(given.strip().lower())
        elif isinstance(given, str) and isinstance(self.default, int):
            digits = given.strip().removeprefix("-")
            value = int(given) if digits.isdecimal() and len(digits) < 19 else None
        if type(value) is type(self.default) and (not self.choices or value in self.choices):
            return value
        kinds = {bool: "on or off", int: "a whole number", str: "text"}
        wanted = " or ".join(map(str, self.choices)) or kinds[type(self.default)]
        shown = f"`{given}`" if str(given).strip() else "empty"
        raise ValueError(f"the option `{self.name}` is {wanted}, not {shown}")


def options_of(game: type) -> dict[str, Option[Any]]:
    members = {name: each for base in reversed(game.__mro__) for name, each in vars(base).items()}
    return {name: each for name, each in members.items() if isinstance(each, Option)}
