"""`decks/NAME.txt`: how many of each card a seat plays with, one card to a line."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import Final, NamedTuple

from cardloom.deck.problems import Problem, ProblemError, Span, Speller
from cardloom.project.files.reading import Folder
from cardloom.sheets import decode_text
from cardloom.sheets.names import fold, quote

FOLDER: Final = "decks"
SUFFIX: Final = ".txt"
MAX_LISTS: Final = 100
MAX_LIST_SIZE: Final = 2**20
MAX_LISTED_CARDS: Final = 1_000
MAX_LINES: Final = 2_000
_MAX_LINE_LENGTH: Final = 300
_MAX_PROBLEMS: Final = 50

_COUNT = r"(?P<count>\d{1,9})(?:[.,]0+)?"
_FORMS: Final = tuple(
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_COUNT} ?[x×*] (?P<name>.+)",
        rf"[x×]?{_COUNT}(?: ?[,;:|] ?| [-–—] | )(?P<name>.+)",
        rf"(?P<name>.+?)(?: ?[,;:|] ?| [-–—] | )(?:[x×*] ?)?{_COUNT}[x×]?",
        rf"(?P<name>.+?) ?[(\[][x×]?{_COUNT}[x×]?[)\]]",
    )
)
_BULLET = re.compile(r"^[-*•–] ")
# Neither `#2` nor a spreadsheet's error, such as `#REF!`, starts a comment.
_COMMENT = re.compile(r"(?:^| )(?:#(?!\d|N/A|[A-Z/0]+[!?])|//).*")
_HEADING = re.compile(
    r"(?i)\D.*:|\[\D+\]|[-=_~]{2,}.*|sep=.?"
    r"|(?:main ?)?(?:deck|board|list)(?: ?list)?(?: ?\(\d+\))?"
    r"|(?:creatures|spells)(?: ?\(\d+\))?|totals?\W*\d+(?: cards)?|\d+ cards"
    r"|(?:(?:count|copies|qty|quantity|amount|number|card|name)\b\W*){2,3}"
)
_BAD_COUNT = re.compile(r"[-+]\d|\d+[.)/,]\d* |#")
_SIDEBOARD = re.compile(r"(?i)\W*(?:side|maybe) ?(?:board|deck)\W*\d*\W*")
_PUNCTUATION: Final = str.maketrans("‘’`´–—", "''''--")


class DeckLists(NamedTuple):
    lists: dict[str, dict[str, int]]
    """By the file's stem, the copies of each card under the name that the sheet gives it."""
    problems: list[Problem]
    lines: dict[tuple[str, str], Span]
    """Where a list first names a card, and under an empty name its file."""


def list_files(folder: Folder) -> list[str]:
    return [name for name in folder.walk(FOLDER, depth=0) if name.lower().endswith(SUFFIX)]


def read_deck_lists(folder: Folder, card_names: Iterable[str]) -> DeckLists:
    """A line may be `2 Ember Fox`, `2x Ember Fox`, `Ember Fox, 2`, or a name alone for one copy."""
    found, reader = DeckLists({}, [], {}), _LineReader(card_names)
    files = list_files(folder)
    for file in folder.walk(FOLDER, depth=0):
        if file not in files and PurePosixPath(file).stem.lower() != "readme":
            message = "this is not read as a deck list"
            found.problems.append(Problem("F004", message, "save it as a .txt file", Span(file)))
    if len(files) > MAX_LISTS:
        message = f"there are over {MAX_LISTS} deck lists"
        found.problems.append(Problem("R006", message, "move some away", Span(FOLDER)))
    for file in files[:MAX_LISTS]:
        try:
            _add_list(found, file, decode_text(folder.read(file, MAX_LIST_SIZE), file), reader)
        except ProblemError as error:
            found.problems.append(error.problem)
    return found


