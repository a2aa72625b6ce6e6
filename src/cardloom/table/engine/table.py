"""A game in progress: the handle onto its state, and the one authority that changes it."""

from __future__ import annotations

import json
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Final, Self

from cardloom.table.engine import gestures, legality, notation, saving
from cardloom.table.engine.base_table import BaseTable
from cardloom.table.engine.game import Game
from cardloom.table.engine.replay import (
    Replay,
    Unanswered,
    guessed,
    new_cards,
    record_answer,
    secret_changes,
    shown_by_move,
    take_over_question,
)
from cardloom.table.engine.saving import Json
from cardloom.table.engine.stack import Stack
from cardloom.table.model.cards import Card
from cardloom.table.model.errors import Refusal, RulesError, SaveError, blame, no_such_stack
from cardloom.table.model.events import Event
from cardloom.table.model.history import History, Step
from cardloom.table.model.moves import GESTURES, Move, cards_in
from cardloom.table.model.questions import DONE
from cardloom.table.model.results import completed
from cardloom.table.model.rng import Chance, Shuffler
from cardloom.table.model.stack_settings import StackSettings, auto_placed, has_gestures
from cardloom.table.model.state import PendingMove, Piles, Snapshot, State
from cardloom.table.view.information_set import InformationSet, appearance, reveals
from cardloom.table.view.projection import Projection
from cardloom.table.view.views import Evaluate, Lifts, View, ViewSource

MAX_AUTOMATIC_MOVES: Final = 10_000
MAX_SAMPLE_ATTEMPTS: Final = 30

_Listing = tuple[Piles, tuple[Move, ...], Lifts | None]
"""A seat's moves in a position. Without lifts, they have not been checked for a screen."""


