"""A GAME argument to a game. This is the only place that runs a user's code."""

from __future__ import annotations

import hashlib
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, Final, TypeVar

from cardloom.bots import Bot
from cardloom.bots.turns import all_bots
from cardloom.deck.problems import ProblemError, did_you_mean, errors_among
from cardloom.games.capabilities import class_capabilities
from cardloom.table import Card, Game
from cardloom.table.model.cards import playable
from cardloom.table.model.errors import blame
from cardloom.table.model.options import options_of

if TYPE_CHECKING:
    from cardloom.deck.cards import Card as PrintedCard
    from cardloom.project.contents import Contents
    from cardloom.project.settings.file import Settings
    from cardloom.project_rules.review import ProjectRules

T = TypeVar("T")
Loader = Callable[[Path], "Contents"]

GAMES: Final = {
    "klondike": "Klondike",
    "freecell": "FreeCell",
    "spider": "Spider",
    "golf": "Golf",
    "durak": "Durak",
    "hearts": "Hearts",
    "dvorak": "Dvorak",
}
"""Each shipped game's module in `games`, and its class."""

HUMAN: Final = "human"
"""In a list of players, a seat that no bot takes."""

_user_modules: list[str] = []
"""The modules that users' files have imported from their own folders."""


class NotFoundError(LookupError):
    """An argument names no game or bot."""


@dataclass(frozen=True)
class Entry:
    """A game's class with the project that supplies its cards. Calling it makes a game."""

    name: str
    """Finds it again: a shipped name or an absolute path."""
    rules: type[Game]
    project: Contents | None = None
    read: Callable[[], Contents] | None = None
    """Loads the project as it is now."""
    last_good: tuple[PrintedCard, ...] = ()
    """The last good form of cards that an edit has spoiled."""
    written: type[Game] | None = None
    """The class in a user's file, before the project's settings are applied to it."""
    kit: ProjectRules | None = None
    """What a kit made of the project, if the rules are a kit's."""

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return playable(self.printed_cards)

    @property
    def printed_cards(self) -> list[PrintedCard]:
        if not self.project:
            return []
        kept = {(card.deck, card.key) for card in self.last_good}
        current = [card for card in self.project.cards if (card.deck, card.key) not in kept]
        return [*current, *self.last_good]

    @property
    def lists_moves(self) -> bool:
        """False if people carry out the rules by hand, so that no bot can play."""
        return class_capabilities(self.rules).lists_moves

    def reread(self) -> tuple[Entry, str]:
        """The same rules with the cards as they are now saved, and the first mistake in those.

        Raises OSError, or ProblemError if nothing of the project can be used.
        """
        if self.read is None:
            return self, ""
        project = self.read()
        if self.cards and not project.decks:
            return self, ""
        entry = _project_entry(self.name, project, self.read, self.written)
        mistakes = errors_among(project.all_problems())
        # A sheet that is being written, or cannot be read, has no rows.
        unread = {deck.name for deck in project.decks if not deck.cards}
        spoiled = {(card.deck, card.key) for card in project.cards if card.error}
        if self.kit and entry.kit:
            # Half a sentence, as it is typed, must not take its card off the table.
            left_out = self.kit.left_out.keys() - {(c.deck, c.key) for c in self.last_good}
            broken = {key: why for key, why in entry.kit.left_out.items() if key not in left_out}
            spoiled |= broken.keys()
            mistakes += [*broken.values(), *errors_among(entry.kit.problems)]
        last_good = [
            card
            for card in filter(None, (each.printed for each in self.cards))
            if card.deck in unread or (card.deck, card.key) in spoiled
        ]
        entry = replace(entry, last_good=tuple(last_good))
        return entry, str(mistakes[0]) if mistakes and not project.format.is_blank else ""

    def with_project(self, project: Contents) -> Entry:
        """The same rules with other cards. Raises ProblemError."""
        return _project_entry(self.name, project, lambda: project, self.written)

    def with_table_of(self, settings: str) -> Entry:
        """These cards on the free table that an earlier text of `cardloom.toml` set up."""
        from cardloom.project.settings.file import parse_settings

        project = self.project
        if project is None or self.written or self.kit or settings == project.settings.text:
            return self
        # If the cards no longer suit the earlier table, only the present one can be used.
        with suppress(ProblemError):
            if (earlier := parse_settings(settings)).table != project.settings.table:
                return replace(self, rules=_free_rules(project, earlier))
        return self

    def options_after_edit(self, game: Game) -> dict[str, Any]:
        """A running game's options, but for those that the project has changed since it began."""
        before = {name: option.default for name, option in options_of(type(game)).items()}
        return {
            name: game.options[name] if before.get(name) == option.default else option.default
            for name, option in options_of(self.rules).items()
        }

    def __call__(self, *, seats: int | None = None, **options: Any) -> Game:
        return self.rules(seats=seats, cards=self.cards, **options)


