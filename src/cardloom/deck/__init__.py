"""The frozen values that every other package speaks in: cards, shapes, rows and problems."""
