"""What an import may be told to make. Commands read this before anything else is loaded."""

from typing import Final

LAYOUTS: Final = {
    "classic": "Parchment plates in a coloured frame",
    "bold": "Art to the edge, over a bright ribbon",
    "full-art": "Art fills the card, under dark glass",
    "night": "Gold lines on a dark ground",
    "plain": "Little ink, for printing at home",
}
"""Each is a template in `layouts/`. The first is the default."""
