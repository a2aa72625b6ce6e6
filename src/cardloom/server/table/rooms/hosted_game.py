"""A game that this server can host, with all that its rooms share."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from pathlib import PurePath
from typing import Any

from cardloom import catalog
from cardloom.bots import Bot
from cardloom.bots.turns import all_bots
from cardloom.games.capabilities import capabilities, class_capabilities
from cardloom.images.addresses import CardImages, materials_stamp
from cardloom.images.cache import ImageCache
from cardloom.policies.background import Trainer
from cardloom.policies.names import split_training
from cardloom.server.table import limits
from cardloom.server.table.protocol.room import GameInfo, OptionInfo
from cardloom.server.table.rooms.card_matching import records_of
from cardloom.table import Game, Refusal, Table
from cardloom.table.model.events import capitalised, spoken
from cardloom.table.model.options import options_of
from cardloom.table.model.variables import NOTHING


class HostedGame:
    def __init__(
        self, entry: catalog.Entry, images: ImageCache, complain: Callable[[str], None]
    ) -> None:
        self.trainer = Trainer(entry, complain)
        self.name = PurePath(entry.name).name
        """Without its folder, which is none of the guests' business."""
        self.card_images = CardImages(images, entry, materials_stamp(entry.project))
        self.records = records_of(entry.cards)
        self.mistake = ""
        """The first error in the project as it is saved."""
        self.setup_saved = ("", "")
        """The text of the settings before a table was last saved in them, and after."""
        self._bot_classes: dict[str, type[Bot]] = {}

    @property
    def entry(self) -> catalog.Entry:
        return self.trainer.entry

    @entry.setter
    def entry(self, entry: catalog.Entry) -> None:
        self.trainer.entry = entry
        self.records = records_of(entry.cards)

    @property
    def settings_text(self) -> str:
        return self.entry.project.settings.text if self.entry.project else ""

    @property
    def bots(self) -> list[str]:
        return list(all_bots(self.entry.rules)) if self.entry.lists_moves else []

    @property
    def kit_options(self) -> str:
        """The kit and the options that the project sets, as text to compare."""
        kit = self.entry.kit
        return ascii([kit.name, sorted(kit.settings.options.items())]) if kit else ""

    def deal(
        self,
        seats: int | None,
        options: Mapping[str, object],
        seed: str | None,
        last: Mapping[str, Any] = NOTHING,
    ) -> Table:
        """`last` holds the variables of the deal before.

        Raises Refusal for seats, options or a seed that it lacks, or else RulesError.
        """
        if seats and seats > limits.MAX_SEATS:
            raise Refusal(f"A room has at most {limits.MAX_SEATS} seats.", "bad_deal")
        try:
            game = catalog.make_game(self.entry.rules, seats, self.entry.cards, options)
        except ValueError as error:
            raise Refusal(_for_a_form(error), "bad_deal") from None
        capabilities(game).inherit(last)
        return Table(game, seed)

    def bot(self, name: str, game: Game | None = None) -> type[Bot]:
        """This may run a file, so `name` must come from the command line or from `bots`.

        Given the `game` that it will play, a learner starts to train.
        """
        if not self.entry.lists_moves:
            title = self.entry.rules.title
            raise catalog.NotFoundError(f"{title} has no rules for a bot; give `human` each seat")
        if split_training(name)[0].lower() in map(str.lower, self.bots):
            return self.trainer.bot(name, game)  # Never kept, as an edit may change the kit.
        if name not in self._bot_classes:
            self._bot_classes[name] = self.trainer.bot(name, game)
        return self._bot_classes[name]

    def variant_words(self, seats: int, options: Mapping[str, Any]) -> str:
        """`3 players, draw 3`: what differs from the usual game."""
        words = [f"{seats} players"] if seats > 1 else []
        for name, option in options_of(self.entry.rules).items():
            if (value := options.get(name, option.default)) != option.default:
                if isinstance(value, bool):
                    value = "on" if value else "off"
                words.append(f"{spoken(name)} {value}")
        return capitalised(", ".join(words))

    def info(self, values: Mapping[str, Any]) -> GameInfo:
        rules, lists_moves = self.entry.rules, self.entry.lists_moves
        return GameInfo(
            name=self.name,
            title=rules.title,
            rules=class_capabilities(rules).rules_for(values) or rules.rules_text(),
            seats=(rules.min_seats, min(rules.max_seats, limits.MAX_SEATS)),
            options=[
                OptionInfo(key, option.help, option.choices, values.get(key, option.default))
                for key, option in options_of(rules).items()
            ],
            bots=self.bots,
            hints=lists_moves,
            takes_notes=self.entry.project is not None or not lists_moves,
            free=not lists_moves,
        )


def _for_a_form(error: ValueError) -> str:
    """A message for the command line as a sentence, with an option named as its field is."""
    text = re.sub(r"the option `(\w+)` is", lambda found: f"{spoken(found[1])} must be", str(error))
    text = re.sub("`(.*?)`", r"“\1”", text.removesuffix(", not ``"))
    return f"{capitalised(text).rstrip('.')}."
