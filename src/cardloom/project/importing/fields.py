"""What each column of a table is for."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PureWindowsPath
from statistics import median

from cardloom.project.importing.tables import is_sentence
from cardloom.project.importing.vocabulary import Role, is_usual_heading, role_of
from cardloom.sheets.names import column_letters, quote

_PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,8})([.,][0-9]{1,2})?")
_FILE = re.compile(
    r"(?i)((https?://|asset:)\S+|.+\.(png|jpe?g|svg|webp|gif|bmp|tiff?|psd|xcf|pdf|txt))"
)
_WORDS = re.compile(r"(?si)(?!#[0-9a-f]{6}$).*?[^\W\d_].*")
_COPIES = re.compile(r"[x×]? ?(\d{1,4})(?:[.,]0+)? ?[x×]?", re.IGNORECASE)
_MIN_HELPER_VALUES = 3


@dataclass(eq=False)
class ImportedColumn:
    """A column. `cells` are those that are not blank, by row."""

    place: int
    title: str
    heading: str
    """What `from` calls it, which differs from `title` where that is blank or repeated."""
    label: str
    cells: dict[int, str]
    is_rounded: bool = False
    """A workbook stores other numbers than it shows."""

    def __str__(self) -> str:
        return quote(self.heading) if self.title else f"column {column_letters(self.place)}"

    @property
    def role(self) -> Role:
        return role_of(self.title)

    @cached_property
    def values(self) -> list[str]:
        return list(self.cells.values())

    @cached_property
    def longest(self) -> int:
        return max(map(len, self.values), default=0)

    @cached_property
    def is_number(self) -> bool:
        return not self.is_rounded and self._share(_PLAIN_NUMBER) == 1

    @cached_property
    def is_words(self) -> bool:
        return self._share(_WORDS) >= 0.5 and not self.is_files

    @cached_property
    def is_files(self) -> bool:
        return self._share(_FILE) > 0.5

    @cached_property
    def is_prose(self) -> bool:
        sentences = sum(is_sentence(text) or len(text.split()) > 3 for text in self.values)
        return self.is_words and sentences >= len(self.values) / 2

    @cached_property
    def is_whole(self) -> bool:
        return all(map(str.isdecimal, self.values))

    @property
    def is_counts(self) -> bool:
        return self._share(_COPIES) > 0.6 and any(map(copies_in, self.values))

    def is_made_from(self, other: ImportedColumn) -> bool:
        """As `name_length`, `cost_symbol` and `colorPT` may be, or the stems of art files."""
        sources = {row: other.cells.get(row, "") for row in self.cells}
        if not other.title or len(set(self.values)) < _MIN_HELPER_VALUES:
            return False
        if other.is_files:
            return self._is_mostly(sources, lambda source: PureWindowsPath(source).stem)
        if not self.title.startswith(other.title):
            return False
        ending = self.title.removeprefix(other.title).strip(" _")
        if ending.lower() in ("len", "length"):
            return self._is_mostly(sources, lambda source: str(len(source)))
        if ending.lower() in ("symbol", "symbols", "icon", "icons"):
            counts = (str(len(self.cells.get(row, "").split())) for row in other.cells)
            return list(counts) == other.values
        spellings = {source: self.cells[row] for row, source in sources.items()}
        is_language = re.fullmatch("[A-Z]{2}", ending) and self.is_words and other.is_words
        is_repeated = 2 * len(spellings) <= len(sources)
        return ending.lower() == "old" or bool(
            is_language and is_repeated and self._is_mostly(sources, spellings.__getitem__)
        )

    def _is_mostly(self, sources: dict[int, str], formula: Callable[[str], str]) -> bool:
        """A few cells may have been typed over."""
        matches = sum(self.cells[row] == formula(source) for row, source in sources.items())
        return matches >= 0.9 * len(sources)

    def _share(self, pattern: re.Pattern[str]) -> float:
        return sum(bool(pattern.fullmatch(text)) for text in self.values) / max(len(self.cells), 1)


def copies_in(cell: str) -> int | None:
    """`3` and `3x` are 3, and a blank is 1."""
    found = _COPIES.fullmatch(cell or "1")
    return int(found[1]) if found else None


def find_title(fields: Sequence[ImportedColumn], rows: int) -> ImportedColumn | None:
    """The column of short texts that best tells the cards apart, by its heading and its cells."""

    # What follows the text, such as a question's answer, is a title only if it is headed as one.
    texts = (f.place for f in fields if f.is_prose and f.title and len(f.cells) > rows / 2)
    first_text = next(texts, math.inf)

    def score(field: ImportedColumn) -> float:
        is_named = field.role == "title"
        if not field.is_words:
            return 1.2 if is_named and field.cells else 0
        # A first column headed `Action` or `Ability` may well name the cards.
        is_first = field is fields[0] and field.longest < 25 and len(fields) > 1
        is_other = field.role in ("flavour", "note", "art") or (
            field.role == "rules" and not is_first
        )
        is_sparse = len(field.cells) <= rows / 2
        if not is_named and (is_sparse or field.is_prose or is_other or field.place > first_text):
            return 0
        distinct = len(set(field.values)) / len(field.values)
        by_heading = (
            1.5 + is_usual_heading(field.title)
            if is_named
            else -0.5 * (field.role not in ("", "rules"))
        )
        is_letters = median(map(len, field.values)) < 3 and field.values[0].isascii()
        return by_heading + (1 + distinct) * len(field.cells) / rows - 0.6 * is_letters

    # Among near equals, the leftmost.
    best = max(fields, key=lambda field: score(field) - 0.04 * fields.index(field), default=None)
    return best if best and score(best) > 0.5 else None


def find_rules(fields: Sequence[ImportedColumn]) -> ImportedColumn | None:
    """A column headed so; else one of prose; else `Notes`, if that is all the prose there is."""
    most = max((len(each.cells) for each in fields), default=0)

    def rank(field: ImportedColumn) -> int:
        if field.role == "rules" and field.longest > 3:
            is_vague = "desc" in field.title.lower() or not is_usual_heading(field.title)
            return 3 if is_vague or (field.longest < 12 and not field.is_prose) else 4
        is_common = len(field.cells) >= most / 2
        if field.title.lower() in ("prompt", "back") and len(set(field.values)) > most / 2:
            # After a card's own text, these are for an artist or a printer.
            before = fields[: fields.index(field)]
            return 0 if any(each.role == "rules" or each.is_prose for each in before) else 4
        if field.is_prose and field.role == "note":
            return int(is_common and field.title.lower().startswith("not"))
        return 2 * (field.is_prose and field.role != "flavour" and (is_common or bool(field.title)))

    candidates = (each for each in fields if each.is_words and rank(each))
    return max(candidates, key=lambda f: (rank(f), len(f.cells) > most / 2), default=None)


def find_copies(fields: Sequence[ImportedColumn]) -> ImportedColumn | None:
    return next((each for each in fields if each.role == "copies" and each.is_counts), None)
