"""Asks a bot for a move or a hint. It gets a view and samples, never the table."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final

from cardloom.bots.bot import Bot, RandomBot
from cardloom.bots.expert import ExpertBot
from cardloom.bots.learner import LearnerBot, NoviceBot
from cardloom.bots.playouts import tried
from cardloom.bots.search import SearchBot
from cardloom.table import Game, Move, Refusal, RulesError, Table
from cardloom.table.engine.inference import Inference
from cardloom.table.model.errors import blame

LEARNERS: Final[Mapping[str, type[Bot]]] = {
    "novice": NoviceBot,
    "learner": LearnerBot,
    "expert": ExpertBot,
}
"""The three strengths of the bot that learns."""


class _Bots(dict[str, type[Bot]]):
    def __missing__(self, name: str) -> type[Bot]:
        return LEARNERS[name]


def bots_for(game: Game | type[Game]) -> dict[str, type[Bot]]:
    """Every bot that can play a game at once, by name, weakest first.

    Those that must train first can be looked up too, but a loop over it does not meet them.
    """
    bots = _Bots({"random": RandomBot, **game.bots})
    bots.setdefault("search", SearchBot)
    return bots


def all_bots(game: Game | type[Game]) -> dict[str, type[Bot]]:
    bots = bots_for(game)
    return {name: bots[name] for name in (*bots, *LEARNERS)}


def decide(table: Table, seat: int, bot: Bot) -> Move | None:
    """The bot's move, not yet made, or None if the seat has none. Raises RulesError."""
    view = table._view_for_bot(seat)
    if not view.legal:
        return None
    sample = Inference(table, seat).sample if bot._infers else lambda rng: table.sample(seat, rng)
    try:
        move = bot.choose(view, sample)
    except Exception as error:
        raise blame(error) from error
    if not isinstance(move, Move):
        raise RulesError(f"{type(bot).__name__}.choose must give one of `view.legal`, not {move!r}")
    return move


def play_turn(table: Table, seat: int, bot: Bot) -> Move | None:
    """Let the bot make one move, if its seat has any. Raises RulesError."""
    move = decide(table, seat, bot)
    if move is not None:
        try:
            table.apply(seat, move)
        except Refusal as refusal:
            raise refused_bot_move(type(bot), move, refusal) from refusal
    return move


def refused_bot_move(bot: type[Bot], move: Move, refusal: Refusal) -> RulesError:
    return RulesError(f"{bot.__name__} chose {move!r}, which was refused: {refusal}")


def hint(table: Table, seat: int) -> Move | None:
    """A good move from `table.view(seat).legal`, found with no more than the seat knows.

    The game's own suggestion comes first, unless it leads back to an earlier position.
    """
    game, view = table.game, table.view(seat)
    try:
        suggested = game.suggest(view) if view.legal else None
    except Exception as error:
        raise blame(error) from error
    adviser = bots_for(game)[game.adviser](game, "hint")
    if suggested:
        after = tried(table.sample(seat, adviser.chance(view)), seat, suggested)
        if after is None or not after.times_seen(seat):
            return suggested
    return decide(table, seat, adviser)
