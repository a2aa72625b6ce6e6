"""A player's name can say how its learner was trained, so that a lab's game can be replayed."""

from __future__ import annotations

import hashlib
import re
from typing import Final, NamedTuple

from cardloom.bots.turns import LEARNERS

_NAME: Final = re.compile(rf"({'|'.join(LEARNERS)}):(\w+)(?::(\d{{1,4}})%)?", re.ASCII | re.I)


class Training(NamedTuple):
    seed: str = "1"
    percent: int = 100
    """Of the usual effort."""

    @staticmethod
    def seeded_by(text: str, percent: int = 100) -> Training:
        """With any text for a seed."""
        if not re.fullmatch(r"\w{1,16}", text, re.ASCII):
            text = hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:8]
        return Training(text, percent)

    def name_for(self, bot: str) -> str:
        return f"{bot}:{self.seed}" + (f":{self.percent}%" if self.percent != 100 else "")


def split_training(player: str) -> tuple[str, Training | None]:
    """`learner:7:50%` in its two parts. Any other name has no second."""
    found = _NAME.fullmatch(player)
    return (found[1], Training(found[2], int(found[3] or 100))) if found else (player, None)
