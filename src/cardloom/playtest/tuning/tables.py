"""A sweep's, a deck matrix's or a balancing's findings as a table of text."""

from __future__ import annotations

from typing import NamedTuple

from cardloom.deck.problems import counted
from cardloom.playtest.estimates import Json
from cardloom.playtest.messages import listed, percent, percent_range, points, points_range


class TextTable(NamedTuple):
    rows: list[tuple[str, ...]]
    """The headings first."""
    aligns: str
    """A `<` or `>` for each column."""


def summary_line(found: Json) -> str:
    return f"{counted(found['games'], 'game')} with {listed(found['bots'])}, seed {found['seed']}"


def table_of(found: Json) -> TextTable:
    if "decks" in found:
        return _decks(found["decks"])
    if "edits" in found:
        return _edits(found["edits"])
    return _card_sweep(found) if found["card"] else _option_sweep(found)


def _decks(decks: list[Json]) -> TextTable:
    def text(cell: Json | None) -> str:
        return (
            f"{cell['value']:.0%} ({100 * cell['low']:.0f} to {100 * cell['high']:.0f})"
            if cell
            else "-"
        )

    rows = [(deck["name"], *map(text, deck["against"])) for deck in decks]
    return TextTable([("wins against", *(d["name"] for d in decks)), *rows], "<" + ">" * len(decks))


def _edits(edits: list[Json]) -> TextTable:
    rows: list[tuple[str, ...]] = [
        (
            edit["name"],
            f"{edit['column']}, row {edit['row']}",
            edit["before"] or "nothing",
            edit["after"],
            gap_change(edit),
        )
        for edit in edits
    ]
    return TextTable([("", "cell", "from", "to", "gap"), *rows], "<<<<<")


def gap_change(edit: Json) -> str:
    before, after = points(edit["gap_before"]["value"]), edit["gap_after"]
    if not after:
        return f"{before}, not checked"
    doubt = "" if edit["confirmed"] else ", not confirmed"
    return f"{before}, then {points(after['value'])} ({points_range(after)}){doubt}"


def _card_sweep(found: Json) -> TextTable:
    rows: list[tuple[str, ...]] = [(found["subject"], "effect", "from fair", "interval", "")]
    for row in found["values"]:
        card, label = row["card"], row["value"]
        label += " (now)" if label == str(found["card"]["now"]) else ""
        if card:
            figures = points(card["effect"]["value"]), points(card["gap"]["value"])
            rows.append((label, *figures, points_range(card["gap"]), card["flag"] or ""))
        else:
            rows.append((label, "", "", "", "not measured"))
    return TextTable(rows, "<>>><")


def _option_sweep(found: Json) -> TextTable:
    rows: list[tuple[str, ...]] = [(found["subject"], "seat 1 won", "interval", "moves", "flagged")]
    for row in found["values"]:
        won, flagged = row["seats"][0], [f"{name} {flag}" for name, flag in row["flagged"].items()]
        figures = percent(won["value"]), percent_range(won), f"{row['moves']:.1f}"
        rows.append((row["value"], *figures, listed(flagged)))
    return TextTable(rows, "<>>><")
