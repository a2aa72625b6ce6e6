"""A syntax tree to plans for decks: names, types and properties."""
