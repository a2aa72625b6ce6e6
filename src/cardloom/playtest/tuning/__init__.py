"""From finding to fixing: sweeps of a number, decks against decks, and the search for edits."""
