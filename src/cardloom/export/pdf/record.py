"""Keeping a deck's record in a PDF, where the format has room for a program's own data."""

from __future__ import annotations

import zlib
from pathlib import Path

import pikepdf

from cardloom.export.options import ExportError
from cardloom.export.pdf.syntax import parse, stream
from cardloom.export.record import RecordedCard, decode

_MAX_SIZE = 64 * 2**20


def attach_record(pdf: pikepdf.Pdf, record: bytes) -> None:
    # The format requires a date; a fixed one keeps equal input giving equal bytes.
    pdf.Root.PieceInfo = parse("<</cardloom<</LastModified(D:20000101000000Z)>>>>")
    pdf.Root.PieceInfo.cardloom.Private = stream(pdf, record)


def read_record(path: Path) -> list[RecordedCard]:
    """Raises ExportError, or OSError if the file cannot be opened."""
    try:
        return decode(_stored(path))
    except ExportError as error:
        raise ExportError(f"cannot compare with `{path}`: {error}") from None


def _stored(path: Path) -> bytes:
    try:
        with path.open("rb") as file, pikepdf.open(file) as pdf:
            stored = pdf.Root.PieceInfo.cardloom.Private
            data: bytes = stored.read_raw_bytes()
            return zlib.decompressobj().decompress(data, _MAX_SIZE) if "/Filter" in stored else data
    except pikepdf.PasswordError:
        raise ExportError("it has a password; give the file as cardloom wrote it") from None
    except (pikepdf.PdfError, zlib.error):
        raise ExportError("it is not a PDF, or is damaged; give the PDF that you printed") from None
    except (AttributeError, ValueError, TypeError):
        raise ExportError(
            "it has no record of its cards; give the file as cardloom wrote it, "
            "not one saved by another program"
        ) from None