def find_game(target: str, load: Loader | None = None) -> Entry:
    """Raises NotFoundError, ProblemError for a broken deck, or RulesError for broken code."""
    if target.lower() in GAMES:
        name = target.lower()
        return Entry(name, getattr(import_module(f"cardloom.games.{name}"), GAMES[name]))
    file, class_name = split_class(target)
    if not file.exists():
        fix = did_you_mean(
            target, GAMES, f"give a .py file, a project or one of {', '.join(GAMES)}"
        )
        raise NotFoundError(f"there is no game or file `{target}`; {fix}")
    name = str(file.resolve()) + (f":{class_name}" if class_name else "")
    if file.suffix.lower() == ".py":
        in_project = any(file.parent.glob("*.goblin")) or any(file.parent.glob("*.ddd"))
        if not in_project:
            return Entry(name, user_class(file, class_name, Game))
        read = partial(_project, file.parent, load)
        return _project_entry(name, read(), read, user_class(file, class_name, Game))
    from cardloom.project.files.locate import RULES_FILE

    folder = file.parent if file.name.lower() in ("deck.goblin", "deck.ddd") else file
    if (folder / RULES_FILE).is_file():
        return find_game(str(folder / RULES_FILE), load)
    read = partial(_project, file, load)
    return _project_entry(name, read(), read, None)


def load_game(game: str | Path, /, *, seats: int | None = None, **options: Any) -> Game:
    """A shipped game by its name, or the one in a `.py` file or a project, whose code this runs.

    Raises LookupError if there is no such game, and ValueError for a wrong option.
    """
    return find_game(str(game))(seats=seats, **options)


def make_game(
    rules: type[Game],
    seats: int | None,
    cards: Iterable[Card | PrintedCard],
    options: Mapping[str, object],
) -> Game:
    """A game as a user asked for it. Raises ValueError for their mistake, or else RulesError."""
    if reserved := options.keys() & {"self", "seats", "cards"}:
        raise ValueError(f"{rules.title} has no option `{min(reserved)}`; --players sets the seats")
    try:
        return rules(seats=seats, cards=cards, **options)
    except ValueError:
        raise
    except Exception as error:
        raise blame(error) from error


def find_bot(name: str, game: type[Game]) -> type[Bot]:
    """A bot's name, or `file.py:Class`. Raises NotFoundError, or RulesError for broken code."""
    bots = all_bots(game)
    if found := bots.get(name) or bots.get(name.lower()):
        return found
    file, class_name = split_class(name)
    if file.suffix.lower() == ".py":
        return user_class(file, class_name, Bot)
    fix = did_you_mean(name, bots, f"give {', '.join(bots)} or FILE.py:CLASS")
    raise NotFoundError(f"{game.title} has no bot `{name}`; {fix}")


def split_class(target: str) -> tuple[Path, str]:
    """`file.py:Class` in its two parts. A Windows drive's colon is not that colon."""
    file, _, name = target.rpartition(":")
    return (Path(file), name) if file.lower().endswith(".py") else (Path(target), "")


