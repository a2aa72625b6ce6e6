"""The grammar. Each module adds its patterns, and the functions that give them a meaning."""

from cardloom.sentences.grammar import (
    amounts,
    changes,
    clauses,
    conditions,
    frames,
    movement,
    nouns,
    python_verbs,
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
    "conditions",
    "frames",
    "movement",
    "nouns",
    "python_verbs",
    "resources",
    "scoring",
    "triggers",
]
