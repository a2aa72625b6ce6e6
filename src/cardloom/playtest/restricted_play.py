"""Games in which the lab forces or forbids a seat's choice of cards, and notes what was chosen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from cardloom.bots import Bot, LearnerBot
from cardloom.playtest.takes import CardFacts, Verb, card_taken, verb_of
from cardloom.session import Session
from cardloom.table import Chance, Move, Table
from cardloom.table.model.errors import blame

NO_CARD: Final = ""
"""Among the keys of the cards on offer, taking none."""
_MIN_ODDS_OF_A_PASS: Final = 0.15


class Ban(NamedTuple):
    deal: int
    seat: int
    key: str


@dataclass(frozen=True)
class Trial:
    """How a run's games are interfered with. By default they are only watched."""

    verbs: frozenset[Verb]
    early: float = 0
    """The move at which to ask a learner who leads."""
    games_per_deal: int = 1
    forcing: float = 0
    """The chance that a choice is made by lot."""
    weights: Mapping[str, float] = field(default_factory=dict)
    """Of cards in that lot, by key; by default 1."""
    bans: Sequence[Ban] = ()
    """If there are any, one for each game."""

    def deal(self, number: int) -> int:
        return self.bans[number].deal if self.bans else number // self.games_per_deal


class ForcedChoice(NamedTuple):
    seat: int
    move: int
    key: str
    chances: Mapping[str, float]
    """Those that the lot gave to each key."""


@dataclass
class ChoiceLog:
    """What happened in a trial's game."""

    cards: dict[str, CardFacts] = field(default_factory=dict)
    """Those that were on offer."""
    offers: Counter[str] = field(default_factory=Counter)
    decisions: int = 0
    taken: list[tuple[int, int, str]] = field(default_factory=list)
    """The seat, the move and the key, whenever a bot took a card by its own choice."""
    played: set[tuple[int, str]] = field(default_factory=set)
    """Where no card is chosen, each seat with the name of each card that it moved."""
    forced: list[ForcedChoice] = field(default_factory=list)
    prospects: dict[int, float] = field(default_factory=dict)
    """By seat, a learner's first estimate from the `early` move on."""


class RestrictedSession(Session):
    def __init__(
        self, table: Table, bots: Mapping[int, type[Bot]], trial: Trial, number: int
    ) -> None:
        super().__init__(table, bots)
        self.log = ChoiceLog()
        self._trial = trial
        self._ban = trial.bans[number] if trial.bans else None
        self._lots = Chance(f"lots {table.seed} {number}")
        self._done_taking: int | None = None
        """A seat whose choice was forced. What it took instead must not depend on its change."""
        # A question gives a card away, so its answers tell nothing of what a price buys.
        self._forced_verbs = {verb for verb in trial.verbs if not verb[1]} or trial.verbs

    def play_bot(self) -> int:
        table = self.table
        for seat in self.turn_order():
            if legal := table._checked_listing(seat, None)[0]:
                self.move(seat, move := self._choice(seat, legal))
                if move.card and not self._trial.verbs:
                    self.log.played.add((seat, move.card.name))
                return len(legal)
        return 0

    def _choice(self, seat: int, legal: tuple[Move, ...]) -> Move:
        trial, log = self._trial, self.log
        if seat != self._done_taking:
            self._done_taking = None
        if trial.early and len(legal) > 1:
            self._ask_prospects(seat)
        if not trial.verbs:
            return self.bot_move(seat)
        keys, can_force = self._keys(seat, legal)
        offered = sorted(set(keys))
        if len(offered) < 2:
            return self._among(seat, legal, legal)
        if seat == self._done_taking and can_force and NO_CARD in offered:
            return self._among(seat, _having(legal, keys, {NO_CARD}), legal)
        if can_force:
            log.decisions += 1
            log.offers.update(offered)
        if can_force and trial.forcing and self._lots.random() < trial.forcing:
            return self._among(seat, _having(legal, keys, {self._draw_lot(seat, offered)}), legal)
        move, by_move = self.bot_move(seat), dict(zip(legal, keys, strict=True))
        # Asking freely first keeps the game the same as the free one, until the ban bites.
        if (ban := self._ban) and (ban.seat, ban.key) == (seat, by_move.get(move)):
            move = self._among(seat, _having(legal, keys, set(offered) - {ban.key}), legal)
        if key := by_move.get(move):
            log.taken.append((seat, self.table.move_count, key))
        return move

    def _keys(self, seat: int, legal: tuple[Move, ...]) -> tuple[list[str], bool]:
        """Of the card that each move takes, and whether this is a choice to force."""
        state, keys, can_force = self.table._state.snapshot(), [], False
        for move in legal:
            verb = verb_of(state, seat, move)
            card = card_taken(self.table, seat, move) if verb in self._trial.verbs else None
            keys.append(card.key if card else NO_CARD)
            can_force |= verb in self._forced_verbs
            if card and card.key not in self.log.cards:
                self.log.cards[card.key] = CardFacts.of(card)
        return keys, can_force

    def _draw_lot(self, seat: int, offered: list[str]) -> str:
        weights = {key: self._trial.weights.get(key, 1) for key in offered if key != NO_CARD}
        if NO_CARD in offered:
            weights[NO_CARD] = sum(weights.values()) * max(1 / len(weights), _MIN_ODDS_OF_A_PASS)
        total = sum(weights.values())
        chances = {key: weight / total for key, weight in weights.items()}
        left = self._lots.random()
        for key, chance in chances.items():  # noqa: B007
            if (left := left - chance) < 0:
                break
        self.log.forced.append(ForcedChoice(seat, self.table.move_count, key, chances))
        # Alone at the table, nothing shows where a turn ends.
        self._done_taking = seat if self.table.game.seats > 1 else None
        return key

    def _among(self, seat: int, allowed: tuple[Move, ...], legal: tuple[Move, ...]) -> Move:
        """The bot's move, as if there were no others."""
        table = self.table
        if len(allowed) == len(legal):
            return self.bot_move(seat)
        if len(set(allowed)) == 1:
            return allowed[0]
        bot = self._instances.get(seat) or self._new_bot(seat)
        view = table._view(seat, allowed, {}, table._evaluate)
        try:
            move = bot.choose(view, lambda rng: table.sample(seat, rng))
            return allowed[view.legal.index(move)]
        except (LookupError, ValueError, StopIteration):
            # A bot may count on a move that the rules always allow.
            return self._lots.choice(allowed)
        except Exception as error:
            raise blame(error) from error

    def _ask_prospects(self, seat: int) -> None:
        bot, table = self._instances.get(seat), self.table
        is_due = table.move_count >= self._trial.early and seat not in self.log.prospects
        if is_due and isinstance(bot, LearnerBot):
            self.log.prospects[seat] = bot.prospects(table._view_for_bot(seat))


def _having(legal: Sequence[Move], keys: Sequence[str], wanted: set[str]) -> tuple[Move, ...]:
    return tuple([move for move, key in zip(legal, keys, strict=True) if key in wanted])
