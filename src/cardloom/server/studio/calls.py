"""What the page may call. Arguments are checked against each method's annotations."""

from __future__ import annotations

import inspect
import logging
from collections.abc import Callable
from contextlib import nullcontext
from functools import cache, partial
from typing import get_type_hints

import msgspec

from cardloom.deck.completion import Complete, Completion, choice_at
from cardloom.deck.problems import has_errors
from cardloom.deck.rows import ColumnType
from cardloom.deck.shapes import Origin
from cardloom.dvorak.completion import complete_ddd
from cardloom.goblin import Names, Source
from cardloom.goblin.editor.completion import Completer
from cardloom.goblin.editor.renaming import RenameError, rename_column, rename_sheet
from cardloom.goblin.editor.script_text import ScriptEditError
from cardloom.project.dvorak.layout import SHIPPED
from cardloom.project_rules.detection import rules_code
from cardloom.server.studio import exporting, kit_rules
from cardloom.server.studio.canvas.editor import CanvasEditor
from cardloom.server.studio.canvas.protocol import (
    CanvasScene,
    CanvasView,
    DeckChecks,
    Gesture,
    GestureOutcome,
)
from cardloom.server.studio.connections import PageConnection
from cardloom.server.studio.playing import game_path
from cardloom.server.studio.playtesting import PlaytestRequest
from cardloom.server.studio.protocol import (
    CallRequest,
    CompletionInfo,
    Coordinate,
    DeckForm,
    ExportForm,
    ExportPreview,
    ExportResult,
    FileChange,
    ImportChoices,
    ImportForm,
    Integer,
    KitInfo,
    OptionValue,
    PlaytestTask,
    Rows,
    SetupForm,
    ShapeInfo,
    Side,
    SuggestionInfo,
)
from cardloom.server.studio.serializers import shape_info
from cardloom.server.studio.sheet_views import is_editable
from cardloom.server.studio.structure import Structure, set_language
from cardloom.server.studio.studio import USER_ERRORS, Studio, error_message
from cardloom.server.studio.workspace import Workspace
from cardloom.typeset.icons import ICON_NAMES, search

_log = logging.getLogger(__name__)

LONG_CALLS = frozenset({"export"})
"""Other calls are answered while one of these runs, so it takes the lock only as it needs."""
_REQUIRED = inspect.Parameter.empty


