"""A table's variables. Values are frozen on the way in, so that undo can share them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, MutableMapping
from types import MappingProxyType
from typing import Any, Final, Literal, Self

Scope = tuple[Literal["seat", "secret", "card", "stack"], int | str]
ScopedValues = dict[Scope, Mapping[str, Any]]

NOTHING: Final[Mapping[str, Any]] = MappingProxyType({})
_PLAIN: Final = frozenset({int, bool, str, type(None)})


def freeze(value: object) -> Any:
    """Turn lists to tuples and dicts to read-only ones; refuse what a saved game cannot hold."""
    if value is None or isinstance(value, int | str):
        return value
    if isinstance(value, float) and math.isfinite(value):
        return value
    if isinstance(value, list | tuple):
        return tuple(map(freeze, value))
    if isinstance(value, Mapping) and all(isinstance(key, str) for key in value):
        return MappingProxyType({key: freeze(each) for key, each in value.items()})
    raise TypeError(
        f"a variable cannot hold {value!r}; use numbers, text, True, False, None, "
        "lists of those, or dicts with text keys"
    )


def thaw(value: object) -> Any:
    """A frozen value as `json` writes and reads it."""
    if isinstance(value, tuple):
        return list(map(thaw, value))
    if isinstance(value, Mapping):
        return {key: thaw(each) for key, each in value.items()}
    return value


class Variables(dict[str, Any]):
    """The table's own variables: a real dict, since rules read them all the time."""

    __slots__ = ()

    def __setitem__(self, name: str, value: object) -> None:
        dict.__setitem__(self, name, value if type(value) in _PLAIN else freeze(value))

    def update(self, *others: Any, **values: Any) -> None:
        given = dict(*others, **values) if others else values
        for value in given.values():
            if type(value) not in _PLAIN:
                given = {name: freeze(each) for name, each in given.items()}
                break
        dict.update(self, given)

    def setdefault(self, name: str, default: Any = None) -> Any:
        if name not in self:
            self[name] = default
        return self[name]

    def __ior__(self, other: Any) -> Self:  # type: ignore[override,misc]
        self.update(other)
        return self


class ScopedVariables(MutableMapping[str, Any]):
    """The variables of one seat, card or stack. A write replaces them all, as states share them."""

    __slots__ = ("_all", "_scope")

    def __init__(self, values: ScopedValues, scope: Scope) -> None:
        self._all, self._scope = values, scope

    def __getitem__(self, name: str) -> Any:
        return self._all.get(self._scope, NOTHING)[name]

    def get(self, name: str, default: Any = None) -> Any:
        return self._all.get(self._scope, NOTHING).get(name, default)

    def __setitem__(self, name: str, value: object) -> None:
        self._all[self._scope] = {**self._all.get(self._scope, NOTHING), name: freeze(value)}

    def __delitem__(self, name: str) -> None:
        values = dict(self._all.get(self._scope, NOTHING))
        del values[name]
        if values:
            self._all[self._scope] = values
        else:
            del self._all[self._scope]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all.get(self._scope, NOTHING))

    def __len__(self) -> int:
        return len(self._all.get(self._scope, NOTHING))

    def __repr__(self) -> str:
        return repr(dict(self))
