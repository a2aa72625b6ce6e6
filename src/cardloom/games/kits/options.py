"""The kits' options: numbers with bounds, and lists."""

from __future__ import annotations

import csv
from functools import lru_cache

from cardloom.table import Option


class NumberOption(Option[int]):
    def __init__(self, default: int, least: int, most: int, *, help: str) -> None:  # noqa: A002
        super().__init__(default, help=help)
        self.least, self.most = least, most

    def _read(self, given: object) -> int:
        value = super()._read(given)
        if not self.least <= value <= self.most:
            wanted = f"from {self.least} to {self.most:,}"
            raise ValueError(f"the option `{self.name}` is {wanted}, not `{given}`")
        return value


class ListOption(Option[str]):
    """A list in `cardloom.toml`. Everywhere else it is text, with commas between the items."""

    def _read(self, given: object) -> str:
        parts = given if isinstance(given, list | tuple) else [given]
        if not all(type(part) in (str, int) for part in parts):
            raise ValueError(f"the option `{self.name}` is a list, not `{given}`")
        words = items(given) if isinstance(given, str) else [str(part).strip() for part in parts]
        return ", ".join(_quoted(word) for word in words if word)


class NumbersOption(ListOption):
    """One whole number, or a list of them."""

    def __init__(self, default: str, least: int, most: int, *, help: str) -> None:  # noqa: A002
        super().__init__(default, help=help)
        self._item = NumberOption(least, least, most, help=help)

    def _read(self, given: object) -> str:
        self._item.name = self.name
        return ", ".join(
            str(self._item._read(each)) for each in items(super()._read(given)) or [""]
        )


def items(text: str) -> list[str]:
    """The items of a list option's value. One that holds a comma is in double quotes."""
    row = next(csv.reader([" ".join(text.split())], skipinitialspace=True), [])
    return [word.strip() for word in row if word.strip()]


def _quoted(word: str) -> str:
    return '"' + word.replace('"', '""') + '"' if "," in word or '"' in word else word


@lru_cache(maxsize=64)
def kinds_of(text: str) -> frozenset[str]:
    """A list of kinds, as definitions hold them."""
    return frozenset(kind.casefold() for kind in items(text))