def _add_list(found: DeckLists, file: str, text: str, reader: _LineReader) -> None:
    # Windows hides the suffix, so people type a second one.
    name = unicodedata.normalize("NFC", re.sub(r"(?i)(\.txt)+$", "", PurePosixPath(file).name))
    if twin := next((each for each in found.lists if fold(each) == fold(name)), None):
        message = f"this has the same name as the deck list {quote(twin)}"
        raise ProblemError(Problem("R006", message, "rename one", Span(file)))
    copies: Counter[str] = Counter()
    problems: list[Problem] = []
    # A spreadsheet may pad its file with empty rows.
    lines = text.rstrip(", ;\t\r\n").splitlines()
    if len(lines) > MAX_LINES:
        message = f"the list has over {MAX_LINES:,} lines"
        raise ProblemError(Problem("R006", message, "give each card one line", Span(file)))
    for number, line in enumerate(lines, 1):
        span = Span(file, number, len(line) - len(line.lstrip()) + 1, len(line.strip()), line)
        if _SIDEBOARD.fullmatch(line[:_MAX_LINE_LENGTH]) and not reader.is_card(line):
            message = "a sideboard is not played, so the rest of the list is left out"
            problems.append(Problem("R009", message, "delete it, or give it its own file", span))
            break
        try:
            card, count = reader.read(span)
        except ProblemError as error:
            problems.append(error.problem)
            if len(problems) >= _MAX_PROBLEMS:
                break
            continue
        if count:
            copies[card] += count
            found.lines.setdefault((name, card), span)
    found.problems.extend(problems)
    if copies.total() > MAX_LISTED_CARDS:
        message = f"the list has {copies.total():,} cards, over the limit of {MAX_LISTED_CARDS:,}"
        raise ProblemError(Problem("R006", message, "check its numbers", Span(file)))
    found.lists[name], found.lines[name, ""] = dict(copies), Span(file)


class _LineReader:
    """The cards' names settle what a number is: `7 Swords` may be one card, or seven."""

    def __init__(self, card_names: Iterable[str]) -> None:
        self._names = dict.fromkeys(card_names)
        self._by_key = {_key(name): name for name in reversed(self._names)}
        self._speller = Speller()

    def is_card(self, text: str) -> bool:
        return bool(self._card(text))

    def read(self, span: Span) -> tuple[str, int]:
        """A card and its copies; none for a comment or a heading. Raises ProblemError."""
        whole = _tidied(span.source_line)
        uncommented = _COMMENT.sub("", whole)
        bare = uncommented and _tidied(uncommented)
        for line in (whole, bare) if bare else (whole,):
            if card := self._card(line):
                return card, 1
            for name, count in _readings(line):
                if card := self._card(name):
                    return card, count
        lacks_count = self.is_card(bare.rstrip(":"))
        if not bare or (_HEADING.fullmatch(bare.replace('"', "")) and not lacks_count):
            return "", 0
        if lacks_count or not any(map(str.isalpha, bare)) or _BAD_COUNT.match(bare):
            fix = "write a whole number of copies and then the name, like `2 Ember Fox`"
            raise ProblemError(Problem("R006", f"{quote(bare)} cannot be read", fix, span))
        name = next(_readings(bare), (bare, 1))[0].strip('"')
        otherwise = "use a name from the sheet, or start a comment with `#`"
        fix = self._speller.did_you_mean(name, self._names, otherwise)
        raise ProblemError(Problem("R003", f"there is no card {quote(name)}", fix, span))

    def _card(self, name: str) -> str | None:
        return name if name in self._names else self._by_key.get(_key(name))


def _tidied(line: str) -> str:
    """Without a bullet, or what a spreadsheet adds: quotes round a count, and empty cells."""
    line = " ".join(unicodedata.normalize("NFKC", line[:_MAX_LINE_LENGTH]).split())
    line = re.sub(r'"(\d+)"', r"\1", re.sub("[\u200b-\u200f\ufeff\x1a]", "", line)).strip(",; ")
    return _BULLET.sub("", re.sub(r'^"([^"]*)"$', r"\1", line))


def _readings(line: str) -> Iterator[tuple[str, int]]:
    for form in _FORMS:
        if found := form.fullmatch(line):
            yield found["name"], int(found["count"])


def _key(name: str) -> str:
    return fold(name.translate(_PUNCTUATION)).replace('"', "")
