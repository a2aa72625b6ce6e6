"""A page's message to a call, with arguments of the types that the called function declares."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints


class RemoteCall(NamedTuple):
    id: int
    name: str
    given: Mapping[str, Any]


def read_call(text: str | None) -> RemoteCall | None:
    try:
        message = json.loads(text or "")
    except (ValueError, RecursionError):
        return None
    match message:
        case {"id": int(number), "call": str(name), "given": dict(given)}:
            return RemoteCall(number, name, given)
    return None


def takes(function: Callable[..., object], given: Mapping[str, Any]) -> bool:
    wanted = get_type_hints(function)
    del wanted["return"]
    return given.keys() == wanted.keys() and all(_fits(given[n], wanted[n]) for n in wanted)


def _fits(value: Any, kind: Any) -> bool:
    if parts := get_args(kind):
        if not isinstance(value, list):
            return False
        kinds = parts if get_origin(kind) is tuple else parts * len(value)
        return len(value) == len(kinds) and all(map(_fits, value, kinds))
    if kind in (int, float):
        return type(value) in (int, kind) and abs(value) < 2**53
    return isinstance(value, kind)
