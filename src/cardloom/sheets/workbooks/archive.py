"""The XML inside a zipped workbook, within limits."""

from __future__ import annotations

import io
from typing import Final
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from cardloom.sheets.grid import too_large

MAX_UNPACKED: Final = 64 * 2**20
MAX_TAGS: Final = 4_000_000


class _NoEntities(TreeBuilder):
    def doctype(self, name: str, pubid: str, system: str) -> None:
        raise ValueError("a workbook has no document type")


class Archive:
    def __init__(self, data: bytes, file: str) -> None:
        self.file = file
        self._zip = ZipFile(io.BytesIO(data))
        self._parts = {
            part.filename.replace("\\", "/").lower(): part for part in self._zip.infolist()
        }
        self._unpacked = self._tags = 0

    def has(self, name: str) -> bool:
        return name.lower() in self._parts

    def xml(self, name: str) -> Element:
        part = self._parts[name.lower()]
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise ValueError("other methods cannot be unpacked a little at a time")
        self._unpacked += part.file_size
        if self._unpacked > MAX_UNPACKED:
            raise too_large(self.file, f"it unpacks to more than {MAX_UNPACKED >> 20} MiB")
        with self._zip.open(part) as stream:
            content = stream.read(part.file_size)
        self._tags += content.count(b"<")
        if self._tags > MAX_TAGS:
            raise too_large(self.file, f"it has more than {MAX_TAGS:,} XML tags")
        parser = XMLParser(target=_NoEntities())
        parser.feed(content)
        root: Element = parser.close()
        return root
