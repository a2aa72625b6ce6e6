"""How the bots play. These numbers are only their opinions: the rules are in game.py."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from typing import TYPE_CHECKING

from cardloom.bots import Bot, Sample
from cardloom.table import Card, Move, Table, View

if TYPE_CHECKING:
    from game import Duel


class Greedy(Bot):
    """Makes the move that looks best right now. It is quick, so it suits playtests."""

    game: Duel

    def choose(self, view: View, sample: Sample) -> Move:
        return best_move(self.game, view, view.seat or 0, view.legal)


def best_move(game: Duel, table: Table | View, seat: int, moves: Sequence[Move]) -> Move:
    return max(moves, key=Judge(game, table, seat).appeal)


def prospects(game: Duel, table: Table, seat: int) -> float:
    """From 0 to 1. The `search` bot asks this of the positions that it imagines."""
    lead = Judge(game, table, seat).standing() - Judge(game, table, 1 - seat).standing()
    return 0.5 + 0.5 * lead / (abs(lead) + 12)


class Judge:
    """Weighs things for one seat, in points of attack and health."""

    def __init__(self, game: Duel, table: Table | View, seat: int) -> None:
        self.game, self.table, self.seat = game, table, seat

    def appeal(self, move: Move) -> float:
        card, target = move.card, move.onto if isinstance(move.onto, Card) else None
        if card and move.kind == "play":
            gain = self.effect(card, target) + (card["kind"] == "Creature") * self.worth(card)
            return 1000 + gain if gain >= card["cost"] else -1  # cards come before attacks
        if card and target:
            blow, answer = (self.game.strength(self.table, each) for each in (card, target))
            return self.harm(target, blow, card) - self.harm(card, answer, target)
        return 0

    def effect(self, card: Card, target: Card | None) -> float:
        amount: int = card["amount"]
        match card["effect"]:
            case "Strike" if target:
                return self.harm(target, amount, card)
            case "Storm":
                return sum(
                    self.harm(foe, amount, card) for foe in self.table["board", 1 - self.seat]
                )
            case "Heal":
                return amount * 0.6
            case "Draw":
                return amount * 2
            case "Grow" if target and "resting" not in self.table.vars_of(target):
                return amount * 2.2
            case "Grow" if target or card["kind"] == "Creature":
                return amount * 1.9
            case "Banish" if target:
                return self.worth(target)
        return 0

    def harm(self, card: Card, amount: int, source: Card) -> float:
        if card in self.table["player", 1 - self.seat].cards:
            life: int = self.table.vars_of(1 - self.seat)["life"]
            return 500 if amount >= life else amount * (0.5 + 3 / life)
        if amount >= self.game.health(self.table, card) or (
            amount and source["keyword"] == "Venom"
        ):
            return self.worth(card) + 1
        return amount * 0.5

    def worth(self, card: Card) -> float:
        body = self.game.strength(self.table, card) + self.game.health(self.table, card)
        return body if card["keyword"] == "None" else body + 1

    def standing(self) -> float:
        life: int = self.table.vars_of(self.seat)["life"]
        board = sum(map(self.worth, self.table["board", self.seat]))
        return 6 * sqrt(life) + board + 2 * len(self.table["hand", self.seat])
