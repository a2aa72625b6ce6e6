"""A table's variables. Values are frozen on the way in, so that undo can share them."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from types import MappingProxyType
from typing import Any, Final, Literal, Protocol, Self

Scope = tuple[Literal["seat", "secret", "card", "stack"], int | str]
ScopedValues = dict[Scope, Mapping[str, Any]]

NOTHING: Final[Mapping[str, Any]] = MappingProxyType({})
_EMPTY: Final[Mapping[str, Any]] = {}
_REQUIRED: Final = object()
_PLAIN: Final = frozenset({int, bool, str, type(None)})
_store, _store_all = dict.__setitem__, dict.update


def freeze(value: object) -> Any:
    """Turn lists to tuples and dicts to read-only ones; refuse what a saved game cannot hold."""
    if isinstance(value, (list, tuple)):
        for each in value:
            if type(each) not in _PLAIN:
                return tuple([each if type(each) in _PLAIN else freeze(each) for each in value])
        return tuple(value)
    if value is None or isinstance(value, (int, str)):
        return value
    if isinstance(value, float) and math.isfinite(value):
        return value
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


class _Owner(Protocol):
    """The state, whose cached snapshot each write must discard."""

    cached: Any
    scoped: ScopedValues


def _writing(method: Callable[..., Any]) -> Any:
    def write(self: Variables, *arguments: Any) -> Any:
        self._owner.cached = None
        return method(self, *arguments)

    return write


class Variables(dict[str, Any]):
    """The table's own variables: a real dict, since rules read them all the time."""

    __slots__ = ("_owner",)

    def __init__(self, owner: _Owner) -> None:
        self._owner = owner

    def __setitem__(self, name: str, value: object) -> None:
        self._owner.cached = None
        _store(self, name, value if type(value) in _PLAIN else freeze(value))

    def update(self, *others: Any, **values: Any) -> None:
        self._owner.cached = None
        _store_all(self, _frozen(dict(*others, **values) if others else values))

    def setdefault(self, name: str, default: Any = None) -> Any:
        if name not in self:
            self[name] = default
        return self[name]

    def __ior__(self, other: Any) -> Self:  # type: ignore[override,misc]
        self.update(other)
        return self

    def __reduce__(self) -> Any:
        """A copy is a plain dict, apart from the table."""
        return dict, (self.copy(),)

    __delitem__, clear = _writing(dict.__delitem__), _writing(dict.clear)
    pop, popitem = _writing(dict.pop), _writing(dict.popitem)


def _frozen(values: dict[str, Any]) -> dict[str, Any]:
    """In place."""
    if not _PLAIN.issuperset(map(type, values.values())):
        for name, value in values.items():
            if type(value) not in _PLAIN:
                values[name] = freeze(value)
    return values


class ScopedVariables(MutableMapping[str, Any]):
    """The variables of one seat, card or stack. A write replaces them all: snapshots share them."""

    __slots__ = ("_owner", "_scope")

    def __init__(self, owner: _Owner, scope: Scope) -> None:
        self._owner, self._scope = owner, scope

    def __getitem__(self, name: str) -> Any:
        return self._owner.scoped.get(self._scope, _EMPTY)[name]

    def get(self, name: str, default: Any = None) -> Any:
        return self._owner.scoped.get(self._scope, _EMPTY).get(name, default)

    def __contains__(self, name: object) -> bool:
        return name in self._owner.scoped.get(self._scope, _EMPTY)

    def __iter__(self) -> Iterator[str]:
        return iter(self._owner.scoped.get(self._scope, _EMPTY))

    def __len__(self) -> int:
        return len(self._owner.scoped.get(self._scope, _EMPTY))

    def __setitem__(self, name: str, value: object) -> None:
        owner, scope = self._owner, self._scope
        frozen = value if type(value) in _PLAIN else freeze(value)
        owner.scoped[scope] = {**owner.scoped.get(scope, _EMPTY), name: frozen}
        owner.cached = None

    def update(self, *others: Any, **values: Any) -> None:
        given = _frozen(dict(*others, **values) if others else values)
        self._replace({**self._owner.scoped.get(self._scope, _EMPTY), **given})

    def __delitem__(self, name: str) -> None:
        self.pop(name)

    def pop(self, key: str, default: Any = _REQUIRED) -> Any:
        values = self._owner.scoped.get(self._scope, _EMPTY)
        if key not in values and default is not _REQUIRED:
            return default
        rest = dict(values)
        value = rest.pop(key)
        self._replace(rest)
        return value

    def clear(self) -> None:
        self._replace({})

    def __repr__(self) -> str:
        return repr(dict(self))

    def _replace(self, values: dict[str, Any]) -> None:
        self._owner.cached = None
        if values:
            self._owner.scoped[self._scope] = values
        else:
            self._owner.scoped.pop(self._scope, None)
