"""The numbers on the page of limits are those in the code."""

import re

import pytest

from cardloom import workers
from cardloom.cli.report import MAX_KINDS_SHOWN
from cardloom.deck import setup
from cardloom.dvorak import limits as dvorak
from cardloom.export.options import MAX_BOXED, MAX_STACK
from cardloom.export.press.pictures import MAX_PRESS_PIXELS
from cardloom.export.press.profiles import MAX_PROFILE_BYTES
from cardloom.export.raster import rendering
from cardloom.export.tiling import MAX_TILES
from cardloom.games.dvorak import voting
from cardloom.games.free import actions, compound, item_actions, made
from cardloom.goblin import limits as goblin
from cardloom.goblin.syntax.markup import MAX_SCALE
from cardloom.playtest import regression, study
from cardloom.playtest.match import MAX_MOVES
from cardloom.playtest.tuning import balance, decks, sweep
from cardloom.project.bundle import reader
from cardloom.project.files import reading
from cardloom.project.importing.art import MAX_SEARCHED_FOLDERS
from cardloom.project.network import downloads
from cardloom.project.settings import schema, toml_source
from cardloom.project.sources import deck_lists, folder
from cardloom.sentences import glossary, hints, parsing, patterns, tokens
from cardloom.server.table import limits as rooms
from cardloom.sheets import grid
from cardloom.sheets.workbooks import archive
from cardloom.table.engine.table import MAX_AUTOMATIC_MOVES, MAX_SAMPLE_ATTEMPTS
from cardloom.typeset.checks.legibility import MAX_PAIRS
from cardloom.typeset.flow import MAX_OBSTACLES
from cardloom.typeset.pictures import art
from cardloom.typeset.pictures.recoloring import MAX_PIXELS_RECOLORED
from cardloom.typeset.pictures.svg import parsing as svg
from cardloom.typeset.pictures.svg_outline import MAX_CUT_SEGMENTS, MAX_CUT_SHAPES
from cardloom.typeset.text.line_breaks import MAX_HYPHENATED
from tests.docs.manual import read, table_rows

