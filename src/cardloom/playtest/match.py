"""What to play, in a form that another process can set up again."""

from __future__ import annotations

from collections.abc import Generator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Final

from cardloom.bots import Bot, LearnerBot, RandomBot, SearchBot
from cardloom.catalog import Entry, NotFoundError, find_bot, split_class
from cardloom.deck.cards import Card as PrintedCard
from cardloom.playtest.draw_effects import dealt_by_chance
from cardloom.playtest.games import GameRecord, play_game
from cardloom.playtest.restricted_play import Trial
from cardloom.policies.names import split_training
from cardloom.policies.recipe import Recipe
from cardloom.table import Game
from cardloom.watchdog import Watchdog

if TYPE_CHECKING:
    from cardloom.games.kits.review import RowReading
    from cardloom.learning.policy import Policy
    from cardloom.project_rules.settings import KitSettings

MAX_MOVES: Final = 2_000
MAX_MOVE_SECONDS: Final = 60.0
_SKILL_EFFORT: Final = 250


@dataclass(frozen=True)
class Matchup:
    rules: type[Game] | str
    """A shipped class, or `file.py:Class`."""
    cards: tuple[PrintedCard, ...]
    """As they were at the start, so that editing the sheet does not disturb a run."""
    players: tuple[str, ...]
    seed: str
    options: Mapping[str, object]
    move_limit: int = MAX_MOVES
    move_seconds: float = MAX_MOVE_SECONDS
    for_skill: bool = False
    """Whether a quick `search` meets `random`, instead of the players."""
    kit: KitSettings | None = None
    """What to apply to `rules`, if they are a kit's."""
    left_out: tuple[RowReading, ...] = ()
    policies: Mapping[str, Policy] = field(default_factory=dict)
    """By a player's name, what it has learned."""
    trial: Trial | None = None

    @staticmethod
    def of(
        entry: Entry,
        players: Sequence[str] = (),
        seed: str = "1",
        options: Mapping[str, object] | None = None,
        move_limit: int = MAX_MOVES,
    ) -> Matchup:
        """One player, or else the game's usual opponent, fills each of its fewest seats."""
        if not entry.lists_moves:
            raise NotFoundError(f"{entry.rules.title} has no kit or game.py, and bots need rules")
        rules, kit, recipe = entry.rules, entry.kit, Recipe.of(entry)
        names = tuple(players) or (_default_player(rules),)
        return Matchup(
            recipe.rules,
            recipe.cards,
            names * rules.min_seats if len(names) == 1 else names,
            seed,
            options or {},
            move_limit,
            kit=kit.settings if kit else None,
            left_out=tuple(kit.unread.values()) if kit else (),
        )

    @property
    def recipe(self) -> Recipe:
        return Recipe(self.rules, self.cards, len(self.players), self.options, self.kit)

    @property
    def files(self) -> list[Path]:
        """The user's code that it names."""
        named = (split_class(each)[0] for each in (self.rules, *self.players) if type(each) is str)
        return [file for file in named if file.suffix.lower() == ".py"]


def _default_player(rules: type[Game]) -> str:
    names_one = any("opponent" in vars(each) for each in rules.__mro__ if each is not Game)
    return rules.opponent if names_one else "learner"


class Arena:
    """A match with its game and bots found. Raises as `find_game` does, and ValueError."""

    def __init__(self, match: Matchup) -> None:
        self.match = match
        self.game = match.recipe()
        self._bots = [self._bot(name) for name in match.players]
        self._search = _with_low_effort(find_bot("search", type(self.game)))
        with Watchdog(match.move_seconds) as watchdog, watchdog.watching():
            self._shuffled = dealt_by_chance(self.game)

    @property
    def untrained(self) -> list[str]:
        """The players that still need a policy."""
        seated = dict(zip(self.match.players, self._bots, strict=True))
        return [
            n for n, bot in seated.items() if issubclass(bot, LearnerBot) and bot.needs_policy()
        ]

    def teach(self, policies: Mapping[str, Policy]) -> None:
        """Give players their policies, here and in the `match` that workers are sent."""
        self.match = replace(self.match, policies={**self.match.policies, **policies})
        self._bots = [self._bot(name) for name in self.match.players]

    def with_trial(self, trial: Trial) -> Arena:
        twin = copy(self)
        twin.match = replace(self.match, trial=trial)
        return twin

    def with_seed(self, seed: str) -> Arena:
        twin = copy(self)
        twin.match = replace(self.match, seed=seed)
        return twin

    def _bot(self, player: str) -> type[Bot]:
        bot = find_bot(split_training(player)[0], type(self.game))
        policy = self.match.policies.get(player)
        return bot.using(policy) if policy and issubclass(bot, LearnerBot) else bot

    def play(self, number: int, watchdog: Watchdog) -> GameRecord:
        match = self.match
        bots = self._bots
        if match.for_skill:
            # Alone at the table, the two take turns.
            first = RandomBot if len(bots) == 1 and number % 2 else self._search
            bots = [first, *[RandomBot] * (len(bots) - 1)]
        limit, shuffled = match.move_limit, self._shuffled
        return play_game(
            self.game, bots, match.seed, number, limit, shuffled, watchdog, match.trial
        )


def _with_low_effort(search: type[Bot]) -> type[Bot]:
    if not issubclass(search, SearchBot):
        return search
    return type(search.__name__, (search,), {"effort": _SKILL_EFFORT})


def play_all(
    arenas: Sequence[Arena], numbers: range
) -> Generator[tuple[GameRecord, ...], None, None]:
    """Each numbered game, in every version."""
    with Watchdog(arenas[0].match.move_seconds) as watchdog:
        for number in numbers:
            yield tuple([arena.play(number, watchdog) for arena in arenas])
