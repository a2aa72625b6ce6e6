from __future__ import annotations

import contextlib
import gc
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import click

from cardloom.cli.errors import INTERRUPTED
from cardloom.cli.kit_problems import show_kit_problems
from cardloom.cli.options import (
    ProjectArgument,
    edition_options,
    players_option,
    serving_options,
    trust_options,
    variant_option,
)
from cardloom.cli.report import note, print_error
from cardloom.cli.terminal import in_terminal, terminal_flags, terminal_options

if TYPE_CHECKING:
    from cardloom.catalog import Entry


def _public_url(_: click.Context, __: click.Parameter, url: str) -> str:
    with contextlib.suppress(ValueError):
        parts = urlsplit(url)
        if not url or (parts.scheme in ("http", "https") and parts.hostname and not parts.query):
            return url
    raise click.BadParameter("write a whole address, like https://cards.example.org")


@click.command()
@click.argument("game", required=False)
@click.option("--seed", metavar="S", help="Start a new game with this deal.")
@players_option("Who has each seat: `human` or a bot, like human,careful.")
@variant_option
@terminal_options
@click.option("--host", default="127.0.0.1", metavar="H", help="0.0.0.0 lets your network join.")
@click.option(
    "--public-url",
    default="",
    metavar="URL",
    callback=_public_url,
    help="Where a proxy or tunnel offers this server.",
)
@serving_options
@click.option(
    "--data",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep games in this folder instead of your data folder.",
)
@edition_options
@trust_options
def command(
    game: str | None,
    seed: str | None,
    players: list[str],
    options: dict[str, str],
    offline: bool,
    allow_folders: tuple[Path, ...],
    allow_private_hosts: bool,
    edition: str,
    language: str,
    values: dict[str, str],
    **serving: Any,
) -> None:
    """Play GAME: a shipped game's name, a .py file or a project. Without one, list the games.

    An unfinished game goes on where it stopped, unless you ask for another.
    """
    from cardloom.catalog import find_game

    if game is None and (seed is not None or players or options):
        raise click.UsageError("name the game that --seed, --players or --option is for")
    entry, flags = None, terminal_flags(serving)
    if game is not None:
        trust = offline, allow_folders, allow_private_hosts
        variant = edition, language, values
        entry = find_game(game, lambda path: ProjectArgument(path, *trust, *variant).load())
        show_kit_problems(entry, options)
    if (edition or language or values) and not (entry and entry.project):
        raise click.UsageError("--edition, --lang and --set are for the cards of a project")
    if flags is None:
        _in_browser(entry, seed, players, options, **serving)
        return
    try:
        in_terminal(entry, seed, players, options, flags, serving["data"])
    except KeyboardInterrupt:
        raise click.exceptions.Exit(INTERRUPTED) from None


def _in_browser(
    entry: Entry | None,
    seed: str | None,
    players: list[str],
    options: dict[str, str],
    *,
    no_browser: bool,
    data: Path | None,
    **listening: Any,
) -> None:
    from cardloom.catalog import GAMES, find_game
    from cardloom.server.table.app import table_app
    from cardloom.server.table.rooms.lobby import Lobby
    from cardloom.server.table.rooms.store import Store

    entries = [entry] if entry else [find_game(name) for name in GAMES]
    with contextlib.closing(Store.open(data, entry.name if entry else "all-games")) as store:
        lobby = Lobby(entries, store, print_error, **listening)
        app = table_app(lobby)
        name = next(iter(lobby.games))
        room = lobby.open(name, players=players, options=options, seed=seed) if entry else None
        if room and room.played:
            note("going on with your last game; deal again in the page, or give a --seed")
        elif room and lobby.unfinished():
            note("this is a new game; earlier ones are under New game, then All games")
        if store.remark:
            note(store.remark)
        # Small, frequent collections, because a long one would be felt at every table.
        gc.set_threshold(500, 2, 2_000)
        lobby.server.run(app, browser=not no_browser, addresses=lobby.addresses(room))
