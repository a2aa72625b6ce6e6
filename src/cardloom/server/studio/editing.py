"""What the page asks for while a project is being edited."""

from __future__ import annotations

from functools import partial

from cardloom.deck.completion import Complete, Completion, choice_at
from cardloom.deck.shapes import Origin
from cardloom.dvorak.completion import complete_ddd
from cardloom.goblin import Names, Source
from cardloom.goblin.editor.completion import Assistant
from cardloom.goblin.editor.renaming import RenameError, rename_column, rename_sheet
from cardloom.project.dvorak.layout import SHIPPED
from cardloom.server.studio.connections import PageConnection
from cardloom.server.studio.documents import Rows, joined
from cardloom.server.studio.rename_data import is_editable
from cardloom.server.studio.reports import origin_json
from cardloom.server.studio.sheet_views import Json
from cardloom.server.studio.workspace import Workspace
from cardloom.typeset.icons import ICON_NAMES, search


class Editing:
    """Each public method is a call of the page's."""

    def __init__(self, workspace: Workspace, page: PageConnection) -> None:
        self._workspace, self._page = workspace, page

    def save(self, file: str, version: str, at: int, count: int, rows: Rows) -> str | None:
        workspace = self._workspace
        saved = workspace.documents.save(file, version, at, count, rows)
        if saved:
            self._page.versions[file] = saved
            workspace.edited(file, at if count == len(rows) == 1 else None)
        else:
            self._page.versions.pop(file, None)
            workspace.touch()
        workspace.connections.share(workspace.documents.known)
        return saved

    def shape_at(self, card: int, side: str, x: float, y: float) -> Json:
        workspace = self._workspace
        found = workspace.card(card)
        if found is None:
            return {"span": None, "cell": None, "corners": []}
        hit = workspace.preview.shape_at(found, found.back if side == "back" else found.front, x, y)
        origin = hit.shape.origin if hit else Origin()
        if fault := next((each for each in found.problems if each.code in found.error), None):
            origin = Origin(fault.span, columns=(fault.cell.column,) if fault.cell else ())
        return {**origin_json(origin, found, workspace.good), "corners": hit.corners if hit else []}

    def complete(self, file: str, text: str, at: int) -> Json:
        typed, choices = self._completer(file, text)(text[:at])
        return {"typed": typed, "choices": [choice._asdict() for choice in choices]}

    def explain(self, file: str, text: str, at: int) -> Json | None:
        choice = choice_at(text, at, self._completer(file, text))
        return choice._asdict() if choice else None

    def rename(self, sheet: str, column: str, name: str) -> None:
        """Rename a column, or with no column its sheet, in the script. The data then follows."""
        workspace = self._workspace
        workspace.catch_up()
        script, source = workspace.latest.script, workspace.reader.source_of(sheet)
        if not script or not script.plans:
            raise RenameError("mend the script's errors first")
        if column and source and not is_editable(source):
            raise RenameError("this sheet is kept elsewhere; rename the column there first")
        change = partial(rename_column, old=column) if column else partial(rename_sheet, old=sheet)
        for file, text in change(self._scripts(), new=name):
            workspace.documents.rewrite(file, text)
            workspace.edited(file)
        workspace.catch_up()

    def icons(self, words: str) -> list[str]:
        if words.strip():
            return search(words)
        return sorted(ICON_NAMES, key=lambda code: (":" not in code, code))

    def _scripts(self) -> list[Source]:
        known = self._workspace.documents.known
        files = (file for file in self._workspace.texts if file.lower().endswith(".goblin"))
        return [Source(file, joined(known[file].rows)) for file in files]

    def _completer(self, file: str, text: str) -> Complete:
        sources = self._workspace.latest.sources
        if sources and file.lower().endswith(".goblin"):
            scripts = [Source(file, text), *(each for each in self._scripts() if each.file != file)]
            return Assistant(scripts, Names(ICON_NAMES, sources.assets), sources.fonts).complete
        if sources and file.lower().endswith(".ddd"):
            pictures = sources.assets.files.values()
            return partial(complete_ddd, text=text, pictures=pictures, layouts=SHIPPED)
        return lambda _: Completion(0, [])
