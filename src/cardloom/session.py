"""A table with its people and bots: whose move it is, who may undo, and when to save.

The terminal, the browser's rooms and the lab all play through this.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping

from cardloom.bots import Bot, RandomBot, decide
from cardloom.bots.turns import refused_bot_move
from cardloom.table import Chance, Move, Refusal, Table
from cardloom.table.model.errors import blame
from cardloom.table.model.history import is_sealed
from cardloom.table.view.information_set import reveals


class Session:
    def __init__(
        self,
        table: Table,
        bots: Mapping[int, type[Bot]],
        people: Collection[int] | None = None,
        save: Callable[[Table], None] | None = None,
    ) -> None:
        """By default people hold all the seats that `bots` do not. `save` follows each change."""
        self.table, self._save = table, save
        self.seat(bots, people)

    def seat(self, bots: Mapping[int, type[Bot]], people: Collection[int] | None = None) -> None:
        """Say who holds each seat. A seat that is in neither is empty."""
        seats = range(self.table.game.seats)
        self.bots = dict(bots)
        self.people = [n for n in seats if n not in bots] if people is None else sorted(people)
        self._instances: dict[int, Bot] = {}

    def replace(self, table: Table) -> None:
        """Go on at another table: a new deal, or the same game with edited cards."""
        self.table, self._instances = table, {}
        self._changed()

    # Turns

    def turn_order(self) -> list[int]:
        """The seats that may move. When all may, the one after the last to move comes first."""
        table = self.table
        if (turn := table.turn) is not None:
            return [turn]
        first = table.steps[-1].seat + 1 if table.steps else 0
        return [(first + step) % table.game.seats for step in range(table.game.seats)]

    def next_seat(self) -> int | None:
        """The first seat in turn that has a move, if any has."""
        for seat in self.turn_order():
            if self.table.legal(seat):
                return seat
        return None

    def move(self, seat: int, move: Move) -> None:
        """Raises Refusal for a person's move, and RulesError for a bot's."""
        try:
            self.table.apply(seat, move)
        except Refusal as refusal:
            if seat in self.bots:
                raise refused_bot_move(self.bots[seat], move, refusal) from refusal
            raise
        self._changed()

    def public_move_count(self) -> int:
        """The steps within an answer are left out, since they tell how much was picked."""
        table = self.table
        return table.move_count - (sum(map(is_sealed, table.steps)) if table._has_asked else 0)

    def is_worth_a_pause(self, seat: int) -> bool:
        """Nobody sees a bot pick, so screens wait only before the first step of a lone answer."""
        question, steps = self.table.question(seat), self.table.steps
        return not (question and (self.table.turn is None or (steps and is_sealed(steps[-1]))))

    def bot_move(self, seat: int, table: Table | None = None) -> Move:
        """What a seat's bot would do, here or, for another thread, at a copy of the table."""
        move = decide(table or self.table, seat, self._instances.get(seat) or self._new_bot(seat))
        if move is None:
            raise Refusal("That seat has no move.", "not_your_turn")
        return move

    def play_bot(self) -> int:
        """Have the next seat's bot move. Gives how many moves it had, or 0 if no seat has any."""
        table = self.table
        for seat in self.turn_order():
            if legal := table._checked_listing(seat, None)[0]:
                bot = self._instances.get(seat) or self._new_bot(seat)
                if type(bot) is RandomBot:  # It looks at nothing, so it needs no view.
                    self.move(seat, bot._pick(legal, seat, table.move_count))
                else:
                    self.move(seat, self.bot_move(seat))
                return len(legal)
        return 0

    @property
    def warnings(self) -> list[str]:
        """What the bots have said against their own play."""
        return sorted({str(bot.warning) for bot in self._instances.values() if bot.warning})

    def _new_bot(self, seat: int) -> Bot:
        """It plays alike wherever this deal is played, so that any game can be replayed."""
        # Hashed, since the seed itself would tell a bot every card.
        seed = Chance(f"bot {seat} {self.table.seed}").state
        try:
            return self._instances.setdefault(seat, self.bots[seat](self.table.game, seed))
        except Exception as error:
            raise blame(error) from error

    # Undo

    def undo_steps(self, seat: int | None) -> int:
        """Back to before the seat's last move; 0 if it has made none."""
        steps = enumerate(reversed(self.table.steps), 1)
        return 0 if seat is None else next((n for n, step in steps if step.seat == seat), 0)

    def redo_steps(self, seat: int | None) -> int:
        """The seat's own next move, and the bots' that followed it; 0 if it is not the seat's."""
        undone = self.table.undone
        if not undone or undone[0].seat != seat:
            return 0
        people = (n for n, step in enumerate(undone) if n and step.seat not in self.bots)
        return next(people, len(undone))

    def must_agree(self, seat: int) -> list[int]:
        """Everyone else, if an undo takes back another person's move or a revealing one."""
        table, others = self.table, [each for each in self.people if each != seat]
        steps = table.steps[-self._steps_or_refuse(seat) :]
        # The end of a game shows its seed.
        harmless = not table.result and not any(
            step.seat in others or reveals(step, table.game.seats) for step in steps
        )
        return [] if harmless else others

    def undo(self, seat: int) -> None:
        for _ in range(self._steps_or_refuse(seat)):
            self.table.undo()
        self._changed()

    def redo(self, seat: int) -> int:
        """Gives the number of steps made again."""
        if not (steps := self.redo_steps(seat)):
            raise Refusal("There is nothing to redo.", "nothing_to_redo")
        for _ in range(steps):
            self.table.redo()
        self._changed()
        return steps

    def _steps_or_refuse(self, seat: int) -> int:
        if not (steps := self.undo_steps(seat)):
            raise Refusal("There is nothing to undo.", "nothing_to_undo")
        return steps

    def _changed(self) -> None:
        if self._save:
            self._save(self.table)
