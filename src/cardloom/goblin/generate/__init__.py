"""Plans and rows to decks of cards."""