class Calls:
    """Each public method is a call, which the page's types are generated from."""

    def __init__(self, studio: Studio, page: PageConnection) -> None:
        self._studio, self._page = studio, page

    def start(self, template: str) -> None:
        """Fill the folder from a template or, given none, from the bundle that was named."""
        self._studio.start(template)

    def take_dropped(self) -> None:
        """All the files of a drop have been sent. A spreadsheet then waits for `import_cards`."""
        self._studio.take_dropped()

    def discard_dropped(self) -> None:
        self._studio.starting.discard()
        self._studio.files_changed()

    def import_form(self, choices: ImportChoices) -> ImportForm:
        return self._studio.starting.form(choices)

    def import_preview(self, choices: ImportChoices) -> list[str]:
        """The addresses of pictures of a few of the cards."""
        return list(map(self._studio.images.put, self._studio.starting.preview(choices)))

    def import_cards(self, choices: ImportChoices) -> None:
        self._studio.create(self._studio.starting.files(choices))

    def show(self, faces: list[tuple[Integer, Side]], dpi: Integer) -> None:
        """Draw these faces, the most wanted first, and keep them drawn."""
        self._page.show(faces, min(max(dpi, 72), 300))

    def save(self, file: str, version: str, at: Integer, count: Integer, rows: Rows) -> str | None:
        """Replace `count` rows and return the new version; nothing if the file has changed."""
        workspace = self._workspace
        saved = workspace.documents.save(file, version, at, count, rows)
        if saved:
            self._page.versions[file] = saved
            workspace.record_edit(file, at if count == len(rows) == 1 else None)
        else:
            self._page.versions[file] = ""
            workspace.invalidate()
        workspace.connections.send_changed_files(workspace.documents.known)
        return saved

    def shape_at(self, card: Integer, side: Side, x: Coordinate, y: Coordinate) -> ShapeInfo:
        workspace = self._workspace
        found = workspace.card(card)
        if found is None:
            return ShapeInfo(None, None, [])
        hit = workspace.preview.shape_at(found, found.back if side == "back" else found.front, x, y)
        origin = hit.shape.origin if hit else Origin()
        if error := next((each for each in found.problems if each.code in found.error), None):
            origin = Origin(error.span, columns=(error.cell.column,) if error.cell else ())
        return shape_info(origin, hit.corners if hit else [], found, workspace.last_good)

    def scene(self, view: CanvasView) -> CanvasScene:
        return self._canvas.scene(view)

    def gesture(self, view: CanvasView, gesture: Gesture) -> GestureOutcome:
        """Work out a gesture's edit and how the card would look. Nothing is saved."""
        return self._canvas.perform(view, gesture)

    def check_selection(self) -> DeckChecks:
        """Run the print checks of the last scene's selection on a few more cards."""
        return self._canvas.check()

    def complete(self, file: str, text: str, at: Integer) -> CompletionInfo:
        typed, choices = self._completer(file, text)(text[:at])
        return CompletionInfo(typed, [SuggestionInfo(**each._asdict()) for each in choices])

    def complete_sentence(self, text: str) -> CompletionInfo:
        """What may follow the text of a cell of rules."""
        typed, choices = kit_rules.complete_sentence(self._workspace.rules, text)
        return CompletionInfo(typed, [SuggestionInfo(**each._asdict()) for each in choices])

    def choose_edition(self, edition: str, language: str) -> None:
        """Show, export and play this edition in this language. Empty is the project's own."""
        self._workspace.choose_edition(edition, language)

    def kits(self) -> list[KitInfo]:
        return kit_rules.kit_infos()

    def choose_kit(self, name: str) -> list[FileChange]:
        workspace = self._workspace

        def choose() -> None:
            if removed := kit_rules.choose_kit(workspace.documents, name):
                names = ", ".join(f"`{each}`" for each in removed)
                workspace.connections.notify(f"Removed the options that this kit lacks: {names}")

        return self._act(choose)

    def set_kit_option(self, name: str, value: OptionValue) -> list[FileChange]:
        documents, rules = self._workspace.documents, self._workspace.rules
        return self._act(partial(kit_rules.set_option, documents, rules, name, value))

    def add_to_glossary(self, words: str, meaning: str) -> list[FileChange]:
        documents = self._workspace.documents
        return self._act(partial(kit_rules.add_to_glossary, documents, words, meaning))

    def explain(self, file: str, text: str, at: Integer) -> SuggestionInfo | None:
        choice = choice_at(text, at, self._completer(file, text))
        return SuggestionInfo(**choice._asdict()) if choice else None

    def rename(self, sheet: str, column: str, name: str) -> list[FileChange]:
        """Rename a column, or with no column its sheet, in the script. The data then follows."""
        workspace = self._workspace
        workspace.flush()
        script, source = workspace.latest.script, workspace.reader.source_of(sheet)
        if not script or not script.plans:
            raise RenameError("mend the script's errors first")
        if column and sheet in script.sheets and not script.sheets[sheet].declares_columns:
            raise RenameError(f"this sheet needs a column named `{column}`")
        columns = (each for s in script.schemas if s.name == sheet for each in s.columns)
        by_name = any(each.name == column and not each.heading for each in columns)
        if by_name and source and not is_editable(source.location):
            raise RenameError("this sheet is kept elsewhere; rename the column there first")
        change = partial(rename_column, old=column) if column else partial(rename_sheet, old=sheet)
        workspace.follower.settle()

        def rewrite() -> None:
            for file, text in change(workspace.scripts(), new=name):
                workspace.documents.rewrite(file, text)

        return self._act(rewrite)

    def add_column(
        self, sheet: str, heading: str, kind: ColumnType, cases: list[str]
    ) -> list[FileChange]:
        return self._act(partial(self._structure.add_column, sheet, heading, kind, cases))

    def retype_column(
        self, sheet: str, column: str, kind: ColumnType, cases: list[str]
    ) -> list[FileChange]:
        return self._act(partial(self._structure.retype_column, sheet, column, kind, cases))

    def remove_column(self, sheet: str, column: str, position: Integer) -> list[FileChange]:
        return self._act(partial(self._structure.remove_column, sheet, column, position))

    def add_sheet(self, name: str) -> list[FileChange]:
        return self._act(partial(self._structure.add_sheet, name))

    def remove_sheet(self, sheet: str) -> list[FileChange]:
        return self._act(partial(self._structure.remove_sheet, sheet))

    def copy_to_csv(self, sheet: str) -> list[FileChange]:
        """Make a workbook's or an online sheet's rows editable here."""
        return self._act(partial(self._structure.copy_to_csv, sheet))

    def setup_form(self) -> SetupForm:
        return self._structure.form()

    def add_deck(self, name: str, like: str) -> list[FileChange]:
        return self._act(partial(self._structure.add_deck, name, like))

    def change_deck(self, deck: DeckForm) -> list[FileChange]:
        return self._act(partial(self._structure.change_deck, deck))

    def remove_deck(self, deck: str) -> list[FileChange]:
        return self._act(partial(self._structure.remove_decks, [deck]))

    def set_language(self, language: str) -> list[FileChange]:
        return self._act(partial(set_language, self._workspace, language))

    def add_translation(self, language: str) -> list[FileChange]:
        return self._act(partial(self._structure.add_translation, language))

    def icons(self, words: str) -> list[str]:
        if words.strip():
            return search(words)
        return sorted(ICON_NAMES, key=lambda code: (":" not in code, code))

    def export_form(self) -> ExportForm:
        return exporting.form(self._workspace)

    def keep_option(self, name: str, value: OptionValue, kind: str = "") -> None:
        """Save an export option in `cardloom.toml`."""
        exporting.save_option(self._workspace, name, value, kind)

    def preview(self, kind: str, cards: str, page: Integer) -> ExportPreview:
        return exporting.preview(self._workspace, kind, cards, page)

    async def export(self, kind: str, cards: str, since: str, out: str) -> ExportResult:
        async with self._studio.lock:
            self._workspace.flush()
        return await self._studio.exporter.run(self._workspace, kind, cards, since, out)

    def playtest(self, games: Integer, task: PlaytestTask, sweep: str) -> None:
        self._workspace.flush()
        if not self._workspace.latest.settings.rules and not rules_code(self._workspace.latest):
            raise FileNotFoundError(
                "bots need rules to play by: choose a kit under Rules, "
                "or put a `game.py` beside the script, as the `duel` template does"
            )
        reader = self._workspace.reader
        game = game_path(reader.folder.root / reader.main_file)
        request = PlaytestRequest(game, games, task, sweep, reader.variant)
        self._studio.playtesting.playtest(request, self._workspace.stamp())

    def apply_balance(self) -> None:
        self._workspace.flush()
        contents = self._workspace.latest
        if contents.script is None or has_errors(contents.problems):
            raise ScriptEditError("mend the project's errors first")
        self._studio.playtesting.apply_edits(contents)

    def stop_playtest(self) -> None:
        self._studio.playtesting.stop_playtest()

    @property
    def _workspace(self) -> Workspace:
        if self._studio.workspace is None:
            raise FileNotFoundError("start a deck first")
        return self._studio.workspace

    @property
    def _canvas(self) -> CanvasEditor:
        if self._page not in self._studio.canvases:
            self._studio.canvases[self._page] = CanvasEditor(self._workspace, self._page)
        return self._studio.canvases[self._page]

    @property
    def _structure(self) -> Structure:
        return Structure(self._workspace)

    def _act(self, edit: Callable[[], object]) -> list[FileChange]:
        """Make edits that the page can undo as one. It has the new files before the answer."""
        workspace = self._workspace
        with workspace.documents.recording() as changes:
            try:
                edit()
            finally:
                for change in changes:
                    workspace.record_edit(change.file)
        workspace.flush()
        return changes

    def _completer(self, file: str, text: str) -> Complete:
        sources = self._workspace.latest.sources
        if sources and file.lower().endswith(".goblin"):
            scripts = [
                Source(file, text),
                *(each for each in self._workspace.scripts() if each.file != file),
            ]
            return Completer(scripts, Names(ICON_NAMES, sources.assets), sources.fonts).complete
        if sources and file.lower().endswith(".ddd"):
            pictures = sources.assets.files.values()
            return partial(complete_ddd, text=text, pictures=pictures, layouts=SHIPPED)
        return lambda _: Completion(0, [])


