"""What the kits share: a project's settings, the reading of its cards, and the screen."""

from __future__ import annotations

import inspect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import partial
from typing import Any, ClassVar, Final, Self

from cardloom import sentences
from cardloom.deck.cards import Card as PrintedCard
from cardloom.deck.problems import Problem, did_you_mean, errors_among
from cardloom.games.capabilities import Capabilities
from cardloom.games.controls import StackStyle, Zone
from cardloom.games.kits.bot import KitBot
from cardloom.games.kits.definitions import Definition, Library, covers_later_cards, kinds_in, walk
from cardloom.games.kits.interpreter.effects import Interpreter
from cardloom.games.kits.interpreter.scores import Scores
from cardloom.games.kits.options import items
from cardloom.games.kits.reading import CardReader, SheetRules, sentence_cell
from cardloom.games.kits.review import KitReview, Locate
from cardloom.sentences import CardText, tree
from cardloom.table import (
    Card,
    Event,
    Game,
    Gravity,
    Label,
    Look,
    Move,
    Stack,
    StackView,
    Table,
    View,
)
from cardloom.table.model.cards import playable
from cardloom.table.model.events import value_words
from cardloom.table.model.options import options_of

_MAX_NAMED: Final = 3
_ZONES: Final[Mapping[str, Zone]] = {
    "hand": "hand",
    "chosen": "row",
    "aside": "row",
    **dict.fromkeys(("deck", "discard", "stock", "trash"), "pile"),
}

Options = Mapping[str, Any]