class Table(BaseTable):
    """A dealt game. Seats count from 0. Without `history` it is faster, but keeps no past."""

    # With slots, `table.score = 1` fails at once, instead of escaping undo and saving.
    __slots__ = (
        *("game", "seed", "stacks", "move_count", "_history", "_declared", "_indexed"),
        *("_has_gestures", "_has_hooks", "_listings", "_information", "_appearances"),
        "__weakref__",
    )

    _history: History | None
    _declared: Mapping[str, StackSettings]
    """The stacks as `Game.stacks` gave them."""
    _indexed: Mapping[str, StackSettings]
    """The stacks that `stacks`, `_named` and `_has_gestures` were last worked out from."""
    _has_gestures: bool

    def __init__(self, game: Game, seed: str | int | None = None, *, history: bool = True) -> None:
        try:
            self._set_up(game, game.new_seed() if seed is None else str(seed))
            self._declare_stacks()
            journal = self._state.journal = [] if history else None
            self._deal()
        except Refusal:
            raise
        except Exception as error:
            raise blame(error) from error
        if journal is not None:
            self._history = History(self._state.snapshot(), journal)

    # Stacks

    def __getitem__(self, name: str | tuple[str, int]) -> Stack:
        try:
            stack: Stack = self._named[name]
        except KeyError:
            raise no_such_stack(name, self._state.piles) from None
        return stack

    def __contains__(self, name: object) -> bool:
        return name in self._named

    def group(self, prefix: str) -> list[Stack]:
        """The stacks whose names start with `prefix`."""
        return [stack for stack in self.stacks if stack.name.startswith(prefix)]

    def stack_of(self, card: Card) -> Stack | None:
        """Where that very card lies."""
        name = legality.stack_holding(card, self._state.piles)
        return None if name is None else self[name]

    def add_stack(self, stack: Stack) -> Stack:
        """Put a new stack on the table, and give it back."""
        if isinstance(stack, Stack) and stack._table is not None:
            raise ValueError(f"`{stack.name}` has been on a table; make a new Stack")
        self._attach([stack])
        return stack

    def remove_stack(self, stack: Stack) -> None:
        """Take an empty stack off the table."""
        state, name = self._state, stack.name
        if self[name].cards:
            raise ValueError(f"`{name}` still has cards; move them away, or `clear()` it")
        del state.piles[name]
        state.scoped.pop(("stack", name), None)
        state.settings, state.cached = {name: state.settings[name] for name in state.piles}, None
        self._index()

    def pass_round(self, role: str, step: int = 1) -> None:
        """Move each seat's stack of a role, such as its hand, to the seat `step` places on."""
        stacks = [self[role, seat] for seat in range(self._seats)]
        for seat, cards in enumerate([stack.cards for stack in stacks]):
            stacks[(seat + step) % self._seats]._arrange(cards)

    # For players

    def legal(self, seat: int) -> tuple[Move, ...]:
        """Every move that `apply` would accept from a seat, open kinds and double clicks aside."""
        state = self._state
        if state.result or (state.turn != seat and state.turn is not None):
            return ()
        if state.settings is not self._indexed:
            self._index()
        if self._has_gestures or state.pending:
            return self._checked_listing(seat, None)[0]
        self.actor = seat
        now, listing = state.snapshot(), self._listings.get(seat)
        if listing and listing[0] is now.piles:
            return listing[1]
        try:
            moves = tuple(self.game.moves(self, seat) or ())
        except Exception as error:
            raise blame(error) from error
        if state.rng.state == now.rng:  # Otherwise a checked listing must see the mistake.
            self._listings[seat] = now.piles, moves, None
        return moves

    @property
    def waiting_for(self) -> list[int]:
        """The seats that have a legal move."""
        return [seat for seat in range(self.game.seats) if self.legal(seat)]

    def apply(self, seat: int, move: Move) -> None:
        """Make a move, or raise Refusal or RulesError and change nothing."""
        state, history, self.actor = self._state, self._history, seat
        before, listing = state.snapshot(), self._listings.get(seat)
        legal = listing[1] if listing and listing[0] is before.piles else None
        try:
            for each in legal or ():
                if each is move:
                    break
            else:
                move = self._admit(seat, move, legal)
            # Even a move that changes nothing leads to a new position.
            state.cached = None
            journal = state.journal = [] if history else None
            if self._has_hooks or state.pending or move.kind in GESTURES:
                automatic = self._perform(seat, move, before)
            else:  # The same, by the short cut that most moves of most games can take.
                automatic, state.pushed_cards = [], []
                try:
                    self.game.play(self, seat, move)
                except Unanswered as unanswered:
                    self._suspend(PendingMove(before, seat, move), unanswered)
                state.pushed_cards = None
                if history:
                    self._announce_by_default(seat, move)
                result = None if state.pending else self.game.result(self)
                if result or history:
                    self._finish(result)
            if history and journal is not None:
                history.add(Step(seat, move, before, state.snapshot(), journal, automatic))
        except BaseException as error:
            self._restore(before)
            if isinstance(error, Refusal) or not isinstance(error, Exception):
                raise
            raise blame(error) from error
        self.move_count += 1

    def view(self, seat: int | None, *, faults: list[RulesError] | None = None) -> View:
        """What a seat, or with None a spectator, may know.

        Given a list of `faults`, a query that raises is added to it and counts as a refusal.
        """
        legal, lifts = ((), {}) if seat is None else self._checked_listing(seat, faults)
        return self._view(seat, legal, lifts, self._evaluated_now(faults))

    def frames(self, seat: int | None) -> list[View]:
        """What a seat saw on the way through the latest move, for animating it."""
        journal = self._history.latest.journal if self._history else ()
        twins = [self._twin(entry) for entry in journal if isinstance(entry, Snapshot)]
        return [twin._view(seat, (), {}, twin._evaluated_now([])) for twin in twins]

    def copy(self, *, history: bool = False) -> Self:
        """An independent table in the same state. With `history` it has the moves so far."""
        twin = self._twin(self._state.snapshot())
        twin._listings = self._listings.copy()
        if history and self._history:
            twin._history = self._history.copy()
        return twin

    def sample(self, seat: int, rng: Shuffler) -> Self:
        """A table that agrees with all that a seat has seen, its other cards dealt afresh."""
        known = self._information_set(seat)
        if pending := self._state.pending:
            return self._sample_in_question(known, pending, seat, rng)
        return self._guess(known, known.determinize(self._state.snapshot(), rng), seat)

    def appearance(self, seat: int) -> Hashable:
        """A value that is equal whenever the table looks the same to a seat."""
        return appearance(self._state.snapshot(), seat)

    def times_seen(self, seat: int) -> int:
        """How often the game has looked like this to a seat. A sample counts the real game."""
        seen = self._information_set(seat).appearances if self._history else self._appearances
        return seen.get(self.appearance(seat), 0)

    # History

    @property
    def events(self) -> Sequence[Event]:
        return self._history.log.events if self._history else ()

    @property
    def _keeps_log(self) -> bool:
        """If not, rules need not word their events. The deal has a journal before any history."""
        return self._history is not None or self._state.journal is not None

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
        return self.can_undo and reveals(self.steps[-1], self.game.seats)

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
        moves = [saving.step_json(step) for step in (*self.steps, *self.undone)]
        return json.dumps({**without_moves(self), "moves": moves}, separators=(",", ":"))

    @staticmethod
    def load(text: str | bytes, game: Callable[..., Game]) -> Table:
        """Resume a saved game, given its class. Raises SaveError."""
        document = saving.read_document(text)
        try:
            return _resume(document, game)
        except SaveError:
            raise
        except saving.SIGNS_OF_DAMAGE:
            raise SaveError(saving.DAMAGED) from None

    # Handles and copies

    def _set_up(self, game: Game, seed: str, rng: Chance | None = None) -> None:
        self.game, self.seed, self.move_count = game, seed, 0
        self._open(State(rng or Chance(seed)), game.seats)
        self.stacks: tuple[Stack, ...] = ()
        self._history = None
        self._listings: dict[int, _Listing] = {}
        self._information: dict[int, InformationSet] = {}
        self._appearances: Mapping[Hashable, int] = {}
        """In a sample and its copies, what the sampled seat has seen in the real game."""
        kind = type(game)
        self._has_hooks = (kind.after_move, kind.automatic) != (Game.after_move, Game.automatic)

    def _declare_stacks(self) -> None:
        self.game._in_play = True
        self._attach(self.game.stacks() or ())
        if not self.stacks:
            raise TypeError("`stacks` must yield at least one Stack")
        self._declared = self._state.settings

    def _attach(self, stacks: Iterable[Stack]) -> None:
        """Move bare stacks' cards and settings into the state."""
        state, owners = self._state, (None, *range(self.game.seats))
        settings = dict(state.settings)
        for stack in list(stacks):
            if not isinstance(stack, Stack):
                raise TypeError(f"`stacks` must yield one Stack at a time, not {stack!r}")
            name, bare = stack.name, stack._state
            if name in settings:
                raise ValueError(f"two stacks are called `{name}`; give each its own name")
            settings[name], state.piles[name] = bare.settings[name], bare.piles[name]
            if settings[name].owner not in owners:
                raise ValueError(
                    f"`{stack.role}` has the owner {stack.owner!r}; {self._seats_are()}"
                )
            stack._table, stack._state = self, state
        state.settings, state.cached = auto_placed(settings), None
        self._index()

    def _index(self) -> None:
        """Bring the handles into line with the state's stacks."""
        settings = self._indexed = self._state.settings
        old, self._named = self._named, {}
        self.stacks = tuple([self._handle(name, each, old) for name, each in settings.items()])
        self._has_gestures = has_gestures(settings.values())

    def _handle(self, name: str, settings: StackSettings, old: Mapping[str, Stack]) -> Stack:
        original: Stack = settings.original
        stack = original if original._table is self else old.get(name)
        if stack is None or stack._original is not original:
            stack = original._handle_for(self)
        self._named[name] = self._named[stack._alias] = stack
        return stack

    def _restore(self, snapshot: Snapshot) -> None:
        self._state.restore(snapshot)
        if snapshot.settings is not self._indexed:
            self._index()
        for stack in self.stacks:
            stack._dragged_from = None

    def _twin(self, snapshot: Snapshot) -> Self:
        twin = object.__new__(type(self))
        twin._set_up(self.game, self.seed, self._state.rng._copy())
        twin._state.restore(snapshot)
        twin._index()
        twin.move_count, twin._declared = self.move_count, self._declared
        twin._appearances = self._appearances
        return twin

    def _guess(self, known: InformationSet, snapshot: Snapshot, seat: int | None) -> Self:
        """Without a seat it is the table before the deal, which has no secrets to invent."""
        twin = self._twin(snapshot)
        twin.seed, twin._appearances = "", known.appearances
        try:
            if seat is not None:
                self.game.redeal(twin, seat)
        except Exception as error:
            raise blame(error) from error
        return twin

    def _sample_in_question(
        self, known: InformationSet, pending: PendingMove, seat: int, rng: Shuffler
    ) -> Self:
        """Rejection sampling: replay the move with cards exchanged, until it looks the same."""
        now = self._state.snapshot()
        for attempt in range(MAX_SAMPLE_ATTEMPTS, -1, -1):
            guess = guessed(pending, known.exchange(now, rng) if attempt else {}, seat)
            start = self._guess(known, guess.start, seat if guess.move else None)
            guess = guess._replace(start=start._state.snapshot())
            if twin := start._replayed(guess, now, seat):
                break
        else:
            twin = self._twin(now)
        for change in secret_changes(now, pending, seat, rng):
            other = twin._twin(now)._replayed(changed := change(guess), now, seat)
            if other and shown_by_move(other._state, seat) == shown_by_move(twin._state, seat):
                twin, guess = other, changed
        twin.random, twin._state.journal = Chance(repr(rng.random())), None
        return twin

    def _replayed(self, guess: PendingMove, real: Snapshot, seat: int) -> Self | None:
        """This table after a guessed move, if it then looks like the real one to a seat."""
        self._restore(guess.start)
        self._state.journal = []
        with suppress(Exception):  # The rules may well fail on a past that cannot have been.
            self._run(guess, journal_all=True)
            if take_over_question(self._state, real, seat):
                return self
        return None

    # Listing and viewing

    def _checked_listing(
        self, seat: int, faults: list[RulesError] | None
    ) -> tuple[tuple[Move, ...], Lifts]:
        state = self._state
        if state.result or (state.turn != seat and state.turn is not None):
            return (), {}
        self.actor = seat
        before, listing = state.snapshot(), self._listings.get(seat)
        if listing and listing[0] is not before.piles:
            listing = None
        if listing and listing[2] is not None:
            return listing[1], listing[2]
        if state.pending:
            question = state.pending.question(seat)
            picks = question._moves() if question else ()
            self._listings[seat] = before.piles, picks, {}
            return picks, {}
        if state.settings is not self._indexed:
            self._index()
        found: list[RulesError] = []
        moves, lifts = gestures.listed(self.stacks, seat, found) if self._has_gestures else ((), {})
        try:
            own = listing[1] if listing else self.game.moves(self, seat)
            moves += legality.checked(own, state.piles)
        except Exception as error:
            found.append(blame(error))
        after = state.snapshot()
        if after is not before and not after.same_position(before):
            journal = state.journal
            self._restore(before)
            state.journal = journal
            found.append(RulesError("`moves` and the `can_` callbacks must not change the table"))
        if not found:
            self._listings[seat] = after.piles, moves, lifts
        elif faults is None:
            raise found[0]
        else:
            faults += found
        return moves, lifts

    def _view(self, seat: int | None, legal: tuple[Move, ...], lifts: Lifts, ask: Evaluate) -> View:
        log = self._history.log if self._history else None
        source = ViewSource(self._state.snapshot(), seat, legal, lifts, log, ask)
        return source.view(self.game.seats, self.move_count)

    def _view_for_bot(self, seat: int) -> View:
        """Few bots read a stack's label or place, so those functions are called only on demand."""
        legal, lifts = self._checked_listing(seat, None)
        return self._view(seat, legal, lifts, self._evaluate)

    def _evaluate(self, snapshot: Snapshot, stack: str, setting: str) -> Any:
        table = self if snapshot is self._state.snapshot() else self._twin(snapshot)
        try:
            return getattr(snapshot.settings[stack], setting)(table[stack])
        except Exception as error:
            raise blame(error) from error

    def _evaluated_now(self, faults: list[RulesError] | None) -> Evaluate:
        snapshot, values = self._state.snapshot(), {}
        for name, stack in snapshot.settings.items():
            for setting, default in (("at", (0, 0)), ("label", ""), ("lit", False)):
                if callable(getattr(stack, setting)):
                    try:
                        values[name, setting] = self._evaluate(snapshot, name, setting)
                    except RulesError as fault:
                        if faults is None:
                            raise
                        faults.append(fault)
                        values[name, setting] = default
        return lambda _, name, setting: values[name, setting]

    def _information_set(self, seat: int) -> InformationSet:
        steps = [self._history.deal, *self._history.done] if self._history else []
        known, now = self._information.get(seat), self._state.snapshot()
        if not steps or known is None or known.steps != steps[: len(known.steps)]:
            known = InformationSet(seat, steps[0].after if steps else now, self.game.separate_decks)
            self._information[seat] = known
        for step in steps[len(known.steps) :]:
            known.follow(step)
        known.observe(now)
        return known

    # Making a move

    def _admit(self, seat: int, move: Move, legal: tuple[Move, ...] | None) -> Move:
        """The move to make, for one that is not straight from the list. Raises Refusal."""
        state, game = self._state, self.game
        if state.result:
            raise Refusal("The game is over.", "game_over")
        if seat not in range(game.seats):
            raise Refusal("Only a seated player can move.", "not_seated")
        move, on_turn = legality.with_real_cards(move, state.piles), state.turn in (None, seat)
        seen = Projection(state.snapshot(), seat)
        if state.pending:
            return legality.answer(move, state.pending.question(seat), seen)
        if move.kind in game.open_kinds or (on_turn and move.kind in GESTURES):
            return move
        asked = seen.move(move)
        if legal is None:
            legal = legality.checked(game.moves(self, seat), state.piles) if on_turn else ()
        if listed := legality.matching(asked, legal, seen):
            return listed
        if refusal := game.why_not(self, seat, asked):
            raise refusal
        if not on_turn:
            raise Refusal("It is not your turn.", "not_your_turn")
        raise Refusal("That move is not allowed now.")

    def _deal(self) -> None:
        state = self._state
        if self._run(PendingMove(state.snapshot(), 0, None)) and self._has_asked:
            self._go_on(0)
        else:
            self._finish(None if state.pending else self.game.result(self))

    def _perform(self, seat: int, move: Move, before: Snapshot) -> list[Move]:
        """Make a move and the automatic ones that follow it, and give those."""
        state = self._state
        if state.pending is None:
            self._run(PendingMove(before, seat, move))
            self._announce_by_default(seat, move)
        elif answered := record_answer(state, state.pending, seat, move):
            self._run(answered)
            seat = answered.seat
        return self._go_on(seat)

    def _go_on(self, seat: int) -> list[Move]:
        """Make the automatic moves, until the game ends or waits for a seat, and give them."""
        game, state, automatic = self.game, self._state, list[Move]()
        while len(automatic) < MAX_AUTOMATIC_MOVES:
            result = None if state.pending else game.result(self)
            move = None if result or state.pending else game.automatic(self)
            if move is None:
                self._finish(result)
                return automatic
            state.record_frame()
            automatic.append(move)
            seat = seat if state.turn is None else state.turn
            self._run(PendingMove(state.snapshot(), seat, move))
        raise RulesError(f"`automatic` gave {MAX_AUTOMATIC_MOVES:,} moves in a row; it must end")

    def _run(self, pending: PendingMove, *, journal_all: bool = False) -> bool:
        """Run the rules of one move, with any answers so far. False if it must wait for more."""
        game, state, move = self.game, self._state, pending.move
        if pending.answers or pending.new_cards:
            journal = state.journal
            self._restore(pending.start)
            self._replay = Replay(state, pending, journal)
            state.journal = journal if journal_all else None
        self.actor, state.pushed_cards = pending.seat, []
        try:
            if move is None:
                game.deal(self)
            else:
                if move.kind in GESTURES:
                    gestures.perform(self._named, pending.seat, move)
                else:
                    game.play(self, pending.seat, move)
                game.after_move(self)
            if self._replay:
                self._replay.check_finished()
        except Unanswered as unanswered:
            self._suspend(pending, unanswered)
        finally:
            self._replay = state.pushed_cards = state.on_push = None
        return state.pending is None

    def _suspend(self, pending: PendingMove, unanswered: Unanswered) -> None:
        state = self._state
        cards, state.pushed_cards = new_cards(pending.start, state.pushed_cards or ()), None
        state.wait_for(pending._replace(questions=unanswered.questions, new_cards=cards))

    def _resume_move(self, saved: Json) -> None:
        """Run a saved move again, and give its answers for as long as it asks the same."""
        if (move := saved["move"]) is None:
            self._deal()
        elif self.game.automatic(self):
            self._go_on(move["seat"])
        else:
            self.apply(move["seat"], decode(self, move["seat"], move))
        for answer in saved["answers"]:
            question = self.question(seat := answer["seat"])
            if question is None or saving.question_json(question) != answer["asked"]:
                return
            for index in answer["picks"]:
                self.apply(seat, question._picks[index])
            if answer["done"] and not 0 < question.most == len(answer["picks"]):
                self.apply(seat, DONE)

    def _announce_by_default(self, seat: int, move: Move) -> None:
        """Even a move's kind may be a secret, so tell only of a card that all can see."""
        journal = self._state.journal
        if journal is None or self._seats == 1 or Event in map(type, journal):
            return
        if move.card and self._state.is_public(move.card):
            self.announce("move", "{seat} played {card}", seat=seat, card=move.card)
        else:
            self.announce("move", "{seat} moved", seat=seat)

    def _finish(self, result: object) -> None:
        state = self._state
        if result:
            self.result = completed(result, self.game.seats)
        elif state.turn is not None and state.turn not in range(self._seats):
            seats = self._seats_are()
            raise ValueError(f"`table.turn` became {state.turn!r}, but {seats}; try `next_turn()`")
        state.journal = None


