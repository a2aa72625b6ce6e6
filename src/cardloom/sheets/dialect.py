"""How a delimited text file is written."""

from __future__ import annotations

import csv
import io
import re
from itertools import islice
from typing import NamedTuple

from cardloom.deck.rows import Schema
from cardloom.sheets.header import SEARCHED_ROWS, find_header, position_of, usual_row

_SEPARATOR_LINE = re.compile(r'"?sep=([,;\t|:~^])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_LINE_END = re.compile(r"\r\n?|\n")
_SAMPLE_LENGTH = 100_000


class Dialect(NamedTuple):
    separator: str
    line_end: str
    padded: bool
    """A space follows each separator."""
    preamble: str
    """Excel's `sep=` line, which a spreadsheet neither shows nor numbers."""


def detect_dialect(text: str, schema: Schema) -> Dialect:
    """Choose the separator that reveals the most of the script's columns."""
    declared = _SEPARATOR_LINE.match(text)
    preamble = declared[0] if declared else ""
    sample = text[len(preamble) : _SAMPLE_LENGTH]
    line_end = found[0] if (found := _LINE_END.search(text)) else "\n"
    headed = Schema("", tuple(each for each in schema.columns if position_of(each) is None))
    ranked = []
    for separator in declared[1] if declared else ",;\t|":
        reader = csv.reader(io.StringIO(sample, newline=""), delimiter=separator)
        rows = list(islice(reader, 2 * SEARCHED_ROWS))
        header = find_header(rows, headed)
        titles = header.titles if header.places else usual_row(rows)
        width = len(titles)
        padded = any(titles[1:]) and all(title.startswith(" ") for title in titles[1:] if title)
        dialect = Dialect(separator, line_end, padded, preamble)
        if len(header.places) > 1:
            return dialect
        overlong = sum(len(row) > width for row in rows[header.row :])
        even = sum(len(row) == width for row in rows)
        is_prose = padded and not header.places and even < 0.8 * sum(map(any, rows))
        splits = width > 1 and not is_prose
        ranked.append(((len(header.places), splits, not is_prose, -overlong, even, width), dialect))
    return max(ranked, key=lambda entry: entry[0])[1]
