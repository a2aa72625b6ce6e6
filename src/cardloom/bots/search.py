from __future__ import annotations

from cardloom.bots.bot import Bot, Sample
from cardloom.table import Move, View


class SearchBot(Bot):
    """Guesses the unseen cards and tries each move."""

    def choose(self, view: View, sample: Sample) -> Move:
        rng = self.chance(view)
        return self.game.suggest(view) or self.game.playout(sample(rng), view.seat or 0, view.legal)
