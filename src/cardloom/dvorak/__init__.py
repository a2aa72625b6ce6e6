"""Dvorak decks: `.ddd`, MUSH and wiki text to finished cards, and records back to text."""

from cardloom.dvorak.cards import DvorakCard, DvorakDeck
from cardloom.dvorak.converting import convert_text
from cardloom.dvorak.markup import as_markup, as_plain, clean_html
from cardloom.dvorak.reading import read_deck
from cardloom.dvorak.records import DddRecord, fresh_tag, write_ddd
from cardloom.dvorak.source import decode_ddd

__all__ = [
    "DddRecord",
    "DvorakCard",
    "DvorakDeck",
    "as_markup",
    "as_plain",
    "clean_html",
    "convert_text",
    "decode_ddd",
    "fresh_tag",
    "read_deck",
    "write_ddd",
]
