"""The parts of a zipped workbook, within limits."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Final
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from cardloom.sheets.grid import too_large

MAX_UNPACKED: Final = 64 * 2**20
MAX_UNPACKED_IN_ALL: Final = 512 * 2**20
"""With pictures and empty rows, which `MAX_UNPACKED` does not count."""
MAX_TAGS: Final = 4_000_000
_CHUNK: Final = 2**16

# openpyxl knows only the Transitional names of Strict XLSX's namespaces.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_TRANSITIONAL = rb"http://schemas.openxmlformats.org/\1/2006/"


class Archive:
    def __init__(self, data: bytes, file: str) -> None:
        self.file = file
        self._zip = ZipFile(io.BytesIO(data))
        self._parts = {
            part.filename.replace("\\", "/").lower(): part for part in self._zip.infolist()
        }
        self._unpacked = self._unpacked_in_all = self._tags = 0

    def has(self, name: str) -> bool:
        return name.lower() in self._parts

    def read(self, name: str) -> bytes:
        return b"".join(self._chunks(name))

    def xml(self, name: str) -> Element:
        *_, root = growing_xml(self.markup(name))
        return root

    def markup(self, name: str) -> bytes:
        """An XML part's bytes, which count against the limits each time that they are read."""
        content = bytearray()
        for chunk in map(_without_empty_rows, self._chunks(name)):
            content += chunk
            self._unpacked += len(chunk)
            if self._unpacked > MAX_UNPACKED:
                raise too_large(self.file, f"it unpacks to more than {MAX_UNPACKED >> 20} MiB")
        self._tags += content.count(b"<")
        if self._tags > MAX_TAGS:
            raise too_large(self.file, f"it has more than {MAX_TAGS:,} XML tags")
        return _STRICT.sub(_TRANSITIONAL, content)

    def _chunks(self, name: str) -> Iterator[bytes]:
        part = self._parts[name.lower()]
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise ValueError("other methods cannot be unpacked a little at a time")
        self._unpacked_in_all += part.file_size
        if self._unpacked_in_all > MAX_UNPACKED_IN_ALL:
            raise too_large(self.file, f"it unpacks to more than {MAX_UNPACKED_IN_ALL >> 20} MiB")
        with self._zip.open(part) as stream:
            while chunk := stream.read(_CHUNK):
                yield chunk


def growing_xml(content: bytes) -> Iterator[Element]:
    """The root, each time that more is read, so that what is done with can be removed."""
    builder, prolog = TreeBuilder(), expat.ParserCreate()
    prolog.StartDoctypeDeclHandler = _refuse_doctype
    holder, parser = builder.start("holder", {}), XMLParser(target=builder)
    start = 0
    while start < len(content):
        # Expat reads an unfinished tag again with each chunk, so a chunk ends between tags.
        end = content.find(b"<", start + _CHUNK)
        chunk = content[start : len(content) if end < 0 else end]
        start += len(chunk)
        if not len(holder):
            with suppress(expat.ExpatError):  # The parser reports it.
                prolog.Parse(chunk)
        parser.feed(chunk)
        yield from holder
    parser.close()
    yield holder[0]


def _refuse_doctype(*_: object) -> None:
    raise ValueError("a workbook has no document type")


def _without_empty_rows(chunk: bytes) -> bytes:
    """Styling an XLSX tab can write a million rows that hold no value, formula or string."""
    start, end = chunk.find(b'<row r="'), chunk.rfind(b'<row r="')
    if any(chunk.find(tag, start, end) >= 0 for tag in (b"<v", b"<f", b"<is")):
        return chunk
    return chunk[:start] + chunk[end:]
