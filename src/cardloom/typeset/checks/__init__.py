"""Print checks: what would disappoint on paper."""

from cardloom.typeset.checks.alone import check_alone
from cardloom.typeset.checks.marks import Mark, PrintFinding, Standards
from cardloom.typeset.checks.together import check_together

__all__ = ["Mark", "PrintFinding", "Standards", "check_alone", "check_together"]
