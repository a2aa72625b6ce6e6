"""Saving a table that was arranged by hand into its project's `cardloom.toml`."""

from __future__ import annotations

from cardloom.deck.problems import ProblemError
from cardloom.games.capabilities import capabilities
from cardloom.project.files.reading import MemoryFolder
from cardloom.project.files.writing import write_atomically
from cardloom.project.settings.file import FILE_NAME, parse_settings
from cardloom.project.settings.table_writer import with_setup
from cardloom.server.table.rooms.hosted_game import HostedGame
from cardloom.table import Refusal, Table


def save_opening_setup(hosted: HostedGame, table: Table, seat: int) -> list[str]:
    """Gives what was left out. Raises Refusal, and then leaves the file as it was."""
    dealt, arranged, unsaved = capabilities(table.game).arranged_setup(table, seat)
    dealt_piles = tuple(pile for pile in dealt.piles if not pile.is_default)
    project = hosted.entry.project
    if project is None or project.sources is None or type(project.sources.folder) is MemoryFolder:
        raise Refusal(f"This table has no project folder to keep a {FILE_NAME} in.", "no_file")
    try:
        path = project.folder.resolve(FILE_NAME)
        text = path.read_bytes().decode("utf-8-sig") if path.exists() else ""
        # A second save of one game replaces the first.
        if text == hosted.setup_saved[1] and parse_settings(text).table.piles != dealt_piles:
            text = hosted.setup_saved[0]
        current = parse_settings(text).table
        if current.piles != dealt_piles:
            raise Refusal(f"{FILE_NAME} has other piles now. Start a new game first.", "edited")
        written = with_setup(text, current, arranged)
        parse_settings(written)
        write_atomically(path, written.encode())
    except (OSError, UnicodeError, ProblemError) as error:
        raise Refusal(f"The setup was not saved: {error}", "not_saved") from None
    hosted.setup_saved = text, written
    return unsaved
