"""A path to its decks: finds and reads the script, sheets, art, fonts and settings."""
