"""The level at which ISA-L compresses everything that is exported."""

from typing import Final

LEVEL: Final = 3
"""At levels 1 and 2, about one call in a thousand gives other bytes for the same input."""