class Kit(Game, Capabilities):
    """A game for a whole genre, whose rules are the sentences on the cards."""

    kit: ClassVar[tree.KitName]
    """Its name in `cardloom.toml`."""
    glossary: ClassVar[Mapping[str, str]] = {}
    deck_lists: ClassVar[Mapping[str, Mapping[str, int]]] = {}
    """By the NAME of each `decks/NAME.txt`, its copies of each card by name."""
    min_seats = 2
    opponent = "learner"
    _is_titled_by_project = True

    _sheet: ClassVar[SheetRules]
    _reader: ClassVar[type[Scores]]
    """Reads a table or a view."""
    _interpreter: ClassVar[type[Interpreter]]
    _play_zone: ClassVar[Zone] = "row"
    _bad_options: ClassVar[Mapping[str, tuple[str, str]]] = {}

    def __init__(self, **given: Any) -> None:
        """Raises ValueError if no game can be dealt from these cards with these options."""
        super().__init__(**given)
        self.library, _, found = CardReader(self._sheet, self.glossary, _nowhere).read(self.cards)
        self.rules_text = partial(self.rules_for, self.options)  # type: ignore[method-assign]
        self._effects: dict[str, tree.Effect] = {}
        if not self.cards:  # Such a game is made only to be asked its title.
            return
        errors = [*self._option_problems(_nowhere), *errors_among(found)]
        for problem in errors or errors_among(
            self._check(self.library, self.options, self.seats, _nowhere)
        ):
            raise ValueError(f"{problem}; {problem.fix}")
        for card in self.library.playable if self.library.has_verbs else ():
            for node in card.nodes:
                if isinstance(node, tree.PythonVerb):
                    self.python_verb(node.function)

    # A project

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
        library, rows, found = CardReader(cls._sheet, cls.glossary, locate).read(playable(cards))
        problems = [*cls._option_problems(locate), *found]
        if not any(each.code == "R002" for each in found):
            problems += cls._check(library, cls._defaults(), None, locate)
            problems += cls._idle_triggers(library)
        return KitReview(rows, tuple(problems))

    @classmethod
    def _defaults(cls) -> dict[str, Any]:
        return {name: option.default for name, option in options_of(cls).items()}

    @classmethod
    def _option_problems(cls, locate: Locate) -> Iterator[Problem]:
        for name, (message, fix) in cls._bad_options.items():
            yield Problem("F003", message, fix, locate(("rules", name)))

    @classmethod
    def _check(
        cls, library: Library, options: Options, seats: int | None, locate: Locate
    ) -> Iterator[Problem]:
        """What is wrong for this kit alone, with that many seats or else with any."""
        raise NotImplementedError

    @classmethod
    def _idle_triggers(cls, library: Library) -> Iterator[Problem]:
        for card in library.playable:
            for happening in dict.fromkeys(cls._sheet.support.never_happens(card)):
                message = f"{card.name} waits for `{happening}`, which never happens in this kit"
                yield idle_sentence(card, message, "reword or remove the sentence")

    # Verbs in Python

    def python_verb(self, name: str) -> Callable[..., object]:
        verb: Callable[..., object] | None = getattr(self, name, None)
        if not callable(verb) or hasattr(Kit, name):
            raise ValueError(
                f"the glossary names the verb `python:{name}`, but the game has no such method "
                f"of its own; in game.py, subclass the kit and write `def {name}(self, call, ...)`"
            )
        return verb

    def read_effect(self, sentence: str) -> tree.Effect:
        """What a verb's `call.do` runs. Raises ValueError."""
        if sentence not in self._effects:
            rows = [CardText(c.name, ", ".join(sorted(c.kinds))) for c in self.library.playable]
            asked = CardText("", "Action, Spell", sentence)
            reading = sentences.read_cards([*rows, asked], self.kit, self.glossary).cards[-1]
            card = Definition(Card.named(""), "", kinds_in(asked.kind), {}, reading.abilities)
            faults = [*(each.reason for each in reading.unread)]
            faults += (f"this kit {each}" for each in self._sheet.support.refusals(card))
            if faults or card.on_play is None or len(card.abilities) > 1 or _lasts(card.on_play):
                reason = faults[0] if faults else "it must be something that is done at once"
                raise ValueError(f"a verb cannot do `{sentence}`: {reason}")
            self._effects[sentence] = card.on_play
        return self._effects[sentence]

    # The rules

    def deal(self, table: Table) -> None:
        if not self.cards:
            raise ValueError(f"{self.title} has no cards; add rows to the sheet")
        table.vars.update(turn=0, active=0, over="")
        if names := self._left_out():
            text = "Left out, as their rules cannot be read: {names}"
            table.announce("left_out", text, names=names)
        interpreter = self._interpreter(self, table)
        interpreter.start()
        interpreter.publish()

    def moves(self, table: Table, seat: int) -> list[Move]:
        return self._interpreter(self, table).moves(seat)

    def play(self, table: Table, seat: int, move: Move) -> None:
        interpreter = self._interpreter(self, table)
        interpreter.make(seat, move)
        interpreter.publish()

    def figures(self, table: Table) -> dict[str, float]:
        can_chain = self.library.noticed or table.vars.get("runaways")
        return {"chains stopped at a limit": table.vars.get("runaways", 0)} if can_chain else {}

    # The screen

    @classmethod
    def rules_text(cls) -> str:
        return cls.rules_for({})

    @classmethod
    def rules_for(cls, options: Options) -> str:
        """The class's docstring, and then how a game with these options is played."""
        taught = cls._teach(cls._defaults() | dict(options))
        return "\n\n".join(filter(None, [inspect.cleandoc(cls.__doc__ or ""), *taught]))

    @classmethod
    def _teach(cls, options: Options) -> Iterable[str]:
        raise NotImplementedError

    def _own_stacks(self, seat: int, hand: float, play: float, **look: Any) -> Iterator[Stack]:
        """`hand` and `play` are the widths of those rows, and `look` is for the second."""
        yield row("play", seat, (0, 0), play, **look)
        yield row("hand", seat, (0, 1.2), hand, private=True)
        yield row("aside", seat, (play + 0.2, 0), 2, private=True, look=Look(None))
        yield Stack("look", owner=seat, private=True, at=None, gravity=Gravity.WEST)

    def stack_style(self, view: View, stack: StackView) -> StackStyle:
        zone = self._play_zone if stack.role == "play" else _ZONES.get(stack.role)
        label = str(len(stack)) if stack.role in ("deck", "discard") and stack.cards else ""
        return StackStyle(zooms=True, zone=zone, label=label)

    def numbers(self, view: View, card: Card) -> dict[str, int]:
        """Those that differ from print."""
        printed, now = self.library.of(card).numbers, self._reader(self, view).numbers(card)
        return {stat: number for stat, number in now.items() if number != printed[stat]}

    def _badges(self, view: View, card: Card, own: Mapping[str, Any]) -> dict[str, Any]:
        return {"no_abilities": True} if own.get("silenced", -1) >= view.vars["turn"] else {}

    def describe(self, view: View, move: Move) -> str:
        if view.asked or move.card is None:
            return super().describe(view, move)
        if "ability" in move.args:
            card = self.library.of(move.card)
            return f"Use {move.card}: {card.words(card.activated[move['ability']].effect)}"
        if move.onto is None:
            return f"{move.kind.title()} {move.card}"
        return super().describe(view, move)

    def narrate(self, event: Event, names: Sequence[str]) -> str:
        """Copies are counted: `Penny ×4`."""
        if isinstance(cards := event.data.get("cards"), tuple):
            counts = Counter(map(value_words, cards)).items()
            listed = [f"{name} ×{count}" if count > 1 else name for name, count in counts]
            event = event._replace(data={**event.data, "cards": listed})
        return super().narrate(event, names)

    def suggest(self, view: View) -> Move | None:
        adviser = self.bots.get(self.adviser)
        return adviser(self).best(view) if adviser and issubclass(adviser, KitBot) else None

    def _left_out(self) -> list[str]:
        return list(dict.fromkeys(str(each.card) for each in self.library.left_out))

    def _notices(self) -> Iterator[Label]:
        if names := self._left_out():
            more = f" and {len(names) - _MAX_NAMED} more" if len(names) > _MAX_NAMED else ""
            yield Label(f"Left out: {', '.join(names[:_MAX_NAMED])}{more}")


