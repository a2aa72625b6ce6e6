"""Where the cards and the players are. A zone is a stack of the same name."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Protocol

from cardloom.games.kits.definitions import Library
from cardloom.games.kits.interpreter.resolution import Resolution
from cardloom.sentences import tree
from cardloom.table import Card, Seat, Table, View


class KitGame(Protocol):
    """What the interpreter needs of a kit."""

    seats: int
    options: dict[str, Any]
    library: Library

    def python_verb(self, name: str) -> Any: ...
    def read_effect(self, sentence: str) -> tree.Effect: ...


class Zones:
    shared: ClassVar[Sequence[str]] = ("supply", "trash")
    """The zones that belong to no seat."""
    owned: ClassVar[Sequence[str]] = ("play", "hand", "deck", "discard", "aside")
    """The zones of the cards that "you have"."""
    hides_owned: ClassVar[bool] = True
    """Whether a card can change hands in secret."""

    def __init__(self, game: KitGame, position: Table | View) -> None:
        self.game, self.position = game, position
        self.library, self.options, self.definition = game.library, game.options, game.library.of
        self.vars: Mapping[str, Any] = position.vars
        self.last_holders: dict[int, int] = {}
        """By `id`, who last had each card that went to a shared zone in this move."""

    @property
    def active(self) -> int:
        """The seat whose turn it is, whoever is being asked."""
        seat: int = self.vars["active"]
        return seat

    def next_turn_of(self, seat: int) -> int:
        """Turns are numbered through the game, and a seat that is out still has its number."""
        turn: int = self.vars["turn"]
        return turn + (seat - self.active - 1) % self.game.seats + 1

    def is_alive(self, seat: int) -> bool:
        return not self.options.get("life") or bool(self.position.vars_of(seat)["life"] > 0)

    def seats_from(self, first: int) -> list[int]:
        """Those that are still in the game, in turn order."""
        seats = [*range(first, self.game.seats), *range(first)]
        return list(filter(self.is_alive, seats)) if self.options.get("life") else seats

    def players(self, who: tree.Who, now: Resolution) -> list[int]:
        """The seats that a word means, or of which it lets you choose."""
        match who:
            case "you":
                return [now.you]
            case "controller":
                return [now.controller]
            case "that player":
                return [now.that_player]
            case "owner":
                return list(dict.fromkeys(self.holder(each, now.you) for each in now.it))
            case "everyone" | "a player":
                return self.seats_from(now.you)
        others = [seat for seat in self.seats_from(now.you) if seat != now.you]
        return others[:1] if who == "left" else others[-1:] if who == "right" else others

    def holder(self, thing: Card | Seat, otherwise: int) -> int:
        """The seat that has a card, or that last had it."""
        if isinstance(thing, Seat):
            return int(thing)
        if isinstance(self.position, Table):
            stack = self.position.stack_of(thing)
            owner = None if stack is None else stack.owner
        else:
            spot = self.position.spot(thing)
            owner = self.position[spot[0]].owner if spot else None
        if owner is not None:
            return owner
        return self.last_holders.get(id(thing), otherwise)

    def supply(self) -> Sequence[Card]:
        """The cards that are on offer."""
        return ()

    def empty_piles(self) -> int:
        return 0

    def cards_in(self, zone: str, seats: Sequence[int]) -> Sequence[Card]:
        position = self.position
        if zone in self.shared:
            return self.supply() if zone == "supply" else position[zone].cards
        if zone != "owned" and len(seats) == 1:
            return position[zone, seats[0]].cards
        zones = self.owned if zone == "owned" else (zone,)
        return [card for seat in seats for name in zones for card in position[name, seat].cards]

    def in_play(self) -> list[tuple[Card, int]]:
        """Each card with its seat."""
        seats, position = self.seats_from(0), self.position
        return [(card, seat) for seat in seats for card in position["play", seat].cards]

    def is_silenced(self, card: Card) -> bool:
        """Whether it has lost its abilities."""
        silenced: int = self.position.vars_of(card).get("silenced", -1)
        return silenced >= 0 and silenced >= self.vars["turn"]

    def marked(self, mark: int) -> Card | None:
        """The card that was given this mark, unless it has since left play or been shuffled."""
        position = self.position
        stacks = position.stacks if isinstance(position, Table) else position.stacks.values()
        cards = (card for stack in stacks for card in stack.cards)
        return next((card for card in cards if position.vars_of(card).get("mark") == mark), None)
