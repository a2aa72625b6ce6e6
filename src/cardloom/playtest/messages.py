"""Findings in words, for the terminal and the report alike."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import median
from typing import Final

from cardloom.deck.problems import counted
from cardloom.playtest.estimates import MIN_GAMES, Json

ENDINGS: Final = {
    "error": "raised an error",
    "stuck": "got stuck, with no result and no legal move",
    "limit": "reached the move limit",
}
_MAX_LISTED: Final = 6
_REMARKS: Final = {
    "needed": "the dearest card; not yet judged",
    "timing": "worth taking at the right time",
    "misplayed": "misplayed, so not judged",
    "depends": "depends on how it is played",
    "one bot": "measured with only one bot",
    "starting": "a starting card, so not judged",
    "bought": "bought, so not judged by drawing it",
}
_EFFECTS: Final = {
    "choice": "Effect of a chosen card: the points of win chance that taking one adds, against "
    "taking none or, where a seat must take one, another.",
    "draw": "Effect of a drawn card: the points of win chance that drawing it adds, against "
    "another card.",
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


def whole_points(share: float) -> str:
    return counted(round(abs(100 * share)), "point")


def listed(names: Sequence[str]) -> str:
    shown = list(names[:_MAX_LISTED])
    if len(names) > len(shown):
        shown.append(f"{len(names) - len(shown):,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def judged_cards(found: Json) -> list[Json]:
    """Those whose figures could have flagged them."""
    unjudged = "bought", "starting"
    return [card for card in found["cards"] if card["effect"] and card["remark"] not in unjudged]


def resolution(cards: Sequence[Json]) -> str:
    """The smallest gap that would typically be flagged."""
    gaps = [card.get("gap") or card["effect"] for card in cards]
    return whole_points(max(median((each["high"] - each["low"]) / 2 for each in gaps), 0.01))


def cards_verdict(found: Json) -> str:
    judged, count = judged_cards(found), len(found["cards"])
    if not judged:
        if found["not_measured"] or any(card["chosen"] for card in found["cards"]):
            return "No card is judged."
        return f"No card is measured: each must come off a shuffled pile in {MIN_GAMES} games."
    cards, rest = counted(len(judged), "card"), ""
    if unjudged := count - len(judged):
        rest = f" {unjudged:,} more {'was' if unjudged == 1 else 'were'} not judged."
    if flagged := sum(bool(card["flag"]) for card in judged):
        return f"{flagged} of {cards} {'stands' if flagged == 1 else 'stand'} out.{rest}"
    how = " by the luck of the draw" if found["not_measured"] else ""
    return f"None of {cards} stands out{how}.{rest}"


def card_note(card: Json) -> str:
    """What a table says beside a card's figure."""
    if not card["effect"]:
        return str(card["reason"])
    if card["flag"]:
        fitting = card.get("fitting_cost")
        return str(card["flag"]) + (f"; worth a cost of {fitting}" if fitting else "")
    if card["remark"] == "needed" and card["denied"] is not None:
        return f"needed: a seat denied it wins {card['denied']:.0%}"
    if card["remark"]:
        return _REMARKS[card["remark"]]
    return "never worth taking" if card.get("never_worth_taking") else ""


def choice_cells(card: Json) -> tuple[str, str]:
    """Its cost, and the share of its offers that the bots took."""
    cost, taken = card["cost"], card.get("taken")
    return "" if cost is None else f"{cost:g}", "" if taken is None else f"{taken:.0%}"


def effect_meanings(found: Json) -> list[str]:
    ways = {card["measured_by"] for card in judged_cards(found)}
    lines = [text for way, text in _EFFECTS.items() if way in ways]
    if study := found["study"]:
        bots = listed([bot["name"] for bot in study["bots"]])
        lines.append("Gap: the effect, less that of a fair card of the same cost.")
        by = ", by score margins" if study["by_scores"] else ""
        lines.append(f"Measured in {counted(study['games'], 'more game')}, with {bots}{by}.")
    return lines


def play_lines(found: Json) -> list[str]:
    """How the games went: the scores, early leads, and what the winners did."""
    lines, study = [], found["study"]
    if scores := found["scores"]:
        margin = scores["winning_margin"]
        lines.append(
            f"Nine scores in ten lay from {scores['low']:g} to {scores['high']:g}"
            + ("." if margin is None else f", and half the wins were by {margin:g} or less.")
        )
    if study and (leader := study["early_leader"]):
        lines.append(
            f"The seat that the learner rated ahead a third of the way in won "
            f"{leader['won']['value']:.0%} of games ({percent_range(leader['won'])})."
        )
    return lines + [line for bot in (study["bots"] if study else ()) if (line := _strategy(bot))]


def _strategy(bot: Json) -> str:
    if took := [each for each in bot["winners_took"][:_MAX_LISTED] if each["copies"] >= 0.25]:
        took.sort(key=lambda each: each["when"])
        cards = listed([f"{each['copies']:.1f} {each['name']}" for each in took])
        return f"To win, {bot['name']} took most of these, the earliest first: {cards}."
    if played := bot["winners_played"][:3]:
        cards = listed([f"{each['name']} ({each['won']:.0%})" for each in played])
        return f"{bot['name']} won most often when it got to play {cards}."
    return ""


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
        f"({search['low']:.0%} to {search['high']:.0%}) and random play {random['value']:.0%}. "
        + skill_doubt(skill)
    ).rstrip()


def skill_doubt(skill: Json) -> str:
    if skill["search"]["high"] >= skill["random"]["low"]:
        return ""
    return "So that search cannot play this game, and this says nothing of skill."


def figure_cells(figure: Json) -> tuple[str, str, str]:
    """One of a game's own figures: its name, its mean and that mean's interval."""
    mean = figure["mean"]
    return figure["name"], f"{mean['value']:,.2f}", f"{mean['low']:,.2f} to {mean['high']:,.2f}"
