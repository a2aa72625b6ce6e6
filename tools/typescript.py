"""Write each page's `protocol.ts` from the server's message types: `python -m tools.typescript`.

A module's public classes and type aliases are written, with every class that they refer to.
Docstrings become comments, those under a field or an alias included. A field is optional (`?`) if
it may be `UNSET`, is `NotRequired`, or has a default in a Struct with `omit_defaults`. A package
stands for its modules, and a tagged Struct with subclasses for the union of those.

Annotations are read with `typing`: `msgspec.inspect` loses the names of aliases, and refuses the
unions that can be encoded but not decoded.
"""

from __future__ import annotations

import ast
import dataclasses
import importlib
import inspect
import json
import pkgutil
import textwrap
from collections.abc import Iterator, Mapping
from enum import Enum
from functools import cache
from itertools import pairwise
from pathlib import Path
from types import ModuleType, NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

import msgspec

from cardloom.server.studio.calls import Calls

ROOT = Path(__file__).resolve().parent.parent
OUTPUTS: dict[str, str] = {
    # Module: file.
    "cardloom.server.table.protocol": "web/table/protocol.ts",
    "cardloom.server.studio.protocol": "web/studio/protocol.ts",
}
CALLS = {"cardloom.server.studio.protocol": Calls}
"""Classes whose public methods a page calls. Each is written as `name: [arguments, result]`."""

_PRIMITIVES = {
    str: "string",
    bytes: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    None: "null",
    NoneType: "null",
    Any: "unknown",
    object: "unknown",
    msgspec.Raw: "unknown",
}


def typescript(module: ModuleType) -> str:
    header = f"// Generated from {module.__name__} by `python -m tools.typescript`. Do not edit.\n"
    return "\n".join([header + _comment(module.__doc__), *_Generator(module).declarations()])


class _Generator:
    def __init__(self, module: ModuleType) -> None:
        self._module = module
        self._types: dict[str, Any] = {}
        """By name, all that is to be declared. It grows as references are found."""
        self._comments: dict[str, str | None] = {}
        inner = pkgutil.iter_modules(getattr(module, "__path__", ()), f"{module.__name__}.")
        for each in module, *(importlib.import_module(found.name) for found in inner):
            for name, comment in _docstrings(each).items():
                value = vars(each).get(name)
                if name.isidentifier() and name[0] != "_" and _is_type(value):
                    self._types[name], self._comments[name] = value, comment

    def declarations(self) -> Iterator[str]:
        calls = CALLS.get(self._module.__name__)
        if calls:
            yield self._calls(calls)
        written = 0
        while written < len(self._types):
            name, kind = list(self._types.items())[written]
            written += 1
            if _is_record(kind) or _is_enum(kind):
                yield _comment(_docstring(kind)) + self._class(name, kind)
            else:
                comment = _comment(self._comments[name])
                yield f"{comment}export type {name} = {self._expand(kind)};\n"

    def _calls(self, cls: type) -> str:
        members = ""
        for name, method in vars(cls).items():
            if not name.startswith("_"):
                hints = get_type_hints(method, include_extras=True)
                result = self._name(hints.pop("return"))
                fields = "; ".join(f"{key}: {self._name(kind)}" for key, kind in hints.items())
                arguments = f"{{ {fields} }}" if fields else "Record<string, never>"
                members += f"{_comment(method.__doc__)}{name}: [{arguments}, {result}];\n"
        return f"export interface {cls.__name__} {{\n{textwrap.indent(members, '  ')}}}\n"

    def _class(self, name: str, cls: Any) -> str:
        if _is_enum(cls):
            return f"export type {name} = {' | '.join(json.dumps(each.value) for each in cls)};\n"
        config = getattr(cls, "__struct_config__", None)
        is_array = issubclass(cls, tuple) or bool(config and config.array_like)
        members = []
        if config and config.tag is not None:
            if subclasses := cls.__subclasses__():
                lines = "".join(f"\n  | {self._name(each)}" for each in subclasses)
                return f"export type {name} ={lines};\n"
            members.append(f"{config.tag_field}: {json.dumps(config.tag)}")
        for attribute, key, kind, optional in _fields(cls):
            label = key if key.isidentifier() else json.dumps(key)
            comment = _comment(_docstring(cls, attribute))
            members.append(f"{comment}{label}{'?' if optional else ''}: {self._name(kind)}")
        separator = "," if is_array else ";"
        body = textwrap.indent("".join(f"{each}{separator}\n" for each in members), "  ")
        if is_array:
            return f"export type {name} = [\n{body}];\n"
        if not members:
            return f"export type {name} = Record<string, never>;\n"
        return f"export interface {name} {{\n{body}}}\n"

    def _name(self, kind: Any) -> str:
        if _is_record(kind) or _is_enum(kind):
            if self._types.setdefault(kind.__name__, kind) is not kind:
                raise TypeError(f"two types are named {kind.__name__}")
            return str(kind.__name__)
        if kind in _PRIMITIVES:
            return _PRIMITIVES[kind]
        aliases = (name for name, aliased in self._types.items() if aliased == kind)
        return next(aliases, None) or self._expand(kind)

    def _expand(self, kind: Any) -> str:
        origin, arguments = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return self._name(arguments[0])
        if origin is Literal:
            return " | ".join(map(json.dumps, arguments))
        if _is_union(kind):
            return self._union(arguments)
        if origin is tuple and ... not in arguments:
            return f"[{', '.join(map(self._name, arguments))}]"
        if origin and origin.__name__ == "Partial":
            return f"Partial<{self._name(arguments[0])}>"
        if origin and issubclass(origin, Mapping):
            key, value = map(self._name, arguments)
            if arguments[0] in (str, int):
                return f"Record<{key}, {value}>"
            return f"Partial<Record<{key}, {value}>>"
        if origin and hasattr(origin, "__iter__"):
            item = self._name(arguments[0])
            array = f"({item})[]" if "|" in item or "readonly" in item else f"{item}[]"
            return array if origin in (list, tuple, set, frozenset) else f"readonly {array}"
        if kind in _PRIMITIVES:
            return _PRIMITIVES[kind]
        raise TypeError(f"{kind!r} has no TypeScript equivalent")

    def _union(self, members: tuple[Any, ...]) -> str:
        """Python flattens `Alias | None`, so look for the aliases that it holds."""
        names, left = [], list(members)
        for name, aliased in reversed(self._types.items()):
            parts = set(get_args(aliased)) if _is_union(aliased) else None
            if parts and parts < set(members) and parts <= set(left):
                names.append(name)
                left = [member for member in left if member not in parts]
        return " | ".join(dict.fromkeys([*names, *map(self._name, left)]))