async def answer(studio: Studio, page: PageConnection, request: CallRequest) -> dict[str, object]:
    """Make a call, and return its `result` or `error`."""
    try:
        arguments = msgspec.convert(request.given, _argument_types()[request.call])
    except (KeyError, UnicodeError, msgspec.ValidationError):
        return {"error": "the studio did not understand that; reload the page"}
    try:
        async with nullcontext() if request.call in LONG_CALLS else studio.lock:
            result = getattr(Calls(studio, page), request.call)(*msgspec.structs.astuple(arguments))
            return {"result": await result if inspect.isawaitable(result) else result}
    except USER_ERRORS as error:
        return {"error": error_message(error)}
    except Exception:
        _log.exception("the studio could not answer `%s`", request.call)
        return {"error": "cardloom failed at that; its terminal has the details"}
    finally:
        studio.has_work.set()


@cache
def _argument_types() -> dict[str, type[msgspec.Struct]]:
    types = {}
    for name, method in vars(Calls).items():
        if not name.startswith("_"):
            hints = get_type_hints(method, include_extras=True)
            del hints["return"]
            parameters = inspect.signature(method).parameters
            fields = [
                (key, hint)
                if (default := parameters[key].default) is _REQUIRED
                else (key, hint, default)
                for key, hint in hints.items()
            ]
            types[name] = msgspec.defstruct(name, fields, forbid_unknown_fields=True)
    return types