def row(role: str, seat: int, at: tuple[float, float], width: float, **more: Any) -> Stack:
    """A row that is drawn always, unless its role is one that is mostly empty."""
    place = shown_with_cards(at) if role in ("aside", "chosen") else at
    spread = {"gravity": Gravity.WEST, "size": (width, 1), "step": (0.15, 1.05)}
    return Stack(role, owner=seat, at=place, **spread, **more)  # type: ignore[arg-type]


def shown_with_cards(at: tuple[float, float]) -> Callable[[Stack], tuple[float, float] | None]:
    return lambda stack: at if stack.cards else None


def idle_sentence(card: Definition, message: str, fix: str) -> Problem:
    return Problem("R009", message, fix, cell=sentence_cell(card.card))


def unknown_cards(
    library: Library, options: Options, option: str, locate: Locate, *, is_list: bool
) -> Iterator[Problem]:
    """For an option that names cards."""
    for name in items(options[option]) if is_list else filter(None, [options[option].strip()]):
        if library.called(name):
            continue
        span = locate(("rules", option))
        if name.casefold() in (card.name.casefold() for card in library.left_out):
            message = f"`{option}` names {name}, which is left out of the game"
            yield Problem("R009", message, "mend that card's rules", span)
        else:
            names = [card.name for card in library.playable]
            fix = did_you_mean(name, names, "write a name from the sheet")
            yield Problem(
                "R003", f"`{option}` names `{name}`, but no card is called that", fix, span
            )


def _nowhere(path: tuple[str, ...]) -> None:
    return None


def _lasts(effect: tree.Effect) -> bool:
    """The table could not find such an effect again, since it is printed on no card."""
    return any(
        isinstance(node, tree.Later) or (isinstance(node, tree.Modify) and covers_later_cards(node))
        for node in walk(effect)
    )