def _fields(cls: Any) -> Iterator[tuple[str, str, Any, bool]]:
    """Each field's attribute, JSON key and type, and whether it may be absent."""
    hints = get_type_hints(cls, include_extras=True)
    if issubclass(cls, msgspec.Struct):
        for field in msgspec.structs.fields(cls):
            kind = hints[field.name]
            optional = cls.__struct_config__.omit_defaults and not field.required
            unsent: list[type] = [msgspec.UnsetType]
            if optional and field.default is None:
                unsent.append(NoneType)
            if _is_union(kind):
                optional |= msgspec.UnsetType in get_args(kind)
                kind = Union[*(each for each in get_args(kind) if each not in unsent)]
            yield field.name, field.encode_name, kind, optional
    elif is_typeddict(cls):
        for name, kind in get_type_hints(cls).items():
            optional = name in cls.__optional_keys__ or get_origin(hints[name]) is NotRequired
            yield name, name, kind, optional
    else:
        is_tuple = issubclass(cls, tuple)
        for name in cls._fields if is_tuple else [each.name for each in dataclasses.fields(cls)]:
            yield name, name, hints[name], False


def _is_type(value: object) -> bool:
    is_primitive = isinstance(value, type) and value in _PRIMITIVES
    return bool(get_origin(value)) or is_primitive or _is_record(value) or _is_enum(value)


def _is_record(kind: Any) -> bool:
    marks = ("__struct_fields__", "__dataclass_fields__", "__required_keys__", "_fields")
    return isinstance(kind, type) and any(hasattr(kind, mark) for mark in marks)


def _is_enum(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Enum)


def _is_union(kind: Any) -> bool:
    return get_origin(kind) in (Union, UnionType)


def _docstring(cls: type, field: str = "") -> str | None:
    for owner in cls.__mro__ if field else [cls]:
        key = f"{owner.__name__}.{field}" if field else owner.__name__
        module = importlib.import_module(owner.__module__)
        if getattr(module, "__file__", "").endswith(".py") and (
            text := _docstrings(module).get(key)
        ):
            return text
    return None


@cache
def _docstrings(module: ModuleType) -> dict[str, str | None]:
    """Each `name` and `Class.field` that the module defines, in order, with its docstring."""

    def scan(body: list[ast.stmt], prefix: str) -> Iterator[tuple[str, str | None]]:
        for statement, following in pairwise([*body, ast.Pass()]):
            match statement:
                case ast.ClassDef(name):
                    yield prefix + name, ast.get_docstring(statement)
                    yield from scan(statement.body, f"{name}.")
                case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                    yield prefix + name, ast.get_docstring(ast.Module([following], []))

    return dict(scan(ast.parse(inspect.getsource(module)).body, ""))


def _comment(text: str | None) -> str:
    lines = inspect.cleandoc(text or "").replace("*/", "*\\/").splitlines()
    if len(lines) < 2:
        return f"/** {lines[0]} */\n" if lines else ""
    return "/**\n" + "".join(f" * {line}".rstrip() + "\n" for line in lines) + " */\n"


if __name__ == "__main__":
    for module_name, file in OUTPUTS.items():
        text = typescript(importlib.import_module(module_name))
        (ROOT / file).write_text(text, encoding="utf-8", newline="\n")
