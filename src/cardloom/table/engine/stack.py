"""A pile of cards, its look, and the callbacks that rule it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from cardloom.deck.problems import counted
from cardloom.table.engine.dragging import Drag
from cardloom.table.model.cards import Card
from cardloom.table.model.layout import ONE_CARD, Fan, Gravity, Layout, Pair, Spread
from cardloom.table.model.rng import Chance, Shuffler
from cardloom.table.model.validation import check_callback, check_pair

if TYPE_CHECKING:
    from cardloom.table.engine.table import Table

CanSplit = Callable[["Stack", int], object]
CanDrop = Callable[["Stack", tuple[Card, ...], "Stack"], object]


class _Anywhere(tuple[float, float]):
    """The origin, until the table finds the stack a free place."""


ANYWHERE: Final = _Anywhere((0, 0))


def always(*_: object) -> bool:
    """The policy that agrees to any split, drop or hit."""
    return True


def never(*_: object) -> bool:
    """The policy that refuses any split, drop or hit."""
    return False


class Look(NamedTuple):
    """How a stack is drawn. A picture is `asset:NAME` or an icon's code."""

    placeholder: str | None = ""
    """Shown when it is empty and for missing art: a picture, a word, or None for no outline."""
    ink: str = ""
    """The CSS colour of the placeholder."""
    highlight: str = ""
    """The CSS colour of its border when lit."""
    back: str = ""
    """A picture for its face-down cards."""
    faces: Mapping[str, str] = {}
    """Pictures for its cards, by their keys."""


