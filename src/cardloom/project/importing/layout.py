"""Where each column goes on the draft card, and how much room it gets. A card is 20 units wide."""

from __future__ import annotations

import heapq
import math
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import product

from cardloom.deck.colors import parse_color
from cardloom.deck.languages import heading_languages, is_plain_language
from cardloom.goblin.check.grids import SIZES
from cardloom.project.importing.fields import ImportedColumn
from cardloom.project.importing.plan import ImportedDeck
from cardloom.project.importing.vocabulary import is_usual_heading
from cardloom.project.sources.art import is_address
from cardloom.sheets.names import same_name

WIDTH = 17
GAP = 0.4
STAT_HEIGHT = 3.1
TYPE_HEIGHT = 1.9
PADDING = 0.6
BADGE_WIDTH = 3.4
LINE_BREAKS = ("%n", "\\n", "\\13\\", "<br>", "<br/>", "<br />")
"""As Squib, CardMaker and nanDECK spell them."""
_USUAL_SIZES = ("poker", "tarot", "jumbo")
_FIVE_POINTS_MM = 1.764
_MAX_COST_WIDTH = 6.5
_LEAST_ROOM = 3
_MAX_WIDTH_ON_ART = 11
_MAX_STAT_WIDTH = 8.3
_LINE_BREAK = re.compile("|".join(map(re.escape, ("\n", *LINE_BREAKS))))


@dataclass
class DraftLayout:
    """The parts of a card, from the top down. Heights are in units."""

    plan: ImportedDeck
    size: str
    height: float
    least_size: float
    unprinted: dict[ImportedColumn, str]
    """The columns that are not on the card, and why."""
    colour: ImportedColumn | None = None
    cost: ImportedColumn | None = None
    kinds: list[ImportedColumn] = field(default_factory=list)
    art_height: float = 0
    """With no art, what is added to the title's band."""
    stats: list[dict[ImportedColumn, float]] = field(default_factory=list)
    """Rows of labelled boxes, each with its width."""
    facts: list[ImportedColumn] = field(default_factory=list)
    paragraphs: list[ImportedColumn] = field(default_factory=list)
    flavour: ImportedColumn | None = None
    flavour_height: float = 0
    codes: list[ImportedColumn] = field(default_factory=list)

    @property
    def band_height(self) -> float:
        return 4.6 if self.plan.title else 1.4

    @property
    def cost_width(self) -> float:
        return max(BADGE_WIDTH, _width(self.cost)) if self.cost else 0

    @property
    def top(self) -> float:
        return self.band_height + (TYPE_HEIGHT if self.kinds else 0) + 0.6

    @property
    def bottom(self) -> float:
        return self.height - (2.4 if self.codes else 1.5) - self.flavour_height

    @property
    def room(self) -> float:
        """What is left for the prose."""
        rows = 0 if self.has_stats_on_art else len(self.stats)
        return self.bottom - self.top - self.art_height - rows * (STAT_HEIGHT + GAP)

    @property
    def has_stats_on_art(self) -> bool:
        """A few numbers lie over a corner of the art, which can then be larger."""
        is_few = len(self.stats) == 1 and sum(self.stats[0].values()) <= _MAX_WIDTH_ON_ART
        return bool(self.plan.art and not self.plan.art.is_cutout and is_few)

    @property
    def fact_end(self) -> str:
        return "\n" if len(self.facts) < 5 else "    "

    @property
    def paragraph_gap(self) -> str:
        return "\n\n" if len(self.paragraphs) < 4 else "\n"

    @property
    def size_for_longest_word(self) -> float:
        """Shrinking makes room for more lines, but does not keep a word whole."""
        texts = (text for each in (*self.facts, *self.paragraphs) for text in each.values)
        words = {word for text in texts for word in re.findall("[!-\u2e7f]{15,}", text)}
        parts = (part for word in words for part in _LINE_BREAK.split(word))
        return (WIDTH - 2 * PADDING) / max(1, *map(ems, parts), 1) / 1.05

    @cached_property
    def _wordiest(self) -> list[int]:
        def length(row: int) -> int:
            cells = (each.cells.get(row) for each in (*self.facts, *self.paragraphs))
            return sum(len(text) + 25 * len(_LINE_BREAK.split(text)) for text in cells if text)

        return heapq.nlargest(100, self.plan.cards, key=length)

    def prose_height(self, size: float) -> float:
        """An upper estimate for the wordiest card."""

        def labelled(fields: list[ImportedColumn], row: int) -> list[str]:
            return [f"{each.label}  {each.cells[row]}" for each in fields if row in each.cells]

        def text(row: int) -> str:
            facts = [self.fact_end.join(labelled(self.facts, row))] if self.facts else []
            return self.paragraph_gap.join([*facts, *labelled(self.paragraphs, row)])

        if not self.facts and not self.paragraphs:
            return 0
        lines = max(_lines(text(row), size, WIDTH - 2 * PADDING) for row in self._wordiest)
        return lines * size * 1.25 + 2 * PADDING


