"""Pieces of messages."""

from collections.abc import Iterable

_MAX_QUOTE_LENGTH = 60


def quoted(text: str) -> str:
    """The user's words in backticks, on one line and cut short if long."""
    shown = text if len(text) <= _MAX_QUOTE_LENGTH else text[:_MAX_QUOTE_LENGTH] + "…"
    return "`" + " ".join(shown.splitlines()) + "`"


def listed(words: Iterable[str], joiner: str = "or", most: int = 12) -> str:
    """Such as "`a`, `b` or `c`"."""
    shown = [quoted(word) for word in words]
    if len(shown) > most:
        shown[most - 1 :] = [f"{len(shown) - most + 1} more"]
    return f"{', '.join(shown[:-1])} {joiner} {shown[-1]}" if len(shown) > 1 else "".join(shown)
