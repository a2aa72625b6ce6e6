"""Who is in a room, and who holds which seat. A person is known by a secret."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

from cardloom.games.plain_text import plain_line
from cardloom.server.table import limits
from cardloom.table import Refusal
from cardloom.table.model.events import capitalised


class Occupant(NamedTuple):
    """With neither a person nor a bot, it is open."""

    secret: str = ""
    bot: str = ""


@dataclass
class Seating:
    seats: list[Occupant]
    names: dict[str, str] = field(default_factory=dict)
    """By secret."""
    seen: dict[str, int] = field(default_factory=dict)
    """The seat whose cards each person has seen in this deal."""
    chosen: dict[str, str] = field(default_factory=dict)
    """The names that people last typed, for spectators who come back."""

    def as_json(self) -> dict[str, Any]:
        names = {secret: name for secret, name in self.names.items() if secret in self.seen}
        return {"seats": self.seats, "names": names, "seen": self.seen, "chosen": self.chosen}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Seating:
        seats = [Occupant(*seat) for seat in data["seats"]]
        return cls(seats, data["names"], data["seen"], data.get("chosen", {}))

    def seat_of(self, secret: str) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.secret == secret), None)

    @property
    def people(self) -> list[int]:
        return [n for n, seat in enumerate(self.seats) if seat.secret]

    def seat_names(self) -> list[str]:
        names = []
        for number, (secret, bot) in enumerate(self.seats, 1):
            label = bot.rpartition(":")[2].replace("\\", "/").rpartition("/")[2].removesuffix(".py")
            several = sum(seat.bot == bot for seat in self.seats) > 1
            if bot:
                names.append(f"{capitalised(label)} bot" + (f" {number}" if several else ""))
            else:
                names.append(self.names[secret] if secret else f"Seat {number}")
        return names

    def join(self, secret: str, *, host: bool) -> None:
        if secret not in self.names and secret in self.chosen:
            with suppress(Refusal):  # Someone else has taken it meanwhile.
                self.rename(secret, self.chosen[secret])
        if secret not in self.names:
            guests = (f"Guest {n}" for n in count(1) if f"Guest {n}" not in self.names.values())
            self.names[secret] = "Host" if host else next(guests)

    def leave(self, secret: str) -> None:
        """Forget a spectator who never sat."""
        if secret not in self.seen:
            self.names.pop(secret, None)

    def rename(self, secret: str, typed: str) -> None:
        name = plain_line(typed)[: limits.MAX_NAME_LENGTH].strip()
        if not name or name.casefold() == "you":
            raise Refusal("Type a name that the others will know you by.", "bad_name")
        others = (each.casefold() for owner, each in self.names.items() if owner != secret)
        if name.casefold() in others:
            raise Refusal(f"Someone here is already called {name}.", "bad_name")
        self.chosen.pop(secret, None)
        self.names[secret] = self.chosen[secret] = name
        if len(self.chosen) > limits.MAX_SPECTATOR_CONNECTIONS + limits.MAX_SEATS:
            del self.chosen[next(iter(self.chosen))]

    def free_seat(self, secret: str, wanted: int | None, *, hidden_cards: bool) -> int:
        """The seat that a person may take, or Refusal."""
        free = [
            n for n, seat in enumerate(self.seats) if not seat.bot and seat.secret in ("", secret)
        ]
        seen = self.seen.get(secret)
        if wanted is None and not free:
            raise Refusal("Every seat is taken; you can watch.", "seat_taken")
        if wanted is None:
            wanted = seen if seen is not None and seen in free else free[0]
        if wanted not in free:
            raise Refusal("That seat is taken.", "seat_taken")
        if hidden_cards and seen not in (None, wanted) and len(self.seen) > 1:
            reason = "You have seen another seat's cards; watch until the next deal."
            raise Refusal(reason, "seen_cards")
        return wanted

    def sit(self, secret: str, seat: int) -> None:
        self.stand(secret)
        self.seats[seat] = Occupant(secret)
        self.seen[secret] = seat

    def stand(self, secret: str) -> None:
        self.seats = [Occupant() if seat.secret == secret else seat for seat in self.seats]

    def new_deal(self, seats: int, bot: str) -> None:
        """New seats go to `bot`. With fewer, open ones go first, then bots', then the last."""
        while len(self.seats) > seats:
            ranked = [(bool(seat.secret), bool(seat.bot), -n) for n, seat in enumerate(self.seats)]
            del self.seats[-min(ranked)[2]]
        self.seats += [Occupant(bot=bot)] * (seats - len(self.seats))
        self.seen = {seat.secret: n for n, seat in enumerate(self.seats) if seat.secret}
