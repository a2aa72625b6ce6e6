"""The levels at which ISA-L compresses what is exported.

Levels 1 and 2 are never used: a few calls in ten thousand give other bytes for the same input.
"""

from typing import Final

LEVEL: Final = 3
QUICK_LEVEL: Final = 0
"""Several times quicker on long runs of one colour, and poor on anything else."""
