"""A text file's bytes to its text, or the reason that they are not text."""

from __future__ import annotations

import re
from dataclasses import replace

from cardloom.deck.problems import ProblemError
from cardloom.encoding import Encoding, detect_encoding
from cardloom.sheets.grid import unreadable

_SAVE_AS_UTF8 = "save it again as UTF-8"


def decode_text(data: bytes, file: str) -> str:
    """Decode a script or another text file, in any common encoding. Line ends are left alone."""
    try:
        return decode(data, detect_encoding(data), file)
    except ProblemError as error:
        raise ProblemError(replace(error.problem, code="F001")) from None


def decode(data: bytes, encoding: Encoding, file: str) -> str:
    body = data[len(encoding.bom) :]
    try:
        text = body.decode(encoding.codec)
    except UnicodeDecodeError as error:
        line = body[: error.start].decode(encoding.codec, "replace").count("\n") + 1
        reason = f"has a character on line {line} that is not {encoding.codec.upper()}"
        raise unreadable(file, reason, f"retype the character and {_SAVE_AS_UTF8}") from None
    start = text[:4096]
    if len(re.findall(r"[\x00-\x08\x0e-\x19]", start)) > 2 + len(start) // 20:
        raise unreadable(file, "is not a text file", f"check the file, or {_SAVE_AS_UTF8}")
    return text.lstrip("\ufeff")
