"""A pile of cards, its look, and the callbacks that rule it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, MutableMapping
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, overload

from cardloom.table.model.base_stack import BaseStack
from cardloom.table.model.cards import Card
from cardloom.table.model.drag import Drag, lift
from cardloom.table.model.layout import ONE_CARD, Fan, Gravity, Layout, Pair, Spread
from cardloom.table.model.stack_settings import ANYWHERE, Look, StackSettings, always, never
from cardloom.table.model.state import BareState
from cardloom.table.model.validation import check_callback, check_pair

if TYPE_CHECKING:
    from cardloom.table.engine.table import Table

T = TypeVar("T")
CanSplit = Callable[["Stack", int], object]
CanDrop = Callable[["Stack", tuple[Card, ...], "Stack"], object]


class _StackAttribute(Generic[T]):
    """An attribute of a stack that is kept in the state."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, stack: None, owner: type) -> Self: ...
    @overload
    def __get__(self, stack: Stack, owner: type) -> T: ...
    def __get__(self, stack: Stack | None, owner: type) -> Any:
        return self if stack is None else getattr(stack._state.settings[stack.name], self._name)

    def __set__(self, stack: Stack, value: T) -> None:
        state, change = stack._state, {self._name: value}
        if self.__get__(stack, Stack) is not value:
            changed = state.settings[stack.name]._replace(**change)  # type: ignore[arg-type]
            state.settings, state.cached = {**state.settings, stack.name: changed}, None


class Stack(BaseStack):
    """Cards in a pile, bottom first. Its operations ask no policy and notify nobody.

    An owned stack's `name` ends with its seat: `Stack("hand", owner=0)` is `table["hand", 0]`
    and `table["hand0"]`.
    """

    role = _StackAttribute[str]()
    owner = _StackAttribute[int | None]()
    private = _StackAttribute[bool]()
    order = _StackAttribute[Callable[[Card], Any] | None]()
    can_split = _StackAttribute[CanSplit]()
    can_drop = _StackAttribute[CanDrop]()
    on_drop = _StackAttribute[Callable[["Stack", "Stack", int], object] | None]()
    can_hit = _StackAttribute[Callable[["Stack"], object]]()
    on_hit = _StackAttribute[Callable[["Stack"], object] | None]()
    on_double_click = _StackAttribute[Callable[["Stack"], object] | None]()
    at = _StackAttribute[Pair | Callable[["Stack"], Pair | None] | None]()
    label = _StackAttribute[str | Callable[["Stack"], str]]()
    lit = _StackAttribute[bool | Callable[["Stack"], object]]()
    look = _StackAttribute[Look]()
    spread = _StackAttribute[Spread]()
    _table: Table | None = None

    def __init__(
        self,
        name: str,
        cards: Iterable[Card] = (),
        *,
        at: Pair | Callable[[Stack], Pair | None] | None = ANYWHERE,
        owner: int | None = None,
        private: bool = False,
        hidden: bool = False,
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
        if can_split is not never:
            check_callback("can_split", can_split, "stack", "count")
        if can_drop is not never:
            check_callback("can_drop", can_drop, "stack", "cards", "source")
        if on_drop is not None:
            check_callback("on_drop", on_drop, "stack", "source", "count")
        if can_hit is not always:
            check_callback("can_hit", can_hit, "stack")
        if on_hit is not None:
            check_callback("on_hit", on_hit, "stack")
        if on_double_click is not None:
            check_callback("on_double_click", on_double_click, "stack")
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
        spread = Spread(gravity, size, steps, fan, compact, locked, margin)
        callbacks = can_split, can_drop, on_drop, can_hit, on_hit, on_double_click
        self.name = name if owner is None else f"{name}{owner}"
        self._alias, self._original = (name, owner), self
        display = at, label, lit, look, spread
        settings = name, owner, private or hidden, order, *callbacks, *display, hidden, self
        self._state = BareState(self.name, StackSettings._make(settings))
        if cards:
            self.push(*cards)

    @property
    def table(self) -> Table:
        if self._table is None:
            raise RuntimeError(f"the stack `{self.name}` is not on a table")
        return self._table

    @property
    def vars(self) -> MutableMapping[str, Any]:
        return self.table.vars_of(self)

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
        return lift(self, count)

    def layout(self, card_width: float, card_height: float) -> Layout:
        return self.spread.lay_out(len(self), (card_width, card_height), self._dragged_from)

    def shows_to(self, seat: int | None) -> bool:
        """Whether a seat, or with None a spectator, sees this stack's face-up cards."""
        return self._state.settings[self.name].shows_to(seat)

    def _handle_for(self, table: Table) -> Self:
        """This stack at a copy of its table."""
        handle = object.__new__(type(self))
        handle.__dict__.update(self.__dict__)
        handle._table, handle._state, handle._dragged_from = table, table._state, None
        return handle
