"""The named objects that content streams refer to."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

import pikepdf

Kind = Literal["/Font", "/XObject", "/Pattern", "/ExtGState", "/ColorSpace"]


class Resources:
    """Gives each object one name for the whole file, and each stream only what it uses."""

    def __init__(self, pdf: pikepdf.Pdf) -> None:
        self._pdf = pdf
        self._named: dict[str, tuple[Kind, pikepdf.Object]] = {}
        self._dictionaries: dict[tuple[str, ...], pikepdf.Object] = {}

    def add(self, kind: Kind, resource: pikepdf.Object) -> str:
        name = f"{kind[:2]}{len(self._named)}"
        self._named[name] = kind, resource
        return name

    def dictionary(self, names: Iterable[str]) -> pikepdf.Object:
        key = tuple(sorted(names))
        found = self._dictionaries.get(key)
        if found is None:
            kinds: dict[str, dict[str, pikepdf.Object]] = {}
            for name in key:
                kind, resource = self._named[name]
                kinds.setdefault(kind, {})[name] = resource
            found = self._dictionaries[key] = self._pdf.make_indirect(pikepdf.Dictionary(kinds))
        return found
