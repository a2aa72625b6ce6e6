"""Records to totals. Its size does not grow with the number of games."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Final

from cardloom.playtest.games import Record

EXAMPLES: Final = 5
"""The unfinished games of each kind that are kept."""


@dataclass
class Score:
    wins: int = 0
    losses: int = 0


class Tally:
    def __init__(self, names: Sequence[str]) -> None:
        self.names = tuple(names)
        self.games = self.moves = self.draws = 0
        self.players = [Score() for _ in names]
        self.seats = [Score() for _ in names]
        self.unfinished: Counter[str] = Counter()
        self.examples: list[Record] = []

    def add(self, record: Record) -> None:
        self.games += 1
        self.moves += record.moves
        if record.ending != "result":
            self.unfinished[record.ending] += 1
            if self.unfinished[record.ending] <= EXAMPLES:
                self.examples.append(record)
        elif not record.winners and not record.losers:
            self.draws += 1
        for seat, player in enumerate(record.players):
            for score in (self.seats[seat], self.players[player]):
                score.wins += seat in record.winners
                score.losses += seat in record.losers

    def as_json(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "moves": self.moves,
            "draws": self.draws,
            "players": [
                {"name": name, **asdict(score)}
                for name, score in zip(self.names, self.players, strict=True)
            ],
            "seats": list(map(asdict, self.seats)),
            "unfinished": {kind: self.unfinished[kind] for kind in ("limit", "stuck", "error")},
            "examples": [
                {
                    "ending": record.ending,
                    "seed": record.seed,
                    "players": [self.names[player] for player in record.players],
                    "moves": record.moves,
                    "error": record.error,
                }
                for record in self.examples
            ],
        }