def decode(table: Table, seat: int, data: Any, seen: Piles | None = None) -> Move:
    """Read a move's JSON from anyone, or raise Refusal."""
    state = table._state.snapshot()

    def faces() -> Iterable[Card]:
        """A token that is on offer is in no deck, and has no place to be named by."""
        question = table.question(seat)
        moves = question._picks if question else table.legal(seat)
        return (*state.on_no_stack(cards_in(*moves)), *table.game.cards)

    return notation.decode(data, seat, state, faces, seen)


def without_moves(table: Table) -> Json:
    """The part of a saved game that does not grow, for a store that adds moves one by one."""
    game, history, now = table.game, table._history, table._state.snapshot()
    start = history.deal.after if history else now
    return {
        "format": saving.FORMAT,
        "version": saving.VERSION,
        "game": game.title,
        "options": game.options,
        "seats": game.seats,
        "seed": table.seed,
        "cards": saving.faces_json(start, now),
        "start": saving.position_json(start, game.seats, table._declared),
        "undone": len(history.undone) if history else 0,
        "now": saving.position_json(now, game.seats, table._declared),
    }


def table_at(game: Game, seed: str, where: Json, faces: Json, *events: Event) -> Table:
    """A table whose history begins at a saved position."""
    table = object.__new__(Table)
    try:
        table._set_up(game, seed)
        table._declare_stacks()
    except Exception as error:
        raise blame(error) from error
    state = saving.read_position(where, faces, game.seats, game.cards, table._declared, _new_stack)
    table._restore(state)
    if "pending" in where:
        with suppress(Refusal):  # The move is no longer allowed, so it is taken back.
            table._resume_move(where["pending"])
        table.move_count = 0
    table._history = History(table._state.snapshot(), list(events))
    return table