UNITS = {"": 1, " million": 10**6, " KiB": 2**10, " MB": 2**20, " MiB": 2**20, " GiB": 2**30}
ISOLATED = workers.MAX_SECONDS, workers.MAX_MEMORY
TABLES = {
    "File": [
        folder.MAX_SCRIPT_SIZE,
        toml_source.MAX_LENGTH,
        *(reader.MAX_ROWS, reader.MAX_VALUES, reader.MAX_ASSET_SIZE),
        *(deck_lists.MAX_LIST_SIZE, deck_lists.MAX_LINES, deck_lists.MAX_LISTED_CARDS),
        deck_lists.MAX_LISTS,
        reading.MAX_FILE_SIZE,
    ],
    "In a script": [
        *(goblin.MAX_DECK_CARDS, goblin.MAX_PROJECT_CARDS, goblin.MAX_EMPTY_GROUPS),
        *(
            goblin.MAX_DECK_CARDS * goblin.MAX_STEPS_PER_CARD,
            goblin.MAX_PASSES,
            goblin.MAX_CALL_DEPTH,
        ),
        *(goblin.MAX_VISITS, goblin.MAX_CONTAINER_DEPTH, goblin.MAX_NESTING),
        *(goblin.MAX_VALUE_DEPTH, goblin.MAX_TOKENS, goblin.MAX_CHECK_STEPS),
        *(goblin.MAX_INCLUDES, goblin.MAX_INCLUDED_TEXT, goblin.MAX_TEXT),
        *(goblin.MAX_CARD_TEXT, goblin.MAX_MM, goblin.MAX_UNITS, goblin.MAX_SYNTAX_ERRORS),
        *(goblin.MAX_CALL_DEPTH, goblin.MAX_FACE_DEPTH, goblin.MAX_KEYWORDS),
    ],
    "In one spreadsheet file": [
        *(grid.MAX_ROWS, grid.MAX_CELLS, grid.MAX_TEXT, archive.MAX_UNPACKED, archive.MAX_TAGS),
        archive.MAX_UNPACKED_IN_ALL,
        MAX_SEARCHED_FOLDERS,
        *ISOLATED,
    ],
    "In a card's sentences": [
        *(glossary.MAX_CARD_WORDS, parsing.MAX_SENTENCE_WORDS, patterns.MAX_NESTING),
        *(tokens.MAX_DIGITS, glossary.MAX_ENTRY_WORDS, glossary.MAX_ENTRY_DEPTH),
        hints.MAX_REPAIRED,
    ],
    "In a Dvorak deck": [
        *(dvorak.MAX_FILE, dvorak.MAX_IMPORTS, dvorak.MAX_CARDS, dvorak.MAX_COUNT),
        *(dvorak.MAX_LAYOUTS, dvorak.MAX_VALUE, dvorak.MAX_TAGS, dvorak.MAX_NESTING),
        *(dvorak.MAX_WORK, dvorak.MAX_REFERENCE_DEPTH, dvorak.MAX_RULE_CARDS),
    ],
    "For one picture or download": [
        *(art.MAX_PIXELS, art.MAX_SIDE, rendering.MAX_PIXELS, rendering.MAX_SIDE),
        *(svg.MAX_BYTES, svg.MAX_ELEMENTS, svg.MAX_DEPTH, *ISOLATED),
        *(MAX_PRESS_PIXELS, MAX_PROFILE_BYTES),
        *(MAX_PIXELS_RECOLORED, downloads.MAX_BYTES),
        *(downloads.MAX_SECONDS, downloads.MAX_SILENCE_SECONDS, downloads.MAX_REDIRECTS),
    ],
    "For pieces and boxes": [MAX_CUT_SEGMENTS, MAX_CUT_SHAPES, MAX_TILES, MAX_BOXED, MAX_STACK],
    "In checks and games": [
        *(MAX_KINDS_SHOWN, MAX_OBSTACLES, MAX_HYPHENATED, MAX_SCALE, MAX_PAIRS, MAX_MOVES),
        *(study.MAX_SIZE, regression.MAX_CHOSEN_CARDS, sweep.MAX_VALUES, decks.MAX_DECKS),
        *(balance.MAX_ROUNDS, balance.MAX_TRIALS),
        *(MAX_AUTOMATIC_MOVES, MAX_SAMPLE_ATTEMPTS),
    ],
    "In rooms": [
        *(
            rooms.MAX_ROOMS,
            rooms.MAX_SEATS,
            rooms.MAX_SPECTATOR_CONNECTIONS,
            rooms.MAX_CONNECTIONS_PER_PERSON,
        ),
        *(rooms.MAX_CONNECTIONS, rooms.MAX_MESSAGE_BYTES, rooms.MAX_HOST_MESSAGE_BYTES),
        *(rooms.MAX_MESSAGES_PER_SECOND, rooms.MAX_MESSAGE_BURST, rooms.MAX_UNREAD_BYTES),
        *(rooms.MAX_MOVES, rooms.MAX_NAME_LENGTH, rooms.MAX_LOG_LINES),
    ],
    "At the free table": [
        *(setup.MAX_SEATS, setup.MAX_COUNTERS, actions.MAX_COUNTER_NAME, actions.MAX_AT_ONCE),
        compound.MAX_SELECTED,
        *(actions.MAX_DICE, setup.MAX_SIDES, schema.MAX_ENTRIES, schema.MAX_PIECES),
        *(schema.MAX_ROW, schema.MAX_STEPS, setup.MAX_MILLIMETRES, setup.MAX_SNAP_POINTS),
        *(made.MAX_MADE, item_actions.MAX_ITEM_NAME, setup.MAX_LABEL, actions.MAX_SUPPLIED),
        *(rooms.MAX_CHAT_LENGTH, voting.MAX_NAME_LENGTH, voting.MAX_TEXT_LENGTH),
        *(voting.MAX_COPIES, voting.MAX_IN_A_VOTE, voting.MAX_AMENDMENTS),
        *(rooms.MAX_NOTES, rooms.MAX_NOTE_LENGTH),
    ],
}


@pytest.mark.parametrize("heading", TABLES)
def test_numbers(heading):
    table = re.search(rf"^\| {heading} \|.*?\n\n", read("limits.md"), re.M | re.S)[0]
    limits = " ".join(row[1] for row in table_rows(table))
    found = re.findall(r"(\d+(?:,\d{3})*)( million| KiB| MB| MiB| GiB)?", limits)
    assert [int(n.replace(",", "")) * UNITS[unit] for n, unit in found] == TABLES[heading]
