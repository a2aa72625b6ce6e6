"""Finds the moves by which a seat chooses a card to have: a purchase, or a pick in a draft.

No game says which those are, so they are told by what they do. The card comes from a place that
all share, or from a hand whose other cards then go to somebody else.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from cardloom.table import Card, Move, Refusal, Table
from cardloom.table.engine.legality import stack_holding
from cardloom.table.model.history import Step, is_sealed
from cardloom.table.model.moves import cards_in
from cardloom.table.model.state import Snapshot

WATCHED_GAMES: Final = 12
_MIN_SHARE_OF_TAKES: Final = 0.7
_FRUITLESS_USES: Final = 5
"""After so many in one game with no take, a verb is watched no longer."""
_COST_COLUMNS: Final = ("cost", "price")

Verb = tuple[str, str]
"""A kind of move, and the prompt of the question that it answers, if any."""


class CardFacts(NamedTuple):
    name: str
    cost: float | None
    is_standard: bool
    """Whether it is of the ordinary pack, which no designer can edit."""

    @staticmethod
    def of(card: Card) -> CardFacts:
        column = cost_column(card)
        return CardFacts(
            card.name, card[column] if column else None, not card.cells and card.key[0] != "#"
        )


def cost_column(card: Card) -> str | None:
    numbers = {c.casefold(): c for c, cell in card.cells.items() if type(cell) in (int, float)}
    return next((numbers[each] for each in _COST_COLUMNS if each in numbers), None)


@dataclass
class Sightings:
    """What some games showed of how cards come to the players."""

    cards: dict[str, CardFacts] = field(default_factory=dict)
    """By key, all that were on the table."""
    uses: Counter[Verb] = field(default_factory=Counter)
    takes: Counter[Verb] = field(default_factory=Counter)
    for_sale: defaultdict[Verb, set[str]] = field(default_factory=lambda: defaultdict(set))
    passed_round: defaultdict[Verb, set[str]] = field(default_factory=lambda: defaultdict(set))
    starting: set[str] | None = None
    """The cards that every seat had at every deal."""

    def add(self, other: Sightings) -> None:
        self.cards |= other.cards
        self.uses += other.uses
        self.takes += other.takes
        for verb in other.takes:
            self.for_sale[verb] |= other.for_sale[verb]
            self.passed_round[verb] |= other.passed_round[verb]
        mine, theirs = self.starting, other.starting or set()
        self.starting = theirs if mine is None else mine & theirs

    @property
    def verbs(self) -> frozenset[Verb]:
        """Those that take a card."""
        return frozenset(
            verb
            for verb, takes in self.takes.items()
            if takes >= _MIN_SHARE_OF_TAKES * self.uses[verb]
            and len(self.for_sale[verb] | self.passed_round[verb]) > 1
        )

    @property
    def bought(self) -> set[str]:
        return {key for verb in self.verbs for key in self.for_sale[verb]}

    @property
    def chosen(self) -> set[str]:
        return self.bought.union(*(self.passed_round[verb] for verb in self.verbs))


def has_own_cards(seen: Sightings) -> bool:
    """False for a game that only deals out the ordinary pack."""
    return bool(seen.verbs) or not all(card.is_standard for card in seen.cards.values())


def watch(table: Table) -> Sightings:
    assert table._history
    deal, steps, seats = table._history.deal.after, table.steps, table.game.seats
    seen = Sightings()
    dealt = {card.key: card for pile in deal.piles.values() for card in pile}
    seen.cards = {key: CardFacts.of(card) for key, card in dealt.items()}
    seen.starting = set(dealt).intersection(*(_holdings(deal, seat) for seat in range(seats)))
    if all(stack.owner is None for stack in deal.settings.values()) and seats == 1:
        return seen
    for index, step in enumerate(steps):
        verb = verb_of(step.before, step.seat, step.move)
        if _is_bare(step.move) or (seen.uses[verb] >= _FRUITLESS_USES and not seen.takes[verb]):
            continue
        _watch_step(seen, verb, steps[index:], seats)
    return seen


def _watch_step(seen: Sightings, verb: Verb, steps: Sequence[Step], seats: int) -> None:
    """Of the first of the steps."""
    before, seat = steps[0].before, steps[0].seat
    after = next((step.after for step in steps if not is_sealed(step)), steps[-1].after)
    card = _named(steps[0].move, before) or _gained(before, after, seat)
    source = stack_holding(card, before.piles) if card else None
    # A seat's own cards may be laid out where all can see them, while it answers a question.
    if card and before.pending and source and before.settings[source].owner is None:
        own = _owned(before.pending.start, seat)
        card = None if any(each._serial == card._serial for each in own) else card
    if card and source and before.settings[source].owner == seat:
        others = [each for each in before.piles[source] if each.key != card.key]
        later = _next_turn(steps, verb)
        if not (others and later):
            return
        kept = {each._serial for each in _owned(later, seat)}
        if 2 * sum(each._serial in kept for each in others) < len(others):
            seen.takes[verb] += 1
            seen.passed_round[verb].update(each.key for each in before.piles[source])
    elif card and (source is None or before.settings[source].owner is None):
        has_left = seats > 1 and stack_holding(card, after.piles) != source
        if has_left or _holdings(after, seat)[card.key] > _holdings(before, seat)[card.key]:
            seen.takes[verb] += 1
            beside = before.piles[source] if source else ()
            seen.for_sale[verb].update(each.key for each in (card, *beside, *_on_show(before)))
            seen.cards.setdefault(card.key, CardFacts.of(card))
    seen.uses[verb] += 1


def _next_turn(steps: Sequence[Step], verb: Verb) -> Snapshot | None:
    """The position in which the first step's seat does the like again, once others have moved."""
    seat, has_waited = steps[0].seat, False
    for step in steps:
        has_waited |= step.seat != seat
        if has_waited and step.seat == seat and verb_of(step.before, seat, step.move) == verb:
            return step.before
    return None


