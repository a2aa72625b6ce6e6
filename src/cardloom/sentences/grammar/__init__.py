"""The grammar. Each module adds its patterns, and the functions that give them a meaning."""

from cardloom.sentences.grammar import (
    amounts,
    changes,
    clauses,
    movement,
    nouns,
    resources,
    scoring,
    triggers,
)
from cardloom.sentences.grammar.context import GRAMMAR

__all__ = [
    "GRAMMAR",
    "amounts",
    "changes",
    "clauses",
    "movement",
    "nouns",
    "resources",
    "scoring",
    "triggers",
]
