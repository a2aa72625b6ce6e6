"""Catches an author's usual mistakes where they are made, and says what to write instead."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any, Final

_ACTING: Final = ("deal", "play", "after_move", "result", "automatic")
"""A generator would silently do nothing in these."""
_LATER_HOOKS: Final = {"numbers": ("view", "card"), "figures": ("table",)}
"""Games older than these hooks may use their names for anything else."""


def check_callback(name: str, callback: Callable[..., Any] | None, *parameters: str) -> None:
    if not (
        callable(callback)
        and (_has_arity(callback, len(parameters)) or _takes(callback, *parameters))
    ):
        raise TypeError(f"`{name}` must be a function of ({', '.join(parameters)})")


def _has_arity(callback: Callable[..., Any], count: int) -> bool:
    """The usual case, without `inspect.signature`, which would be most of the cost of a deal."""
    function = callback.__func__ if inspect.ismethod(callback) else callback
    if not inspect.isfunction(function) or function.__code__.co_kwonlyargcount:
        return False
    return function.__code__.co_argcount == count + (function is not callback)


def check_pair(name: str, value: Any, example: str) -> None:
    try:
        x, y = value
        _ = x - 0.0, y - 0.0
    except (TypeError, ValueError):
        raise TypeError(f"`{name}` is two numbers, like {example}, not {value!r}") from None


def check_methods(game: type, base: type) -> None:
    """That each method which a game overrides can be called as the table will call it."""
    for name, method in vars(game).items():
        usual = vars(base).get(name)
        if not (inspect.isfunction(method) and inspect.isfunction(usual)):
            continue
        if name == "__init__":
            if not _takes(method, "self", seats=None, cards=()):
                raise TypeError("`__init__` must take (self, **given) and pass them to `super()`")
        elif not name.startswith("_") and name not in _LATER_HOOKS:
            check_callback(name, method, *inspect.signature(usual).parameters)
        if name in _ACTING and inspect.isgeneratorfunction(method):
            raise TypeError(f"`{name}` cannot use `yield`")


def defines_hook(game: type, base: type, name: str) -> bool:
    """Whether a game overrides one of the later hooks, which its parameters' names tell."""
    method = getattr(game, name)
    if method is getattr(base, name) or not inspect.isfunction(method):
        return False
    code = inspect.unwrap(method).__code__
    return bool(code.co_varnames[1 : code.co_argcount] == _LATER_HOOKS[name])


def _takes(function: Callable[..., Any], *positional: object, **named: object) -> bool:
    try:
        inspect.signature(function).bind(*positional, **named)
    except TypeError:
        return False
    except ValueError:  # Some built-in functions have no signature.
        pass
    return True
