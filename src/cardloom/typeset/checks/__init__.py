"""Preflight: the checks of how a face will print."""

from cardloom.typeset.checks.legibility import check_legibility
from cardloom.typeset.checks.marks import Mark, PrintFinding, Standards
from cardloom.typeset.checks.per_shape import check_shape

__all__ = ["Mark", "PrintFinding", "Standards", "check_legibility", "check_shape"]
