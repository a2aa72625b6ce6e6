"""What programs may rely on. A released line of interface.txt is never removed."""

import inspect
from enum import Enum
from importlib import import_module
from pathlib import Path

import click

from cardloom.cli import cardloom, ddd2html
from cardloom.games import kits
from cardloom.table import Game
from cardloom.table.model.options import options_of

PACKAGES = ("cardloom", "cardloom.table", "cardloom.bots", "cardloom.terminal")
PINNED = set(Path(__file__).with_name("interface.txt").read_text(encoding="utf-8").splitlines())


def parameters(name, function):
    """A line each, so that a new optional parameter changes no old line."""
    given = inspect.signature(function).parameters.values()
    for place, each in enumerate(given, 1):
        if each.name in ("self", "cls") or each.name.startswith("_"):
            continue
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield f"{name}({'*' if each.kind is each.VAR_POSITIONAL else '**'})"
            continue
        position = "" if each.kind is each.KEYWORD_ONLY else f"{place}: "
        keyword = "" if each.kind is each.POSITIONAL_ONLY else each.name
        yield f"{name}({position}{keyword}{'' if each.default is each.empty else '='})"


def members(name, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("cardloom")]
    if issubclass(kind, Enum):
        yield from (f"{name}.{each.name}" for each in kind)
    elif any({"__init__", "__new__"} & vars(base).keys() for base in ours):
        yield from parameters(name, kind)
    for base in ours:
        for member in {*vars(base), *inspect.get_annotations(base)}:
            if not member.startswith("_"):
                yield f"{name}.{member}"
                if inspect.isfunction(method := getattr(kind, member, None)):
                    yield from parameters(f"{name}.{member}", method)


def names(module):
    for label in module.__all__:
        name, value = f"{module.__name__}.{label}", getattr(module, label)
        yield name
        if inspect.ismodule(value):
            yield from names(value)
        elif inspect.isclass(value):
            yield from members(name, value)
        elif inspect.isfunction(value):
            yield from parameters(name, value)


def kit_names():
    """A kit promises its options, and what `Game` does. Its other members may change."""
    for label in kits.__all__:
        name, value = f"{kits.__name__}.{label}", getattr(kits, label)
        yield name
        if inspect.isclass(value) and issubclass(value, Game):
            yield f"{name} is a Game"
            yield from (f"{name}.{option}" for option in options_of(value))
        elif inspect.isclass(value):
            yield from (f"{name}.{field}" for field in inspect.get_annotations(value))


def flags(name, command):
    yield name
    for each in command.params:
        is_option = isinstance(each, click.Option)
        for flag in [*each.opts, *each.secondary_opts] if is_option else [each.name.upper()]:
            yield f"{name} {flag}"
            yield from (f"{name} {flag} {word}" for word in getattr(each.type, "choices", ()))


def interface():
    context = click.Context(cardloom)
    lines = {*flags("$ cardloom", cardloom), *flags("$ ddd2html", ddd2html.ddd2html)}
    for name in cardloom.list_commands(context):
        lines.update(flags(f"$ cardloom {name}", cardloom.get_command(context, name)))
    for package in PACKAGES:
        lines.update(names(import_module(package)))
    return lines | {*kit_names()}


def test_nothing_public_has_gone():
    assert sorted(PINNED - interface()) == []


def test_nothing_is_public_by_accident():
    assert sorted(interface() - PINNED) == []
