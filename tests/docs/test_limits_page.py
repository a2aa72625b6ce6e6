"""The numbers on the page of limits are those in the code."""

import re

import pytest

from cardloom import isolation
from cardloom.cli.report import KINDS_SHOWN
from cardloom.deck import setup
from cardloom.dvorak import limits as dvorak
from cardloom.export.raster import workers
from cardloom.games.dvorak import voting
from cardloom.games.free import verbs
from cardloom.goblin import limits as goblin
from cardloom.playtest.match import MOVE_LIMIT
from cardloom.project import bundle, downloads, files, folder, settings
from cardloom.project.table_settings import MOST_ENTRIES
from cardloom.server.table import limits as rooms
from cardloom.sheets import grid
from cardloom.sheets.workbooks import archive
from cardloom.table.table import MOST_AUTOMATIC_MOVES
from cardloom.typeset.checks.together import MAX_PAIRS
from cardloom.typeset.pictures import art, svg
from tests.docs.manual import read, table_rows

UNITS = {"": 1, " million": 10**6, " KiB": 2**10, " MB": 2**20, " MiB": 2**20, " GiB": 2**30}
ISOLATED = isolation.MAX_SECONDS, isolation.MAX_MEMORY
TABLES = {
    "File": [folder.LARGEST_SCRIPT, settings.MAX_LENGTH, bundle.LARGEST_ASSET, files.LARGEST_FILE],
    "In a script": [
        *(goblin.CARDS_PER_DECK, goblin.MAX_PROJECT_CARDS, goblin.MAX_EMPTY_GROUPS),
        *(goblin.CARDS_PER_DECK * goblin.STEPS_PER_CARD, goblin.MAX_PASSES, goblin.MAX_CALL_DEPTH),
        *(goblin.MAX_VISITS, goblin.MAX_CONTAINER_DEPTH, goblin.MAX_NESTING),
        *(goblin.MAX_VALUE_DEPTH, goblin.MAX_CHECK_STEPS, goblin.MAX_INCLUDES, goblin.MAX_TEXT),
        *(goblin.MAX_CARD_TEXT, goblin.MAX_MM, goblin.MAX_UNITS, goblin.MAX_SYNTAX_ERRORS),
    ],
    "In one spreadsheet file": [
        *(grid.MAX_ROWS, grid.MAX_CELLS, grid.MAX_TEXT, archive.MAX_UNPACKED, archive.MAX_TAGS),
        *ISOLATED,
    ],
    "In a Dvorak deck": [
        *(dvorak.MAX_FILE, dvorak.MAX_IMPORTS, dvorak.MAX_CARDS, dvorak.MAX_COUNT),
        *(dvorak.MAX_LAYOUTS, dvorak.MAX_VALUE, dvorak.MAX_TAGS, dvorak.MAX_NESTING),
        *(dvorak.MAX_WORK, dvorak.MAX_REFERENCE_DEPTH, dvorak.MAX_RULE_CARDS),
    ],
    "For one picture or download": [
        *(art.MAX_PIXELS, art.MAX_SIDE, workers.MAX_PIXELS, workers.MAX_SIDE),
        *(svg.MAX_BYTES, svg.MAX_ELEMENTS, svg.MAX_DEPTH, *ISOLATED, downloads.MAX_BYTES),
        *(downloads.MAX_SECONDS, downloads.MAX_SILENCE_SECONDS, downloads.MAX_REDIRECTS),
    ],
    "In checks and games": [KINDS_SHOWN, MAX_PAIRS, MOVE_LIMIT, MOST_AUTOMATIC_MOVES],
    "In rooms": [
        *(rooms.ROOMS, rooms.SEATS, rooms.SPECTATOR_CONNECTIONS, rooms.CONNECTIONS_OF_A_PERSON),
        *(rooms.CONNECTIONS, rooms.MESSAGE_BYTES, rooms.HOST_MESSAGE_BYTES),
        *(rooms.MESSAGES_A_SECOND, rooms.MESSAGES_IN_A_BURST, rooms.UNREAD_BYTES),
        *(rooms.MOVES_IN_A_GAME, rooms.NAME_LENGTH, rooms.LOG_LINES),
    ],
    "At the free table": [
        *(setup.MOST_SEATS, setup.MOST_COUNTERS, verbs.COUNTER_NAME, verbs.MOST_AT_ONCE),
        *(verbs.MOST_DICE, verbs.MOST_SIDES, MOST_ENTRIES, voting.NAME_LENGTH, voting.TEXT_LENGTH),
        *(voting.MOST_COPIES, voting.MOST_IN_A_VOTE, voting.MOST_AMENDMENTS),
        *(rooms.NOTES, rooms.NOTE_LENGTH),
    ],
}


@pytest.mark.parametrize("heading", TABLES)
def test_numbers(heading):
    table = re.search(rf"^\| {heading} \|.*?\n\n", read("limits.md"), re.M | re.S)[0]
    limits = " ".join(row[1] for row in table_rows(table))
    found = re.findall(r"(\d+(?:,\d{3})*)( million| KiB| MB| MiB| GiB)?", limits)
    assert [int(n.replace(",", "")) * UNITS[unit] for n, unit in found] == TABLES[heading]
