"""The values of a game: cards, moves, events and state. Nothing here knows a `Table`."""