def _new_stack(role: str, owner: int | None) -> StackSettings:
    return Stack(role, owner=owner, at=(0, 0))._settings


def _is_retitled(document: Json, game: Game) -> bool:
    """Whether it was saved from this project under another title."""
    saved = {(key, face["name"]) for key, face in document["cards"].items() if "cells" not in face}
    has_its_cards = bool(saved) and saved <= {(card.key, card.name) for card in game.cards}
    has_its_options = document["options"].keys() == game.options.keys()
    return game._is_titled_by_project and has_its_cards and has_its_options


def _resume(document: Json, make_game: Callable[..., Game]) -> Table:
    """Replay the moves. If the rules now lead elsewhere, resume where it stood, without undo."""
    usual = make_game()
    if usual.title != document["game"] and not _is_retitled(document, usual):
        raise SaveError(f"this is a saved game of {document['game']}, not of {usual.title}")
    try:
        game = make_game(seats=document["seats"], **document["options"])
    except ValueError as error:
        raise SaveError(f"the game has changed since it was saved: {error}") from None
    seed, faces = str(document["seed"]), document["cards"]
    with suppress(Refusal, RulesError, SaveError):
        table = Table(game, seed)
        if not saving.same_position(without_moves(table)["now"], document["start"]):
            table = table_at(game, seed, document["start"], faces)
        for data in document["moves"]:
            table.apply(data["seat"], decode(table, data["seat"], data))
        for _ in range(document["undone"]):
            table.undo()
        if saving.same_position(without_moves(table)["now"], document["now"]):
            return table
    text = "The rules or cards have changed since this game was saved, so earlier moves are final"
    return table_at(game, seed, document["now"], faces, Event("resumed", text, {}))
