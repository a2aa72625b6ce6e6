"""Converts parsed TOML to its declared type, and explains the first value that does not fit."""

from __future__ import annotations

from collections.abc import Iterator
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import inspect

from cardloom.deck.problems import did_you_mean
from cardloom.project.settings.toml_source import KeyPath, mistake

T = TypeVar("T")

_TYPE_NAMES = {
    inspect.StrType: "text in quotes",
    inspect.IntType: "a whole number",
    inspect.BoolType: "true or false",
    inspect.VarTupleType: "a list",
}


def convert(text: str, value: Any, declared: type[T], path: KeyPath = ()) -> T:
    """Raises ProblemError."""
    try:
        return msgspec.convert(value, declared)
    except msgspec.ValidationError:
        # msgspec's error leaves out the keys of dicts, so narrow it down part by part.
        for key, part_type in _parts(text, value, declared, path):
            convert(text, value[key], part_type, (*path, key))
        description, fix = _describe(inspect.type_info(declared), str(path[-1]))
        raise mistake(text, path, f"`{path[-1]}` must be {description}", fix) from None


def _parts(text: str, value: Any, declared: Any, path: KeyPath) -> Iterator[tuple[str | int, Any]]:
    """The keys of a table or of a list of tables, with their types. Raises for an unknown key."""
    origin, arguments = get_origin(declared), get_args(declared)
    if origin in (Annotated, Union, UnionType):
        for option in arguments:
            yield from _parts(text, value, option, path)
    elif origin is dict and isinstance(value, dict):
        yield from ((key, arguments[1]) for key in value)
    elif origin is tuple and isinstance(value, list) and _is_struct(arguments[0]):
        yield from ((n, arguments[0]) for n, item in enumerate(value) if isinstance(item, dict))
    elif _is_struct(declared) and isinstance(value, dict):
        types = {field.encode_name: field.type for field in msgspec.structs.fields(declared)}
        for key in value:
            if key not in types:
                fix = did_you_mean(key, types, f"the settings here are {', '.join(types)}")
                raise mistake(text, (*path, key), f"unknown setting `{key}`", fix)
            yield key, types[key]


def _is_struct(declared: Any) -> bool:
    return isinstance(declared, type) and issubclass(declared, msgspec.Struct)


def _describe(info: inspect.Type, name: str) -> tuple[str, str]:
    """What a value of this type must be, and the cure."""
    match info:
        case inspect.Metadata(extra={"description": str(description), "fix": str(fix)}):
            return description, fix.format(name=name)
        case inspect.Metadata(type=inner) | inspect.UnionType(types=(inner, *_)):
            return _describe(inner, name)
        case inspect.IntType(ge=int(least), le=int(most)):
            return f"a whole number from {least:,} to {most:,}", ""
        case inspect.IntType(ge=int(least)):
            return f"a whole number, {least:,} or more", ""
    return _TYPE_NAMES.get(type(info), "a table"), ""
