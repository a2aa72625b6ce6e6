"""A playtest's findings as a summary for the terminal."""

from __future__ import annotations

import shutil
from collections import defaultdict
from collections.abc import Iterable
from typing import Final

import click

from cardloom.cli.columns import show_columns
from cardloom.cli.report import note, print_error, sanitize, say
from cardloom.deck.problems import counted
from cardloom.playtest import messages
from cardloom.playtest.estimates import Json
from cardloom.playtest.messages import percent, percent_range, points, points_range
from cardloom.playtest.tuning.tables import gap_change, summary_line, table_of

_MIN_CARD_ROWS, _MAX_ROWS = 5, 12
_MAX_STUDIED_ROWS, _MAX_WIDTH = 30, 100
_CARD_HEADERS: Final = {"choice": ("cost", "taken"), "draw": ("drawn", "played")}
_SEAT_FLAGS: Final = {"strong": "ahead", "weak": "behind", None: ""}


def summarise(found: Json) -> None:
    length, choices = found["length"], found["choices"]
    totals = f"{counted(found['games'], 'game')}, {counted(found['draws'], 'draw')}"
    click.secho(f"{sanitize(found['game'])}: {totals}", bold=True)
    if found["advice"]:
        click.echo()
        show_sentences(found["advice"])
        click.echo()
    click.echo(
        f"{length['mean']:.1f} moves a game ({length['least']} to {length['most']}), "
        f"{choices['mean']:.1f} choices a move, {choices['forced']:.0%} of moves forced"
    )
    if left_out := messages.left_out_line(found):
        click.secho(sanitize(left_out), fg="yellow")
    if found["skill"]:
        click.echo(messages.skill_verdict(found["skill"]))
    show_sentences(messages.play_lines(found), bullet="")
    _show_wins(found)
    if rows := [messages.figure_cells(figure) for figure in found["figures"]]:
        click.echo()
        show_columns([("", "average", "95% interval"), *rows[:_MAX_ROWS]], "<>>")
        _show_overflow(len(rows))
    if found["cards"]:
        _show_cards(found)
    if "changes" in found:
        _show_changes(found)


def summarise_tuning(found: Json) -> None:
    click.secho(sanitize(f"{found['game']}: {summary_line(found)}") + "\n", bold=True)
    show_sentences(found["advice"])
    for edit in found.get("edits", ()):
        place = f"{edit['name']}: {edit['column']}, in {edit['file']} row {edit['row']}"
        click.secho(f"\n{sanitize(place)}", bold=True)
        rows = {"from": edit["before"] or "nothing", "to": edit["after"], "gap": gap_change(edit)}
        for label, text in rows.items():
            show_sentences([" ".join(text.split())], bullet=f"  {label:<6}")
    if "edits" not in found and (table := table_of(found)).rows[1:]:
        click.echo()
        show_columns(*table)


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


def show_sentences(lines: Iterable[str], bullet: str = "- ") -> None:
    width = min(shutil.get_terminal_size().columns, _MAX_WIDTH)
    for line in lines:
        click.echo(click.wrap_text(sanitize(line), width, bullet, " " * len(bullet)))


def _show_cards(found: Json) -> None:
    click.echo(f"\n{messages.cards_verdict(found)}")
    cards = messages.judged_cards(found)
    flagged = sum(bool(card["flag"]) for card in cards)
    count = min(max(flagged, _MIN_CARD_ROWS), _MAX_ROWS)
    if found["study"]:
        cards, count = [card for card in found["cards"] if card["effect"]], _MAX_STUDIED_ROWS
    for way, header in _CARD_HEADERS.items():
        if rows := [
            _card_cells(c, found["games"]) for c in cards[:count] if c["measured_by"] == way
        ]:
            figures = ("effect", "gap") if found["study"] else ("effect",)
            header_row = "", *header, *figures, "interval", ""
            show_columns([header_row, *rows], "<" + ">" * (len(header_row) - 2) + "<")
    if len(cards) > count and (found["study"] or flagged > count):
        click.echo(f"...and {len(cards) - count} more; -o report.html shows all")
    reasons: defaultdict[str, list[str]] = defaultdict(list)
    for card in found["cards"]:
        if not card["effect"] or card["remark"] == "bought":
            reasons[messages.card_note(card)].append(card["name"])
    unjudged = [f"{messages.listed(names)}: {reason}." for reason, names in reasons.items()]
    show_sentences([*unjudged, *messages.effect_meanings(found)], bullet="")


def _card_cells(card: Json, games: int) -> tuple[str, ...]:
    if card["measured_by"] == "draw":
        facts = f"{card['drawn'] / games:.0%}", f"{card['played'] / games:.0%}"
    else:
        facts = messages.choice_cells(card)
    estimates = [card[name] for name in ("effect", "gap") if card.get(name)]
    figures = [points(each["value"]) for each in estimates]
    return card["name"], *facts, *figures, points_range(estimates[-1]), messages.card_note(card)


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