class Stack:
    """Cards in a pile, bottom first. Its operations ask no policy and notify nobody.

    An owned stack's `name` ends with its seat: `Stack("hand", owner=0)` is `table["hand", 0]`
    and `table["hand0"]`.
    """

    def __init__(
        self,
        name: str,
        cards: Iterable[Card] = (),
        *,
        at: Pair | Callable[[Stack], Pair | None] | None = ANYWHERE,
        owner: int | None = None,
        private: bool = False,
        order: Callable[[Card], Any] | None = None,
        can_split: CanSplit = never,
        can_drop: CanDrop = never,
        on_drop: Callable[[Stack, Stack, int], object] | None = None,
        can_hit: Callable[[Stack], object] = always,
        on_hit: Callable[[Stack], object] | None = None,
        on_double_click: Callable[[Stack], object] | None = None,
        gravity: Gravity = Gravity.CENTER,
        size: Pair = ONE_CARD,
        step: float | Pair = 0.24,
        fan: Fan | None = None,
        compact: bool = False,
        locked: bool = False,
        margin: Pair = (0, 0),
        label: str | Callable[[Stack], str] = "",
        lit: bool | Callable[[Stack], object] = False,
        look: Look = Look(),  # noqa: B008
    ) -> None:
        self.name = name if owner is None else f"{name}{owner}"
        self.role = name
        self.at, self.label, self.lit, self.look = at, label, lit, look
        self.owner, self.private, self.order = owner, private, order
        self.can_split, self.can_drop, self.on_drop = can_split, can_drop, on_drop
        self.can_hit, self.on_hit, self.on_double_click = can_hit, on_hit, on_double_click
        self._check_callbacks()
        if at is not None and not callable(at):
            check_pair("at", at, "(2, 0)")
        if size is not ONE_CARD:
            check_pair("size", size, "(4, 1)")
        if not isinstance(look, Look):
            raise TypeError(f'`look` is like Look(placeholder="Heap"), not {look!r}')
        steps = (step, step) if isinstance(step, (int, float)) else step
        if not 0 <= steps[0] <= steps[1]:
            raise ValueError(f"a step's bounds run from least to most, unlike {steps}")
        gravity = gravity if isinstance(gravity, Gravity) else Gravity(gravity)
        self.spread = Spread(gravity, size, steps, fan, compact, locked, margin)
        self._table: Table | None = None
        self._held: int | None = None
        self.cards: tuple[Card, ...] = ()
        if cards:
            self.push(*cards)

    def _check_callbacks(self) -> None:
        if self.can_split is not never:
            check_callback("can_split", self.can_split, "stack", "count")
        if self.can_drop is not never:
            check_callback("can_drop", self.can_drop, "stack", "cards", "source")
        if self.on_drop is not None:
            check_callback("on_drop", self.on_drop, "stack", "source", "count")
        if self.can_hit is not always:
            check_callback("can_hit", self.can_hit, "stack")
        if self.on_hit is not None:
            check_callback("on_hit", self.on_hit, "stack")
        if self.on_double_click is not None:
            check_callback("on_double_click", self.on_double_click, "stack")

    @property
    def table(self) -> Table:
        if self._table is None:
            raise RuntimeError(f"the stack `{self.name}` is not on a table")
        return self._table

    @property
    def vars(self) -> MutableMapping[str, Any]:
        return self.table.vars_of(self)

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __getitem__(self, index: int) -> Card:
        return self.cards[index]

    def __contains__(self, card: object) -> bool:
        return card in self.cards

    def __repr__(self) -> str:
        return f"<Stack {self.name}: {', '.join(map(str, self.cards)) or 'empty'}>"

    @property
    def top(self) -> Card | None:
        return self.cards[-1] if self.cards else None

    def peek(self, depth: int = 0) -> Card | None:
        """The card at a depth, the top being 0, or None past the bottom."""
        if depth < 0:
            raise ValueError(f"a depth counts from 0 at the top; it cannot be {depth}")
        return self.cards[-1 - depth] if depth < len(self.cards) else None

    def last(self, count: int) -> tuple[Card, ...]:
        """The top `count` cards, bottom first."""
        if not 0 <= count <= len(self.cards):
            has = counted(len(self.cards), "card")
            raise ValueError(f"`{self.name}` has {has}, so it cannot give {count}")
        return self.cards[len(self.cards) - count :]

    def push(self, *cards: Card | None, under: bool = False) -> None:
        """Add cards on top, or `under` the rest. One that is on the table already is copied."""
        stacks = self._table.stacks if self._table else ()
        taken = {card._serial for stack in stacks for card in stack.cards}
        added = []
        for card in cards:
            if card is None:
                continue
            if not isinstance(card, Card):
                given = type(card).__name__
                raise TypeError(f"push takes cards, not a {given}; for a list, write push(*cards)")
            added.append(card.copy() if card._serial in taken else card)
            taken.add(card._serial)
        self._hold((*added, *self.cards) if under else (*self.cards, *added))

    def pop(self) -> Card | None:
        card, self.cards = self.top, self.cards[:-1]
        return card

    def remove(self, card: Card) -> Card:
        """Take out that very card, or else the uppermost one equal to it."""
        cards, serial = self.cards, card._serial
        index = 0
        for each in cards:
            if each._serial == serial:
                break
            index += 1
        else:
            if card not in cards:
                raise ValueError(f"{card} is not in `{self.name}`")
            index = len(cards) - 1 - cards[::-1].index(card)
        self.cards = cards[:index] + cards[index + 1 :]
        return cards[index]

    def clear(self) -> None:
        self.cards = ()

    def move(self, target: Stack, count: int = 1, *, animate: bool = False) -> None:
        """Move the top cards onto another stack, keeping their order, as a drop does."""
        if not isinstance(target, Stack):
            raise _no_stack(target)
        cards = self.cards[-count:] if 0 < count <= len(self.cards) else self.last(count)
        if cards and target is not self:
            self.cards = self.cards[:-count]
            target._hold(target.cards + cards, animate)

    def deal(self, target: Stack, count: int = 1, *, animate: bool = False) -> None:
        """As `move`, but a stack that runs short gives what it has."""
        if not isinstance(target, Stack):
            raise _no_stack(target)
        self.move(target, min(count, len(self.cards)), animate=animate)

    def move_card(self, card: Card, target: Stack, *, animate: bool = False) -> None:
        """Move one card from any depth onto a stack."""
        if not isinstance(target, Stack):
            raise _no_stack(target)
        moved = self.remove(card)
        target._hold(target.cards + (moved,), animate)  # noqa: RUF005 (unpacking is slower)

    def gather(self, sources: Iterable[Stack], *, animate: bool = False) -> None:
        """Move all the cards of other stacks onto this one."""
        cards: tuple[Card, ...] = ()
        for source in sources:
            cards += source.cards
            source.cards = ()
        self._hold(self.cards + cards, animate)

    def flip(self, target: Stack, count: int = 1, *, animate: bool = False) -> None:
        """Turn the top cards over as a packet onto a stack: their order and facing reverse."""
        if not isinstance(target, Stack):
            raise _no_stack(target)
        cards = tuple(card.turned for card in reversed(self.last(count)))
        if cards:
            self.cards = self.cards[:-count]
            target._hold(target.cards + cards, animate)

    def turn(self, card: Card | None = None) -> None:
        """Turn a card over where it lies; by default the top one, if there is one."""
        if card is None:
            card = self.top
        elif card._serial not in {each._serial for each in self.cards}:
            raise ValueError(f"{card} is not in `{self.name}`")
        if card is not None:
            serial = card._serial
            self.cards = tuple(c.turned if c._serial == serial else c for c in self.cards)

    def shuffle(self, rng: Shuffler | None = None) -> None:
        """Shuffle with the table's generator. Nobody knows these cards' places afterwards."""
        cards = list(self.cards)
        if rng is None:
            rng = self._table.random if self._table else Chance()
        elif self._table and rng is not self._table.random:
            self._table._forget(cards)
        rng.shuffle(cards)
        self._hold(tuple(cards))

    def flash(self, count: int = 1) -> None:
        """Blink the top cards, or the placeholder, for those who watch."""
        self.table.announce("flash", stack=self.name, count=min(count, len(self.cards)))

    def press(self, count: int = 1) -> Drag | None:
        """Press on the top `count` cards: lift them if the stack agrees, or else hit it."""
        if drag := self.lift(count):
            return drag
        if self.on_hit and self.can_hit(self):
            self.on_hit(self)
        return None

    def lift(self, count: int = 1) -> Drag | None:
        """Start a drag if the stack agrees."""
        reachable = 0 < count <= self.spread.pickable(len(self.cards))
        return Drag(self, count) if reachable and self.can_split(self, count) else None

    def layout(self, card_width: float, card_height: float) -> Layout:
        return self.spread.lay_out(len(self.cards), (card_width, card_height), self._held)

    def shows_to(self, seat: int | None) -> bool:
        """Whether a seat, or with None a spectator, sees this stack's face-up cards."""
        return not self.private or (seat is not None and seat == self.owner)

    def _hold(self, cards: tuple[Card, ...], animate: bool = False) -> None:
        self.cards = tuple(sorted(cards, key=self.order)) if self.order else cards
        if animate and self._table and self._table._notes is not None:
            self._table._cut_frame()


def _no_stack(target: object) -> TypeError:
    fix = "the target comes before the count"
    if isinstance(target, str):
        fix = f'write table["{target}"]'
    elif isinstance(target, Card):
        fix = "for a chosen card, write move_card(card, target)"
    return TypeError(f"cards move to a stack, not to {target!r}; {fix}")
