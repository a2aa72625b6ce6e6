from __future__ import annotations

import json
import math
import sys
from collections.abc import Sequence
from typing import Any, Final

import click

from cardloom.cli.columns import show_columns
from cardloom.cli.errors import DECK_ERROR
from cardloom.cli.options import ProjectArgument, project_argument
from cardloom.cli.report import note, sanitize, show_problems
from cardloom.deck.cards import Deck
from cardloom.deck.problems import counted, errors_among
from cardloom.stats.conditions import (
    QuestionError,
    cell_text,
    find_name,
    parse_condition,
    parse_requirement,
)
from cardloom.stats.counts import categorical_columns, count_by
from cardloom.stats.odds import probability

_DEFAULT_DRAW: Final = 5
_MAX_DRAWN: Final = 500
_BAR_WIDTH: Final = 30

Json = dict[str, Any]


@click.command()
@click.option("--deck", metavar="NAME", help="The `Card:` block to count; by default the largest.")
@click.option("--where", metavar="TEST", help='Only the cards that pass, like "kind = Spell".')
@click.option("--by", metavar="COLUMN", multiple=True, help="Count by this column.")
@click.option(
    "--odds",
    metavar="WISH",
    multiple=True,
    help='Like "at least 2 with cost <= 2". Give several for the chance of all at once.',
)
@click.option(
    "--draw",
    metavar="N",
    multiple=True,
    type=click.IntRange(1, _MAX_DRAWN),
    help="The cards drawn for --odds; by default 5. Give several to compare.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@project_argument
def command(project: ProjectArgument, deck: str | None, as_json: bool, **asked: Any) -> None:
    """Count the cards by column, and work out the exact odds of a draw. It needs no rules."""
    if asked["draw"] and not asked["odds"]:
        raise click.UsageError('say what to draw, like --odds "at least 2 with cost <= 2"')
    contents = project.load()
    errors = errors_among(contents.all_problems())
    show_problems(errors, contents.cards)
    decks = {each.name: each for each in contents.decks}
    if errors and all(card.error for card in contents.cards):
        sys.exit(DECK_ERROR)
    try:
        if not decks:
            raise QuestionError("the project has no cards; add a `Card:` block")
        largest = max(decks, key=lambda name: len(decks[name].cards))
        found = _figures(decks[find_name(deck or largest, decks, "deck")], **asked)
    except QuestionError as error:
        raise click.UsageError(sanitize(str(error))) from None
    if as_json:
        click.echo(json.dumps(found, indent=2))
    else:
        _show(found, asked["odds"])
        if deck is None and len(decks) > 1 and not any(asked.values()):
            note(f"--deck counts another: {', '.join(name for name in decks if name != largest)}")
    if errors:
        note("cards with errors are not counted")
        sys.exit(DECK_ERROR)


def _figures(
    deck: Deck, where: str | None, by: Sequence[str], odds: Sequence[str], draw: Sequence[int]
) -> Json:
    every = [{**card.loop, **card.cells} for card in deck.cards if not card.error]
    if not every:
        raise QuestionError(f"the deck {deck.name} has no cards to count")
    cards = list(filter(parse_condition(where, every), every)) if where else every
    columns = [find_name(name, every[0], "column") for name in by]
    requirements = [parse_requirement(text, every) for text in odds]
    sizes = (draw or [min(_DEFAULT_DRAW, len(cards))]) if requirements else []
    if max(sizes, default=0) > len(cards):
        raise QuestionError(f"cannot draw {max(sizes)} from {counted(len(cards), 'card')}")
    if not columns and not requirements:
        columns = categorical_columns(cards)
    chances = [(size, probability(cards, requirements, size)) for size in sizes]
    return {
        "format": "cardloom-stats",
        "version": 1,
        "deck": deck.name,
        "cards": len(cards),
        "columns": [count_by(column, cards) for column in columns],
        "odds": [{"draw": size, "chance": float(p), "exactly": str(p)} for size, p in chances],
    }


def _show(found: Json, requirements: Sequence[str]) -> None:
    click.secho(f"{found['deck']}: {counted(found['cards'], 'card')}", bold=True)
    for column in found["columns"] if found["cards"] else ():
        mean = (
            f": mean {column['mean']:.3g}, median {column['median']:g}" if "mean" in column else ""
        )
        click.echo(f"\n{click.style(sanitize(column['column']), bold=True)}{mean}")
        most = max(each["cards"] for each in column["counts"])
        rows = []
        for each in column["counts"]:
            value, cards = cell_text(each["value"]) or "(empty)", each["cards"]
            bar = _bar_character() * math.ceil(_BAR_WIDTH * cards / most)
            rows.append(("", value, f"{cards:,}", f"{cards / found['cards']:.0%}", bar))
        show_columns(rows, "<>>><" if mean else "<<>><", header=False)
    if requirements:
        click.secho("\n" + sanitize(", and ".join(requirements)), bold=True)
        odds = [
            ("", f"in {counted(each['draw'], 'card')}", *_format_odds(each))
            for each in found["odds"]
        ]
        show_columns(odds, "<<><", header=False)


def _format_odds(odds: Json) -> tuple[str, str]:
    """A percentage that is never rounded to a certainty, and the fraction if it is short."""
    percent, exact = f"{odds['chance']:.2%}", odds["exactly"]
    if "/" not in exact:
        return percent, ""
    percent = {"0.00%": "under 0.01%", "100.00%": "over 99.99%"}.get(percent, percent)
    return percent, exact if len(exact) <= 24 else ""


def _bar_character() -> str:
    return "█" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
