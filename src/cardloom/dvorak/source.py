"""A file's text, and places in it."""

from __future__ import annotations

import re
from bisect import bisect_right

from cardloom.deck.problems import Problem, ProblemError, Span
from cardloom.dvorak.limits import MAX_FILE, limit_error
from cardloom.encoding import detect_encoding

# A list copied from a MUSH log may keep these.
_TERMINAL_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")


def decode_ddd(data: bytes) -> str:
    codec, bom, _ = detect_encoding(data)
    return data[len(bom) :].decode(codec, "replace")


class DddSource:
    def __init__(self, text: str, file: str) -> None:
        if len(text) > MAX_FILE:
            message = f"the file is over the limit of {MAX_FILE // 2**20} MiB"
            raise limit_error(message, "split it", Span(file))
        text = _TERMINAL_COLOURS.sub("", text)
        if len(_CONTROLS.findall(text[:4096])) > 8 + len(text[:4096]) // 50:
            problem = Problem(
                "V001", "this is not a text file", "save it as plain text", Span(file)
            )
            raise ProblemError(problem)
        text = re.sub(r"\r\r?\n|\r", "\n", text)
        self.file = file
        self.text = re.sub("[\ufeff\ud800-\udfff]", "", _CONTROLS.sub(" ", text))
        self.lines = self.text.split("\n")
        self._starts = [0, *(found.end() for found in re.finditer("\n", self.text))]

    def span(self, start: int, length: int = 1) -> Span:
        line = bisect_right(self._starts, start)
        column = start - self._starts[line - 1] + 1
        return Span(self.file, line, column, length, self.lines[line - 1])

    def offset(self, span: Span) -> int:
        return self._starts[span.line - 1] + span.column - 1
