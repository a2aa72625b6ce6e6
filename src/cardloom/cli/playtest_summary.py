"""A playtest's findings as a summary for the terminal."""

from __future__ import annotations

from typing import Final

import click

from cardloom.cli.columns import show_columns
from cardloom.cli.report import note, print_error, sanitize, say
from cardloom.deck.problems import counted
from cardloom.playtest import messages
from cardloom.playtest.estimates import Json
from cardloom.playtest.messages import percent, percent_range, points, points_range

_MIN_CARD_ROWS, _MAX_ROWS = 5, 12
_SEAT_FLAGS: Final = {"strong": "ahead", "weak": "behind", None: ""}


def summarise(found: Json) -> None:
    length, choices = found["length"], found["choices"]
    totals = f"{counted(found['games'], 'game')}, {counted(found['draws'], 'draw')}"
    click.secho(f"{sanitize(found['game'])}: {totals}", bold=True)
    click.echo(
        f"{length['mean']:.1f} moves a game ({length['least']} to {length['most']}), "
        f"{choices['mean']:.1f} choices a move, {choices['forced']:.0%} of moves forced"
    )
    if left_out := messages.left_out_line(found):
        click.secho(sanitize(left_out), fg="yellow")
    if found["skill"]:
        click.echo(messages.skill_verdict(found["skill"]))
    _show_wins(found)
    if rows := [messages.figure_cells(figure) for figure in found["figures"]]:
        click.echo()
        show_columns([("", "average", "95% interval"), *rows[:_MAX_ROWS]], "<>>")
        _show_overflow(len(rows))
    if found["cards"]:
        _show_cards(found)
    if "changes" in found:
        _show_changes(found)


def _show_wins(found: Json) -> None:
    scores = [(player["name"], player) for player in found["players"]]
    if len(scores) > 1:
        scores += [(f"seat {n}", seat) for n, seat in enumerate(found["seats"], 1)]
    rows = [
        (
            name,
            f"{score['wins']:,}",
            f"{score['losses']:,}",
            percent(score["won"]["value"]),
            percent_range(score["won"]),
            _SEAT_FLAGS[score.get("flag")],
        )
        for name, score in scores
    ]
    click.echo()
    show_columns([("", "wins", "losses", "won", "95% interval", ""), *rows], "<>>>><")


def _show_cards(found: Json) -> None:
    click.echo(f"\n{messages.cards_verdict(found)}")
    cards, games = [card for card in found["cards"] if card["effect"]], found["games"]
    flagged = sum(bool(card["flag"]) for card in cards)
    rows = [
        (
            card["name"],
            f"{card['drawn'] / games:.0%}",
            f"{card['played'] / games:.0%}",
            points(card["effect"]["value"]),
            points_range(card["effect"]),
            card["flag"] or "",
        )
        for card in cards[: min(max(flagged, _MIN_CARD_ROWS), _MAX_ROWS)]
    ]
    if rows:
        show_columns([("", "drawn", "played", "effect", "interval", ""), *rows], "<>>>><")
        _show_overflow(flagged)
        click.echo("Effect: the points of win chance that drawing it adds, against another card.")


def _show_changes(found: Json) -> None:
    click.echo()
    for edit in found["edits"][:_MAX_ROWS]:
        click.echo(sanitize(f"Edited {messages.edit_text(edit)}"))
    _show_overflow(len(found["edits"]))
    if rows := [messages.change_cells(row) for row in found["changes"] if row["changed"]]:
        header = "Changed beyond noise", "before", "after", "change"
        show_columns([header, *rows[:_MAX_ROWS]], "<>>>")
        _show_overflow(len(rows))
    else:
        click.echo("Nothing changed beyond noise.")


def _show_overflow(rows: int) -> None:
    if rows > _MAX_ROWS:
        click.echo(f"...and {rows - _MAX_ROWS} more; -o report.html shows all")


def show_unfinished(figures: Json, where: str = "") -> None:
    for line in messages.warning_lines(figures):
        note(line)
    for ending, count in figures["unfinished"].items():
        if count:
            first = next(each for each in figures["examples"] if each["ending"] == ending)
            message = f"{counted(count, 'game')}{where} {messages.ENDINGS[ending]}"
            if first["error"]:
                print_error(f"{message}; the first at {first['error'].splitlines()[0]}")
            else:
                note(message)
            say(f"  replay: {sanitize(first['replay'])}")
