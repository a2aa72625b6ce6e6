"""An XLSX file's parts, and the relationships that lead from one to another."""

from __future__ import annotations

import posixpath
from collections.abc import Container, Iterator
from functools import cached_property
from xml.etree.ElementTree import Element

from openpyxl.packaging.relationship import Relationship, get_rels_path

from cardloom.sheets.workbooks.archive import Archive, growing_xml


class XlsxPart:
    """With no path, it stands for an optional part that is absent, and is empty."""

    def __init__(self, archive: Archive, path: str) -> None:
        self.archive, self.path = archive, path

    @cached_property
    def root(self) -> Element:
        return self.archive.xml(self.path) if self.path else Element("absent")

    @cached_property
    def markup(self) -> bytes:
        return self.archive.markup(self.path)

    def take(self, tag: str) -> Iterator[Element]:
        """The children of the root's `tag`, each dropped once read. `root` has the rest."""
        parent, searched = None, 0
        for root in growing_xml(self.markup):
            self.root = root
            if parent is None:
                found = (each for each in root[searched:] if each.tag.endswith(f"}}{tag}"))
                parent, searched = next(found, None), len(root)
            if parent is not None:
                yield from parent[:-1]  # The last may be unfinished.
                del parent[:-1]
        yield from self.root.iterfind(f"{{*}}{tag}/*")

    @cached_property
    def links(self) -> dict[str | None, Relationship]:
        path = get_rels_path(self.path)
        found = self.archive.xml(path) if self.path and self.archive.has(path) else ()
        return {link.Id: link for link in map(Relationship.from_tree, found)}

    def target(self, link_id: str | None) -> str:
        """A path in the archive, or an external address."""
        link = self.links[link_id]
        if link.TargetMode == "External":
            return str(link.Target)
        joined = posixpath.join("/", posixpath.dirname(self.path), link.Target)
        return posixpath.normpath(joined).lstrip("/")

    def linked(self, link_id: str | None) -> XlsxPart:
        return XlsxPart(self.archive, self.target(link_id))

    def of_type(self, name: str) -> XlsxPart:
        ids = (key for key, link in self.links.items() if link.Type.endswith(f"/{name}"))
        return XlsxPart(self.archive, next(filter(self.archive.has, map(self.target, ids)), ""))


def pruned(element: Element, tags: Container[str]) -> Element:
    """Keep only the children that are used, since openpyxl validates all that it is given."""
    element[:] = [child for child in element if child.tag.rpartition("}")[2] in tags]
    return element
