"""Which encoding a text file is in."""

from __future__ import annotations

import codecs
from typing import NamedTuple

from cardloom.deck.problems import Problem, Span

_MARKS = {
    "utf-8-sig": ("utf-8",),
    "utf-16": ("utf-16-le", "utf-16-be"),
    "utf-32": ("utf-32-le", "utf-32-be"),
}
# Unicode, and what Windows, DOS and old Macs save. Rarer code pages would only add wrong guesses.
_CANDIDATES = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{number}" for number in (*range(1250, 1258), 850, 866, 874, 932, 949)),
    *("mac-roman", "koi8-r", "gb18030", "big5", "euc-jp"),
)
# chardet has no prior, and Windows-1252 is by far the commonest code page.
_WESTERN, _WESTERN_PRIOR = "cp1252", 1.4
_CONFIDENT = 0.2
_CLOSE = 0.85


class Encoding(NamedTuple):
    codec: str
    bom: bytes = b""
    doubtful: bool = False

    @property
    def warning(self) -> str:
        return f"the file is not UTF-8, and its encoding was guessed to be {self.codec}"


def detect_encoding(data: bytes) -> Encoding:
    if b"\0" not in data and _is_utf8(data):
        return Encoding("utf-8", codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b"")

    import chardet

    # chardet reads only the start, so the first line leads straight to those that tell.
    first, *lines = data.splitlines(keepends=True)
    sample = data if b"\0" in data else first + b"".join(x for x in lines if not x.isascii())
    guesses = chardet.detect_all(sample, ignore_threshold=True, include_encodings=_CANDIDATES)
    scores = {codecs.lookup(g["encoding"] or "utf-8").name: g["confidence"] for g in guesses}
    codec = max(scores, key=lambda name: scores[name] * (_WESTERN_PRIOR if name == _WESTERN else 1))
    for ordered in _MARKS.get(codec, ()):
        if data.startswith(bom := "\ufeff".encode(ordered)):
            return Encoding(ordered, bom)
    if codec != _WESTERN:
        return Encoding(codec, doubtful=scores[codec] < _CONFIDENT)
    # Western text scores low even when it is right, so it is judged against its rivals: any that
    # beats it, and any other Windows code page that comes close.
    own = scores[codec]
    rivals = (n for n in scores if scores[n] > (own * _CLOSE if n.startswith("cp12") else own))
    text = sample.decode(codec, "replace")
    return Encoding(codec, doubtful=any(sample.decode(name, "replace") != text for name in rivals))


def encoding_warnings(data: bytes, file: str) -> list[Problem]:
    """F010, if the encoding is a doubtful guess."""
    encoding = detect_encoding(data)
    warning = Problem("F010", encoding.warning, "save it as UTF-8", Span(file))
    return [warning] if encoding.doubtful else []


def _is_utf8(data: bytes) -> bool:
    """A few bad bytes in UTF-8 are damage to report, not a reason to garble the rest."""
    if data.isascii():
        return True
    good = data.decode("utf-8", "ignore")
    bad = len(data) - len(good.encode())
    return not bad or len(good) - len(good.encode("ascii", "ignore")) > 2 * bad
