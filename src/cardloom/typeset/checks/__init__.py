"""Print checks: what would disappoint on paper."""

from cardloom.typeset.checks.alone import check_alone
from cardloom.typeset.checks.marks import Finding, Mark, Standards
from cardloom.typeset.checks.together import check_together

__all__ = ["Finding", "Mark", "Standards", "check_alone", "check_together"]
