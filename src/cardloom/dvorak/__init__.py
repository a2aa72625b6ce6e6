"""Dvorak decks: `.ddd`, MUSH and wiki text to finished cards, and records back to text.

Arriving in the next minutes, all importable from here:

decode_ddd(data: bytes) -> str
read_deck(text, file, read_import=None) -> tuple[DvorakDeck | None, list[Problem]]
    None if there is any error. read_import(name) -> str takes a path already joined to the
    importing file's folder, and may raise ProblemError. Without it, imports are errors.
convert_text(text, file) -> tuple[str, list[Problem]]   MUSH, Dvorax or wiki to .ddd text;
    raises ProblemError if there are no cards.
clean_html(markup) -> str; as_markup(plain) -> str; as_plain(markup) -> str
"""

from cardloom.dvorak.cards import DvorakCard, DvorakDeck
from cardloom.dvorak.records import Record, fresh_tag, write_ddd

__all__ = ["DvorakCard", "DvorakDeck", "Record", "fresh_tag", "write_ddd"]
