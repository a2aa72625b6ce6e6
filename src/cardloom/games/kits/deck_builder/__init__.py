"""The `deck-builder` kit."""
