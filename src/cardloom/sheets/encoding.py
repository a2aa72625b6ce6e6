"""Which encoding a text file is in."""

from __future__ import annotations

import codecs
import re
from dataclasses import replace
from typing import NamedTuple

from cardloom.deck.problems import ProblemError
from cardloom.sheets.grid import unreadable

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_WESTERN = "cp1252"
# What Windows, DOS and old Macs save. Rarer code pages would only add wrong guesses.
_CODE_PAGES = (
    *(f"cp{number}" for number in (*range(1250, 1258), 850, 866, 874, 932, 949)),
    *("mac-roman", "koi8-r", "gb18030", "big5", "euc-jp"),
)
# Signs that another code page has been read as Windows-1252.
_NOT_WESTERN = (
    r"[\ufffd¤¦¨¬¯¸ƒˆ˜]|[À-ÖØ-öø-ÿ]{3}|[a-z][À-ÖØ-ÞŠŒŽŸ]|[‚„‡‰¡-©±-³¶¹¼-¿÷][a-zß-ÿ](?<=\w..)"
    r"|[A-Za-z][‚„‡‰¹³¥£]|[À-ÖØ-öø-ÿ][¢-©±-³µ¶¹¼-¾÷]"
)
_ENOUGH_TO_GUESS = 8
_ENOUGH_TO_TRUST = 24
_SAVE_AS_UTF8 = "save it again as UTF-8"


class Encoding(NamedTuple):
    codec: str
    bom: bytes = b""
    doubtful: bool = False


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


def detect_encoding(data: bytes) -> Encoding:
    for mark, codec in _MARKS:
        if data.startswith(mark):
            return Encoding(codec, mark)
    if codec := _unmarked_utf16(data[:4096]):
        return Encoding(codec)
    return Encoding("utf-8") if _is_mostly_utf8(data) else _code_page(data)


def _unmarked_utf16(start: bytes) -> str:
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) <= max(len(start) // 20, 4 * min(even, odd), 1):
        return ""
    return "utf-16-le" if odd > even else "utf-16-be"


def _is_mostly_utf8(data: bytes) -> bool:
    """A few bad bytes in UTF-8 are damage to report, not a reason to garble the rest."""
    text = data.decode("utf-8", "replace")
    bad = text.count("\ufffd") - data.count("\ufffd".encode())
    return not bad or len(text) - len(text.encode("ascii", "ignore")) - bad >= 2 * bad + 1


def _code_page(data: bytes) -> Encoding:
    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())[:50_000]
    looks_western = _looks_western(sample, _WESTERN)
    evidence = sum(byte > 127 for byte in sample)
    if looks_western and evidence < _ENOUGH_TO_GUESS:
        return Encoding(_WESTERN)

    import chardet

    scores = {_WESTERN: 0.0}
    for guess in chardet.detect_all(sample, ignore_threshold=True, include_encodings=_CODE_PAGES):
        if guess["encoding"]:
            scores[codecs.lookup(guess["encoding"]).name] = guess["confidence"]
    if looks_western:
        scores[_WESTERN] *= 1.6  # By far the likeliest, so another must win clearly.
    codec = max(scores, key=scores.__getitem__)
    if codec == _WESTERN and not looks_western:
        # Amid plain English, chardet cannot tell the Western code pages apart.
        codec = next((old for old in ("mac-roman", "cp850") if _looks_western(sample, old)), codec)
        return Encoding(codec, doubtful=True)
    return Encoding(codec, doubtful=evidence < _ENOUGH_TO_TRUST and codec != _WESTERN)


def _looks_western(sample: bytes, codec: str) -> bool:
    return not re.search(_NOT_WESTERN, sample.decode(codec, "replace"))
