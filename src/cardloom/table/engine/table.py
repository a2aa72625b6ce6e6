"""A game in progress: its state, and the one authority that changes it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, MutableMapping, Sequence
from typing import Any, Final, Self

from cardloom.table.engine import gestures
from cardloom.table.engine.game import Game
from cardloom.table.engine.information_set import Knowledge, appearance, reveals
from cardloom.table.engine.legality import admit, own_moves
from cardloom.table.engine.placing import seats_are, stacks_of
from cardloom.table.engine.stack import Stack
from cardloom.table.model.cards import Card
from cardloom.table.model.errors import Refusal, RulesError, blame, no_such_stack
from cardloom.table.model.events import Event
from cardloom.table.model.history import History, Note, Shuffled, State, Step
from cardloom.table.model.moves import GESTURES, Move, arguments
from cardloom.table.model.results import Result, completed
from cardloom.table.model.rng import Chance, Shuffler
from cardloom.table.model.variables import ScopedValues, ScopedVariables, Variables
from cardloom.table.view.views import Eyes, View, view_of

MAX_AUTOMATIC_MOVES: Final = 10_000
_AUTOMATIC_MOVES: Final = range(MAX_AUTOMATIC_MOVES)
_NOTHING_OFFERED: Final[tuple[int, tuple[Move, ...]]] = (-1, ())


class Table:
    """A dealt game. Seats count from 0. Without `history` it is faster, but keeps no past."""

    # With slots, `table.score = 1` fails at once, instead of escaping undo and saving.
    __slots__ = (
        *("game", "seed", "stacks", "vars", "turn", "actor", "result", "move_count", "random"),
        *("_scoped", "_named", "_has_callbacks", "_is_plain", "_offered", "_notes", "_history"),
        *("_knowledge", "_appearances", "__weakref__"),
    )

    _notes: list[Note] | None
    """The moments of the move being made, if history is kept."""
    _history: History | None

    def __init__(self, game: Game, seed: str | int | None = None, *, history: bool = True) -> None:
        try:
            self._lay_out(game, game.new_seed() if seed is None else str(seed), stacks_of(game))
            deal = Step(0, Move("deal"), self._state(), self._state()) if history else None
            self._notes = deal.notes if deal else None
            game.deal(self)
            self._finish_step(game.result(self))
        except Refusal:
            raise
        except Exception as error:
            raise blame(error) from error
        if deal:
            deal.after = self._state()
            self._history = History(deal)

    def _lay_out(self, game: Game, seed: str, stacks: Iterable[Stack]) -> None:
        self.game = game
        self.seed = seed
        self.stacks = tuple(stacks)
        self.vars: MutableMapping[str, Any] = Variables()
        """Variables that everyone can see."""
        self.turn: int | None = 0
        """The seat that may move, or None if all may."""
        self.actor = 0
        """The seat whose move is being listed or made."""
        self.result: Result | None = None
        self.move_count = 0
        self.random = Chance(seed)
        self.random._on_shuffle = self._forget
        self._scoped: ScopedValues = {}
        self._named: dict[str | tuple[str, int], Stack] = {}
        for stack in self.stacks:
            if self._named.setdefault(stack.name, stack) is not stack:
                raise ValueError(f"two stacks are called `{stack.name}`; give each its own name")
            if stack.owner is not None:
                self._named[stack.role, stack.owner] = stack
            stack._table = self
        self._has_callbacks = gestures.has_callbacks(self.stacks)
        self._is_plain = _lacks_hooks(game)
        """Whether a move is only `play` and `result`, which playouts take as a short cut."""
        self._offered = _NOTHING_OFFERED
        self._notes = self._history = None
        self._knowledge: dict[int, Knowledge] = {}
        self._appearances: Mapping[Hashable, int] = {}
        """In a sample and its copies, what the sampled seat has seen in the real game."""

    # For the rules

    def __getitem__(self, name: str | tuple[str, int]) -> Stack:
        try:
            return self._named[name]
        except KeyError:
            raise no_such_stack(name, [stack.name for stack in self.stacks]) from None

    def __contains__(self, name: object) -> bool:
        return name in self._named

    def group(self, prefix: str) -> list[Stack]:
        """The stacks whose names start with `prefix`."""
        return [stack for stack in self.stacks if stack.name.startswith(prefix)]

    def stack_of(self, card: Card) -> Stack | None:
        """Where that very card lies."""
        serial = card._serial
        return next((s for s in self.stacks for each in s.cards if each._serial == serial), None)

    def vars_of(self, thing: int | Card | Stack) -> MutableMapping[str, Any]:
        """The public variables of a seat, a stack or a card. A shuffle clears a card's."""
        if isinstance(thing, int):
            return ScopedVariables(self._scoped, ("seat", thing))
        if isinstance(thing, Card):
            return ScopedVariables(self._scoped, ("card", thing._serial))
        return ScopedVariables(self._scoped, ("stack", thing.name))

    def secrets(self, seat: int) -> MutableMapping[str, Any]:
        """Variables that only one seat can see."""
        return ScopedVariables(self._scoped, ("secret", seat))

    def next_turn(self) -> None:
        self.turn = ((self.actor if self.turn is None else self.turn) + 1) % self.game.seats

    def announce(self, kind: str, text: str = "", /, *, to: int | None = None, **data: Any) -> None:
        """Tell everyone, or one seat, what happened. Cards in the data are shown to them."""
        if self._notes is not None:
            self._notes.append(Event(kind, text, arguments(data), to))

    # For players

    def legal(self, seat: int) -> tuple[Move, ...]:
        """Every move that `apply` would accept from a seat, open kinds and double clicks aside."""
        if self._has_callbacks:
            return self._list(seat, None)[0]
        if self.result or (self.turn != seat and self.turn is not None):
            return ()
        self.actor = seat
        try:
            moves = tuple(self.game.moves(self, seat) or ())
        except Exception as error:
            raise blame(error) from error
        self._offered = seat, moves
        return moves

    @property
    def waiting_for(self) -> list[int]:
        """The seats that have a legal move."""
        return [seat for seat in range(self.game.seats) if self.legal(seat)]

    def apply(self, seat: int, move: Move) -> None:
        """Make a move, or raise Refusal or RulesError and change nothing."""
        before = self._state()
        offered_to, offered = self._offered
        self._offered, self.actor = _NOTHING_OFFERED, seat
        step = None
        try:
            for each in offered if seat == offered_to else ():
                if each is move:
                    break
            else:
                move = admit(self, seat, move)
            if self._history:
                step = Step(seat, move, before, before)
                self._notes = step.notes
            if step or not self._is_plain or move.kind in GESTURES:
                self._perform(seat, move, step)
            else:
                self.game.play(self, seat, move)
                if result := self.game.result(self):
                    self._finish_step(result)
                self._offered = _NOTHING_OFFERED
        except BaseException as error:
            self._restore(before)
            if isinstance(error, Refusal) or not isinstance(error, Exception):
                raise
            raise blame(error) from error
        self.move_count += 1
        if step and self._history:
            step.after = self._state()
            self._history.add(step)

    def view(self, seat: int | None, *, faults: list[RulesError] | None = None) -> View:
        """What a seat, or with None a spectator, may know.

        Given a list of `faults`, a query that raises is added to it and counts as a refusal.
        """
        return view_of(self, seat, faults, moves=True)

    def frames(self, seat: int | None) -> list[View]:
        """What a seat saw on the way through the latest move, for animating it."""
        notes = self._history.latest.notes if self._history else ()
        states = [note for note in notes if isinstance(note, State)]
        return [view_of(self._twin(state), seat, [], moves=False) for state in states]

    def copy(self, *, history: bool = False) -> Self:
        """An independent table in the same state. With `history` it has the moves so far."""
        twin = self._twin(self._state())
        if history and self._history:
            twin._history = History(self._history.deal)
            for step in self._history.done:
                twin._history.add(step)
        return twin

    def sample(self, seat: int, rng: Shuffler) -> Self:
        """A table that agrees with all that a seat has seen, its other cards dealt afresh."""
        state = self._state()
        known = self._knowledge_of(seat)
        piles, replaced = known.guess(state.piles, rng)
        twin = self._twin(state._replace(scoped={}, chance=Chance(repr(rng.random())).state))
        twin.seed, twin._appearances = "", known.appearances
        shut = {card._serial for s in self.stacks if not s.shows_to(seat) for card in s.cards}
        for stack, pile in zip(twin.stacks, piles, strict=True):
            stack._hold(tuple(pile))
        for (kind, which), values in state.scoped.items():
            if kind == "card" and isinstance(which, int):
                if not (which in shut and which in replaced):
                    twin._scoped[kind, replaced.get(which, which)] = values
            elif kind != "secret" or which == seat:
                twin._scoped[kind, which] = values
        try:
            self.game.redeal(twin, seat)
        except Exception as error:
            raise blame(error) from error
        return twin

    def appearance(self, seat: int) -> Hashable:
        """A value that is equal whenever the table looks the same to a seat."""
        return appearance(self.stacks, self._state(), seat)

    def times_seen(self, seat: int) -> int:
        """How often the game has looked like this to a seat. A sample counts the real game."""
        seen = self._knowledge_of(seat).appearances if self._history else self._appearances
        return seen.get(self.appearance(seat), 0)

    # History

    @property
    def events(self) -> Sequence[Event]:
        return self._history.events if self._history else ()

    @property
    def steps(self) -> Sequence[Step]:
        """Each player's move so far: its `seat`, `move` and the `automatic` ones that followed."""
        return self._history.done if self._history else ()

    @property
    def undone(self) -> Sequence[Step]:
        """The steps that `redo` would make, the next one first."""
        return self._history.undone[::-1] if self._history else ()

    @property
    def can_undo(self) -> bool:
        return bool(self.steps)

    @property
    def can_redo(self) -> bool:
        return bool(self._history and self._history.undone)

    @property
    def last_move_revealed(self) -> bool:
        """Whether undoing would leave someone knowing more than before."""
        return self.can_undo and reveals(self.stacks, self.game.seats, self.steps[-1])

    def undo(self) -> None:
        if not (self._history and self.can_undo):
            raise Refusal("There is nothing to undo.", "nothing_to_undo")
        self._restore(self._history.undo().before)
        self.move_count -= 1

    def redo(self) -> None:
        if not (self._history and self.can_redo):
            raise Refusal("There is nothing to redo.", "nothing_to_redo")
        self._restore(self._history.redo().after)
        self.move_count += 1

    def save(self) -> str:
        """The whole game as JSON. It holds every secret, so it is not for other players."""
        from cardloom.table.engine.saving import save

        return save(self)

    @staticmethod
    def load(text: str | bytes, game: Callable[..., Game]) -> Table:
        """Resume a saved game, given its class. Raises SaveError."""
        from cardloom.table.engine.saving import load

        return load(text, game)

    # Within the engine

    def _list(
        self, seat: int, faults: list[RulesError] | None
    ) -> tuple[tuple[Move, ...], dict[str, list[int]]]:
        if self.result or self.turn not in (None, seat):
            return (), {}
        self.actor = seat
        found: list[RulesError] = []
        before, notes = self._state(), self._notes
        moves, lifts = gestures.listed(self, seat, found) if self._has_callbacks else ([], {})
        try:
            moves += own_moves(self, seat)
        except Exception as error:
            found.append(blame(error))
        if self._state() != before:
            self._restore(before)
            self._notes = notes
            found.append(RulesError("`moves` and the `can_` callbacks must not change the table"))
        if found and faults is None:
            raise found[0]
        if faults is not None:
            faults += found
        self._offered = seat, tuple(moves)
        return self._offered[1], lifts

    def _perform(self, seat: int, move: Move, step: Step | None) -> None:
        game = self.game
        for _ in _AUTOMATIC_MOVES:
            if move.kind in GESTURES:
                gestures.perform(self, seat, move)
            else:
                game.play(self, seat, move)
            game.after_move(self)
            if step and move is step.move and game.seats > 1 and not step.events:
                self._announce_plainly(seat, move)
            result = game.result(self)
            following = None if result else game.automatic(self)
            if following is None:
                self._finish_step(result)
                return
            move, self.actor = following, seat if self.turn is None else self.turn
            seat = self.actor
            if step:
                self._cut_frame()
                step.automatic.append(move)
        raise RulesError(f"`automatic` gave {MAX_AUTOMATIC_MOVES:,} moves in a row; it must end")

    def _finish_step(self, result: object) -> None:
        if result:
            self.result = completed(result, self.game.seats)
        elif self.turn is not None and self.turn not in range(self.game.seats):
            seats = seats_are(self.game)
            raise ValueError(f"`table.turn` became {self.turn!r}, but {seats}; try `next_turn()`")
        self._notes, self._offered = None, _NOTHING_OFFERED

    def _announce_plainly(self, seat: int, move: Move) -> None:
        """Even a move's kind may be a secret, so tell only of a card that all can see."""
        if move.card and self.stack_of(move.card) and not Eyes(self, None).card(move.card).hidden:
            self.announce("move", "{seat} played {card}", seat=seat, card=move.card)
        else:
            self.announce("move", "{seat} moved", seat=seat)

    def _cut_frame(self) -> None:
        if self._notes is not None:
            self._notes.append(self._state())

    def _forget(self, shuffled: Sequence[object]) -> None:
        cards = tuple(card for card in shuffled if isinstance(card, Card))
        for card in cards if self._scoped else ():
            self._scoped.pop(("card", card._serial), None)
        if cards and self._notes is not None:
            self._notes.append(Shuffled(cards))

    def _knowledge_of(self, seat: int) -> Knowledge:
        steps = [self._history.deal, *self._history.done] if self._history else []
        known = self._knowledge.get(seat)
        if not steps or known is None or known.steps != steps[: len(known.steps)]:
            start = steps[0].after if steps else self._state()
            known = Knowledge(self.stacks, seat, start.piles, self.game.separate_decks)
            self._knowledge[seat] = known
        for step in steps[len(known.steps) :]:
            known.follow(step)
        known.look(self._state().piles)
        return known

    def _state(self) -> State:
        piles = [stack.cards for stack in self.stacks]
        parts = piles, {**self.vars}, {**self._scoped}, self.turn, self.random.state, self.result
        # This runs on every move, and State(...) would take twice as long.
        return tuple.__new__(State, parts)

    def _restore(self, state: State) -> None:
        for stack, pile in zip(self.stacks, state.piles, strict=True):
            stack.cards, stack._held = pile, None
        self.vars.clear()
        self.vars.update(state.vars)
        self._scoped.clear()
        self._scoped.update(state.scoped)
        self.turn, self.random.state, self.result = state.turn, state.chance, state.result
        self._notes, self._offered = None, _NOTHING_OFFERED

    def _twin(self, state: State) -> Self:
        twin = object.__new__(type(self))
        twin._lay_out(self.game, self.seed, map(_stack_like, self.stacks))
        twin._restore(state)
        twin.move_count, twin._appearances = self.move_count, self._appearances
        return twin


def _lacks_hooks(game: Game) -> bool:
    kind = type(game)
    return kind.after_move is Game.after_move and kind.automatic is Game.automatic


def _stack_like(stack: Stack) -> Stack:
    twin = object.__new__(type(stack))
    twin.__dict__.update(stack.__dict__)
    return twin