def verb_of(state: Snapshot, seat: int, move: Move) -> Verb:
    question = state.pending.question(seat) if state.pending else None
    return move.kind, question.prompt if question else ""


def card_taken(table: Table, seat: int, move: Move) -> Card | None:
    """The card that a move of a taking verb would take. One that names none is tried out."""
    before = table._state.snapshot()
    if (card := _named(move, before)) or _is_bare(move):
        return card if card and not card.face_down else None
    twin = table.copy()
    try:
        twin.apply(seat, move)
    except Refusal:
        return None
    return _gained(before, twin._state.snapshot(), seat)


def _is_bare(move: Move) -> bool:
    return move.card is None and move.onto is None and not move.args


def _named(move: Move, state: Snapshot) -> Card | None:
    if cards := [move.card] if move.card else cards_in(move):
        return cards[0]
    words = [each for each in move.args.values() if isinstance(each, str)]
    piles = state.piles.values() if words else ()
    named = [card for pile in piles for card in pile if card.name in words]
    # Its copies may lie in many places. Only one that is for sale tells which is meant.
    shared = {card._serial for pile in _shared_piles(state) for card in pile} if named else ()
    return next((card for card in named if card._serial in shared), None)


def _gained(before: Snapshot, after: Snapshot, seat: int) -> Card | None:
    """The one face that came to a seat from where all could see it."""
    new = _holdings(after, seat) - _holdings(before, seat)
    owned = {card._serial for card in _owned(after, seat)} if new else ()
    shown = (card for pile in _shared_piles(before) for card in pile if not card.face_down)
    found = {card.key: card for card in shown if card.key in new and card._serial in owned}
    return found.popitem()[1] if len(found) == 1 else None


def _shared_piles(state: Snapshot) -> Iterable[Sequence[Card]]:
    stacks = state.settings.items()
    return [state.piles[name] for name, each in stacks if each.owner is None and not each.private]


def _on_show(state: Snapshot) -> list[Card]:
    """The cards of supply piles, which hold only copies of one."""
    piles = _shared_piles(state)
    return [pile[0] for pile in piles if pile and not pile[0].face_down and len(set(pile)) == 1]


def _owned(state: Snapshot, seat: int) -> list[Card]:
    stacks = state.settings.items()
    return [card for name, each in stacks if each.owner == seat for card in state.piles[name]]


def _holdings(state: Snapshot, seat: int) -> Counter[str]:
    return Counter([card.key for card in _owned(state, seat)])
