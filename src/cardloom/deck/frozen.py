"""A base for frozen dataclasses that are quick to define, to make and to hash."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import MISSING, Field, FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from typing import Any, ClassVar, dataclass_transform


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(field,))
class Frozen:
    """Each subclass acts as `dataclass(frozen=True, kw_only=True)` would make it.

    That decorator compiles six methods for every class, which for the shapes would be the
    largest part of cardloom's start-up. These are written once.
    """

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]
    _defaults: ClassVar[dict[str, Any]]
    _names: ClassVar[frozenset[str]]
    _compared: ClassVar[Callable[[Any], object]]

    def __init_subclass__(cls) -> None:
        # Left without a docstring, `dataclass` would work one out, slowly.
        cls.__doc__ = cls.__doc__ or cls.__name__
        dataclass(cls, init=False, repr=False, eq=False, match_args=False, kw_only=True)
        own = fields(cls)
        cls._names = frozenset(each.name for each in own)
        cls._defaults = {each.name: each.default for each in own if each.default is not MISSING}
        cls._compared = attrgetter(*(each.name for each in own if each.compare))

    def __init__(self, **values: Any) -> None:
        state = vars(self)
        state.update(self._defaults, **values)
        if state.keys() != self._names:
            wrong = ", ".join(sorted(state.keys() ^ self._names))
            raise TypeError(f"missing or unknown fields of {type(self).__name__}: {wrong}")

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"cannot assign to field {name!r}")

    def __delattr__(self, name: str) -> None:
        raise FrozenInstanceError(f"cannot delete field {name!r}")

    def __eq__(self, other: object) -> bool:
        kind = type(self)
        return type(other) is kind and kind._compared(self) == kind._compared(other)

    def __hash__(self) -> int:
        return hash(type(self)._compared(self))

    def __repr__(self) -> str:
        shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
        return f"{type(self).__name__}({', '.join(shown)})"