def user_class(file: Path, name: str, base: type[T]) -> type[T]:
    """Run a file, and give its subclass of `base`: the named one, or else the last."""
    while base is Game and _user_modules:
        # Two versions of a game may each have a `tactics.py`, and each must import its own.
        sys.modules.pop(_user_modules.pop(), None)
    module = _run_file(file)
    found = {
        label: each
        for label, each in vars(module).items()
        if isinstance(each, type) and issubclass(each, base) and each.__module__ == module.__name__
    }
    if name in found or (found and not name):
        return found[name or list(found)[-1]]
    fix = did_you_mean(name, found, f"write a subclass of {base.__name__} there")
    raise NotFoundError(f"{file.name} has no {base.__name__.lower()} {name}".rstrip() + f"; {fix}")


def _run_file(file: Path) -> ModuleType:
    """Run it afresh each time, with no bytecode cache, so that edits always count."""
    file = file.resolve()
    if not file.is_file():
        raise NotFoundError(f"there is no file `{file}`")
    name = f"cardloom_user_{hashlib.sha256(bytes(file)).hexdigest()[:12]}"
    spec = spec_from_loader(name, SourceFileLoader(name, str(file)))
    assert spec
    module = sys.modules[name] = module_from_spec(spec)
    source = file.read_bytes()
    try:
        with _importing_from(file.parent):
            exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    except Exception as error:
        raise blame(error) from error
    return module


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """The folder comes first while its file runs, and last afterwards."""
    earlier = set(sys.modules)
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        if str(folder) not in sys.path:
            sys.path.append(str(folder))
        for name in sys.modules.keys() - earlier:
            file = Path(getattr(sys.modules[name], "__file__", None) or "")
            own = folder / name.partition(".")[0]
            if file == own.with_suffix(".py") or own in file.parents:
                _user_modules.append(name)


def _project(path: Path, load: Loader | None) -> Contents:
    from cardloom.project.loading import load_contents
    from cardloom.project.network.downloads import Downloader

    project = load(path) if load else load_contents(path, (), Downloader())
    errors = errors_among(project.all_problems())
    if errors and all(card.error for card in project.cards) and not project.format.is_blank:
        raise ProblemError(errors[0])
    return project


def _project_entry(
    name: str, project: Contents, read: Callable[[], Contents], written: type[Game] | None
) -> Entry:
    """Raises ProblemError if the project's settings give no game."""
    from cardloom.project.files.locate import RULES_FILE
    from cardloom.project_rules import rules_of
    from cardloom.project_rules.detection import rules_code

    # Any other file may hold a game of its own for the same cards.
    is_other = written and not hasattr(written, "kit") and split_class(name)[0].name != RULES_FILE
    kit = None if is_other else rules_of(project, written)
    if kit is None:
        rules = written or _free_rules(project, project.settings)
        return Entry(name, rules, project, read, written=written)
    if not written and rules_code(project):
        fix = "make a folder of it with `cardloom import`, and play that"
        raise NotFoundError(f"a bundle's {RULES_FILE} is never run; {fix}")
    # Whether there are enough cards depends on the seats and options, which come later.
    for problem in errors_among(kit.problems):
        if problem.code != "R004":
            raise ProblemError(problem)
    assert kit.game, "a kit that is not found is an error"
    return Entry(name, kit.game, kit.contents, read, written=written, kit=kit)


def _free_rules(project: Contents, settings: Settings) -> type[Game]:
    from cardloom.dvorak import as_plain
    from cardloom.games.dvorak import Dvorak
    from cardloom.games.free import FreeTable
    from cardloom.games.free.defaults import with_default_items
    from cardloom.project.settings.table_problems import setup_problems

    for problem in errors_among(setup_problems(settings.text, settings.table, project.decks)):
        raise ProblemError(problem)
    setup = settings.table
    if project.format.game != "dvorak":
        return FreeTable.made_for(project.title, setup=with_default_items(setup, project.decks))
    deck = project.format.records
    paragraphs = re.split(r"<(?:p|li)\b[^>]*>", deck.rules) if deck else []
    text = "\n\n".join(filter(None, [*map(as_plain, paragraphs), Dvorak.rules_text()]))
    setup = setup._replace(deals=setup.deals or Dvorak.setup.deals)
    return Dvorak.made_for(project.title, setup=setup, source=deck, __doc__=text)
