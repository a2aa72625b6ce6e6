"""What Dvorak adds to the free table's menus."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Final

from cardloom.games.controls import Action, FormField
from cardloom.games.dvorak.card_text import KINDS
from cardloom.games.dvorak.turns import PLAYS
from cardloom.games.dvorak.voting import MAX_COPIES, MAX_NAME_LENGTH, MAX_TEXT_LENGTH
from cardloom.games.free.menus import MenuBuilder
from cardloom.table import Move

_WORDS: Final = (
    FormField("name", "Name", "", most=MAX_NAME_LENGTH),
    FormField("kind", "Type", "thing", choices=[*KINDS.items()]),
    FormField("text", "Text", "", most=MAX_TEXT_LENGTH),
)
PROPOSE: Final = Action(
    "Propose a card",
    Move("propose"),
    "c",
    [*_WORDS, FormField("copies", "Copies", 1, 1, MAX_COPIES)],
    preview=True,
)


class DvorakMenuBuilder(MenuBuilder):
    def buttons(self) -> list[Action]:
        return [PROPOSE, *self.own_buttons()]

    def of_table(self) -> list[Action]:
        def players(kind: str) -> list[Action]:
            return self.for_players(lambda seat: Move(kind, player=seat), all_seats=True)

        return [
            Action("Give the turn to", more=players("give_turn")),
            *super().of_table(),
            Action("Put out of the game", more=players("eliminate")),
        ]

    def in_play(self) -> Iterator[Action]:
        uses = [Action(f"As {words}", Move("use", ability=kind)) for kind, words in PLAYS.items()]
        yield Action("Use its ability", more=uses, only="seen")
        yield from super().in_play()

    def moving(self, source: str) -> Iterator[Action]:
        yield from super().moving(source)
        changes = [
            Action("Reword", Move("propose"), fields=_WORDS, preview=True),
            Action("Repeal", Move("repeal")),
        ]
        yield Action("Propose to", more=changes, only="seen")

    def to(self, stack: str, **how: Any) -> Move:
        return super().to(stack, freely=True, **how)
