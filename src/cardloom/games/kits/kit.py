"""What the kits share: a project's settings, and the reading of its cards."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from copy import copy
from typing import Any, ClassVar, Self

from cardloom.deck.cards import Card as PrintedCard
from cardloom.deck.problems import Problem, did_you_mean
from cardloom.games.kits.review import KitReview, Locate
from cardloom.table import Card, Game
from cardloom.table.model.options import options_of


class Kit(Game):
    """A game for a whole genre, whose rules are the sentences on the cards."""

    kit: ClassVar[str]
    """Its name in `cardloom.toml`."""
    glossary: ClassVar[Mapping[str, str]] = {}
    deck_lists: ClassVar[Mapping[str, Mapping[str, int]]] = {}
    """By the NAME of each `decks/NAME.txt`, its copies of each card by name."""
    _bad_options: ClassVar[Mapping[str, tuple[str, str]]] = {}
    min_seats = 2

    @classmethod
    def made_for(
        cls,
        title: str,
        *,
        options: Mapping[str, object] = {},
        glossary: Mapping[str, str] = {},
        deck_lists: Mapping[str, Mapping[str, int]] = {},
    ) -> type[Self]:
        """This kit, or a subclass of it, with a project's settings as its defaults.

        It never raises: `review` reports a bad setting, and making a game raises ValueError.
        """
        declared, bad = options_of(cls), {}
        members: dict[str, Any] = {}
        for name, given in options.items():
            if name not in declared:
                fix = did_you_mean(name, declared, f"it has {', '.join(declared)}")
                bad[name] = f"the kit `{cls.kit}` has no option `{name}`", fix
                continue
            try:
                members[name] = copy(declared[name])
                members[name].default = declared[name]._read(given)
            except ValueError as error:
                bad[name] = str(error), f"leave it out for {declared[name].default or 'none'}"
        members.update(
            __doc__=cls.__doc__,
            __module__=cls.__module__,
            title=title,
            glossary={**cls.glossary, **glossary},
            deck_lists={**cls.deck_lists, **deck_lists},
            _bad_options=bad,
        )
        return type(cls.__name__, (cls,), members)

    @classmethod
    def review(
        cls, cards: Iterable[Card | PrintedCard], locate: Locate = lambda path: None
    ) -> KitReview:
        """Read a project's cards, one for each copy, without dealing or running its code."""
        problems = [
            Problem("F003", message, fix, locate(("rules", name)))
            for name, (message, fix) in cls._bad_options.items()
        ]
        return KitReview((), tuple(problems))
