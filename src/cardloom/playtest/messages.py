"""Findings in words, for the terminal and the report alike."""

from __future__ import annotations

from typing import Final

from cardloom.deck.problems import counted
from cardloom.playtest.estimates import MIN_GAMES, Json

ENDINGS: Final = {
    "error": "raised an error",
    "stuck": "got stuck, with no result and no legal move",
    "limit": "reached the move limit",
}
_MEASURES: Final = {
    "seat": "Wins of {}",
    "player": "Wins of {}",
    "draws": "Draws",
    "unfinished": "Unfinished games",
    "length": "Moves a game",
    "choices": "Choices a move",
    "effect": "{}: effect",
    "played": "{}: played",
}


def percent(share: float) -> str:
    return f"{share:.1%}"


def points(share: float) -> str:
    return f"{100 * share:+.1f}"


def percent_range(estimate: Json) -> str:
    return f"{100 * estimate['low']:.1f} to {percent(estimate['high'])}"


def points_range(estimate: Json) -> str:
    return f"{points(estimate['low'])} to {points(estimate['high'])}"


def change_cells(row: Json) -> tuple[str, str, str, str]:
    """What changed, from what, to what, and the interval of the change."""
    label, change = _MEASURES[row["measure"]].format(row["name"]), row["change"]
    if row["measure"] in ("length", "choices"):
        interval = f"{change['low']:+.2f} to {change['high']:+.2f}"
        return label, f"{row['before']:.2f}", f"{row['after']:.2f}", interval
    shown = points if row["measure"] == "effect" else percent
    return label, shown(row["before"]), shown(row["after"]), points_range(change)


def edit_text(edit: Json) -> str:
    before, after = ("nothing" if edit[n] in (None, "") else edit[n] for n in ("before", "after"))
    return f"{edit['name']}: {edit['column']} {before} to {after}"


def cards_verdict(found: Json) -> str:
    measured = [card["effect"] for card in found["cards"] if card["effect"]]
    if not measured:
        return f"No card is measured: each must come off a shuffled pile in {MIN_GAMES} games."
    if flagged := sum(bool(card["flag"]) for card in found["cards"]):
        verb = "stands" if flagged == 1 else "stand"
        return f"{flagged} of {counted(len(measured), 'card')} {verb} out."
    margins = sorted((each["high"] - each["low"]) / 2 for each in measured)
    return (
        f"None of {counted(len(measured), 'card')} stands out. This many games show effects of "
        f"about {100 * margins[len(margins) // 2]:.0f} points or more."
    )


def unfinished_lines(found: Json) -> list[str]:
    counts = found["unfinished"].items()
    return [f"{counted(count, 'game')} {ENDINGS[ending]}." for ending, count in counts if count]


def warning_lines(found: Json) -> list[str]:
    return [f"In {counted(each['games'], 'game')}, {each['text']}." for each in found["warnings"]]


def left_out_line(found: Json) -> str:
    names = [card["name"] for card in found.get("left_out", ())]
    if not names:
        return ""
    return f"Played without {counted(len(names), 'card')} that cannot be read: {', '.join(names)}."


def skill_verdict(skill: Json) -> str:
    search, random = skill["search"], skill["random"]
    return (
        f"In {counted(skill['games'], 'game')}, a quick search won {search['value']:.0%} "
        f"({search['low']:.0%} to {search['high']:.0%}) and random play {random['value']:.0%}."
    )


def figure_cells(figure: Json) -> tuple[str, str, str]:
    """One of a game's own figures: its name, its mean and that mean's interval."""
    mean = figure["mean"]
    return figure["name"], f"{mean['value']:,.2f}", f"{mean['low']:,.2f} to {mean['high']:,.2f}"