def lay_out(plan: ImportedDeck, chosen_size: str = "") -> DraftLayout:
    """The roomiest layout in which the text fits, on the smallest card unless one is chosen."""
    used = (plan.title, plan.rules, plan.copies, plan.art and plan.art.field)
    reasons = {each: _why_unprinted(each, plan) for each in plan.fields if each not in used}
    for size, is_tight in product([chosen_size] if chosen_size else _USUAL_SIZES, (False, True)):
        unprinted = {each: reason for each, reason in reasons.items() if reason}
        unit = SIZES[size].width_mm / 20
        height, least = round(SIZES[size].height_mm / unit, 1), _FIVE_POINTS_MM / unit + 0.02
        layout = DraftLayout(plan, size, height, round(least, 2), unprinted)
        _place(layout, [each for each in reasons if each not in unprinted], is_tight=is_tight)
        if layout.prose_height(layout.least_size + (0.04 if is_tight else 0.2)) <= layout.room:
            break
    # No card is large enough: keep the rules and as many of the first columns as fit.
    others = [each for each in (*layout.facts, *layout.paragraphs) if each is not plan.rules]
    while others and layout.prose_height(layout.least_size + 0.04) > layout.room:
        for each in [others.pop() for _ in range(1 + len(others) // 20)]:
            (layout.facts if each in layout.facts else layout.paragraphs).remove(each)
            unprinted[each] = "no room"
    if plan.art:
        spare = layout.room - layout.prose_height(0.95)
        layout.art_height += round(max(0, min(spare, max(5.5, spare - 2))), 1)
        if layout.paragraphs and layout.room < _LEAST_ROOM:
            layout.art_height = max(2, layout.art_height + layout.room - _LEAST_ROOM)
    elif plan.title:
        # With no art, the title takes the room that the text can spare.
        wanted = layout.prose_height(1.9 if plan.for_kit else 1.3)
        spare = min(layout.room - wanted - 1.5, 7) if wanted else layout.room
        if not (wanted or layout.kinds or layout.stats or layout.flavour or layout.codes):
            spare += 1  # The title then has the whole card, to its frame.
        layout.art_height = round(spare, 1) if spare >= (5.5 if layout.cost else 3.2) else 0
    return layout


def _why_unprinted(each: ImportedColumn, plan: ImportedDeck) -> str:
    if not each.cells:
        return "empty"
    if each.heading in plan.printed:
        return "" if plan.printed[each.heading] else "not chosen"
    if plan.for_kit and each.title.lower() in ("effect", "start", "starting", "starter"):
        return "for the kit"
    if each.is_files and is_address(each.values[0]):
        return "web addresses"
    if each.is_files or (each.role == "art" and each.is_words):
        return "about art" if plan.art or each.is_prose else "no such files beside the spreadsheet"
    for stem, language in heading_languages(each.title):
        if is_plain_language(language, each.title) and any(
            same_name(stem, o.title) for o in plan.fields
        ):
            return f"a translation, for --lang {language}"
    if plan.prints_notes:
        return ""
    if each.role == "note" and not (each.title.isalpha() and all(map(str.isdigit, each.values))):
        return "notes"
    if not each.title and plan.region.header >= 0 and len(each.cells) < len(plan.cards) / 2:
        return "notes with no heading"
    earlier = [other for other in plan.fields if other.place < each.place]
    if any((other.title, other.cells) == (each.title, each.cells) for other in earlier):
        return "repeated"
    return "worked out from another column" if any(map(each.is_made_from, earlier)) else ""


def _place(layout: DraftLayout, waiting: list[ImportedColumn], *, is_tight: bool) -> None:
    plan = layout.plan

    def take(
        fits: Callable[[ImportedColumn], object], most: int | None = None
    ) -> list[ImportedColumn]:
        taken = list(filter(fits, waiting))[:most]
        waiting[:] = [each for each in waiting if each not in taken]
        return taken

    layout.colour = next(filter(_is_colours, waiting), None)
    take(lambda each: each is layout.colour and each.values[0].startswith("#"))
    # The type line has no label, so `Bonus type` goes there only if there is no plain `Type`.
    kinds = [f for f in waiting if f.role == "type" and f.is_words and _widest(f) < 13]
    kinds = [each for each in kinds if is_usual_heading(each.title)] or kinds[:1]
    layout.kinds = take(kinds.__contains__, 2)
    if layout.kinds:
        layout.kinds += take(lambda each: each is layout.colour, 2 - len(layout.kinds))
    layout.codes = take(lambda each: each.role == "code" and _width(each) + _widest(each) < 13, 2)
    costs = [each for each in waiting if each.role == "cost"]
    costs = [each for each in costs if each.is_number] or costs
    if plan.title and len(costs) == 1 and _width(costs[0]) <= _MAX_COST_WIDTH:
        (layout.cost,) = take(costs.__contains__)
    for each in [] if is_tight else take(lambda f: f.role == "flavour" and f.longest < 200, 1):
        lines = max(_lines(text, 0.75, WIDTH - 2 * PADDING) for text in each.values)
        layout.flavour, layout.flavour_height = each, min(lines * 1.25, 4) + GAP
    layout.art_height = (4.5 if is_tight else 6) if plan.art else 0
    # With no title the text comes first, as a question does before its answers.
    answers = take(lambda each: each.is_words) if plan.rules and not plan.title else []
    most = 1 if is_tight else 2 if plan.art else 3 if plan.rules else 5
    # Costs come first, but each of several `Cost` columns belongs with its neighbour.
    costs_first = sorted(waiting, key=lambda f: f.role != "cost" or f.heading != f.title)
    layout.stats = _stat_rows(costs_first, plan, most)
    take(lambda each: any(each in row for row in layout.stats))
    layout.facts = take(lambda f: f.longest <= 40 and not f.is_prose and f.role != "rules")
    paragraphs = [plan.rules, *answers, *waiting] if plan.rules else waiting
    layout.paragraphs = sorted(paragraphs, key=lambda f: (f.role != "cost", f.role == "flavour"))


def _stat_rows(
    fields: list[ImportedColumn], plan: ImportedDeck, most: int
) -> list[dict[ImportedColumn, float]]:
    """Pack short values into rows. Empty cells take no room, so a row may have many columns."""

    def fits(row: dict[ImportedColumn, float]) -> bool:
        widths = (sum(w + GAP for f, w in row.items() if n in f.cells) for n in plan.cards)
        return max(widths) - GAP <= WIDTH

    rows: list[dict[ImportedColumn, float]] = [{}]
    for each in fields:
        is_words = each.is_words and _widest(each) > 3 and each.role != "cost"
        if (width := _width(each)) > _MAX_STAT_WIDTH or is_words or each.role == "flavour":
            continue
        if fits(rows[-1] | {each: width}):
            rows[-1][each] = width
        elif len(rows) < most:
            rows.append({each: width})
    for row in filter(None, rows):
        widths = (0.0,) if plan.art and len(row) < 4 else (5.0, 3.9, 0.0)
        evens = (dict.fromkeys(row, max(least, *row.values())) for least in widths)
        row.update(next((even for even in evens if fits(even)), {}))
    return [row for row in rows if row]


def _is_colours(each: ImportedColumn) -> bool:
    distinct = set(each.values)
    is_meant = each.role == "colour" or each.values[0].startswith("#")
    return is_meant and len(distinct) <= 100 and all(map(parse_color, distinct))


def _width(each: ImportedColumn) -> float:
    """Of a box with the heading over the value."""
    return round(max(ems(each.label) * 0.68, _widest(each), 2.2) + 0.7, 1)


def _widest(each: ImportedColumn) -> float:
    return max(map(ems, set(each.values)))


def _lines(text: str, size: float, width: float) -> int:
    # Lines are ragged, and fall short by about half a word.
    usable = width / size - 2.5
    return sum(math.ceil(ems(line) / usable) or 1 for line in _LINE_BREAK.split(text))


def ems(text: str) -> float:
    """About how wide a text is, in font sizes."""
    return sum(map(_em, text))


@lru_cache(maxsize=4096)
def _em(letter: str) -> float:
    if letter.isascii():
        return 0.3 if letter in " .,:;'!iljtf" else 0.72 if letter.isupper() else 0.62
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    return 0.68 if letter.isalpha() and unicodedata.east_asian_width(letter) != "W" else 1.15
