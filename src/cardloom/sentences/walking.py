"""Looks through a tree."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any


def nodes_of(tree: Any) -> Iterator[Any]:
    """Every node and value of a tree, or of a tuple of trees, parents first."""
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        if type(node) is tuple:
            waiting += reversed(node)
        else:
            yield node
            waiting += [getattr(node, name) for name in getattr(node, "__slots__", ())[::-1]]
