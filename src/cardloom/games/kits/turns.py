"""Turns in order of seats, with limits that end any game."""

from __future__ import annotations

from typing import Final

from cardloom.games.kits.interpreter.effects import Interpreter
from cardloom.table import Move

MAX_ROUNDS: Final = 100
MAX_TURN_MOVES: Final = 200
MAX_RUNAWAYS: Final = 25
"""Chains and turns that were stopped at a limit, in one game."""

END_TURN: Final = Move("end_turn")


class Turns(Interpreter):
    """The variable `over` says why the game has ended, if it has."""

    def open_turn(self, seat: int) -> None:
        raise NotImplementedError

    def close_turn(self, seat: int) -> None:
        raise NotImplementedError

    def ending(self) -> str:
        """Why the game ends with this turn, if it does."""
        return ""

    def count_move(self, seat: int) -> bool:
        """Gives whether the turn may go on."""
        moves = self.table.vars["moves"] = self.vars["moves"] + 1
        if moves >= MAX_TURN_MOVES:
            text = f"{{seat}} reached the limit of {MAX_TURN_MOVES} moves in a turn"
            self.table.announce("limit", text, seat=seat)
            self.table.vars["runaways"] = self.vars.get("runaways", 0) + 1
        return moves < MAX_TURN_MOVES and self.is_alive(seat) and not self._is_endless

    @property
    def _is_endless(self) -> bool:
        return bool(self.vars.get("runaways", 0) >= MAX_RUNAWAYS)

    def begin_turn(self, seat: int, turn: int) -> None:
        self.table.vars.update(active=seat, turn=turn, moves=0)
        self.table.turn = seat
        self.expire(turn)
        self.open_turn(seat)

    def end_turn(self) -> None:
        """A player may be out before their turn has begun, so this may pass several."""
        while not self.is_decided:
            seat = self.active
            self.close_turn(seat)
            if self.is_decided:
                return
            following = self.seats_from((seat + 1) % self.game.seats)[0]
            if following <= seat:
                self.fire_for_all("round end")
            turn = self.next_turn_of(following)
            reason = self.ending()
            if not reason and turn >= MAX_ROUNDS * self.game.seats:
                reason = f"The game reached its limit of {MAX_ROUNDS} rounds."
            if not reason and self._is_endless:
                reason = f"The game ended, as cards went on and on {MAX_RUNAWAYS} times."
            if reason:
                self.fire_for_all("game end")
                self.table.vars["over"] = reason
                return
            self.begin_turn(following, turn)
            if self.is_alive(following):
                return
