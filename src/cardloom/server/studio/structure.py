"""Adding, changing and removing columns, sheets and decks, in the script and the data at once."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Sequence

import tomlkit

from cardloom.deck.formula_escape import guarded
from cardloom.deck.languages import named_language, tag_fix
from cardloom.deck.problems import has_errors
from cardloom.deck.rows import ColumnType, Schema
from cardloom.goblin import Script, Source, compile_script
from cardloom.goblin.check.grids import SIDES
from cardloom.goblin.editor.declaration_edits import DeclarationEditor
from cardloom.goblin.editor.script_text import ScriptEditError, string_literal
from cardloom.goblin.syntax.lexer import KEYWORDS, NAME
from cardloom.goblin.syntax.parser import RESERVED
from cardloom.project.files.writing import write_new_files
from cardloom.project.importing.names import Namespace, block_names, value_names
from cardloom.server.studio.data_follower import BLANK_VALUES, SheetFile
from cardloom.server.studio.protocol import DeckForm, SetupForm
from cardloom.server.studio.serializers import size_infos
from cardloom.server.studio.sheet_views import is_editable
from cardloom.server.studio.workspace import Workspace
from cardloom.sheets.names import column_letters, quote, quote_all, same_name

_NEW_DECK = """\
Card: {deck}
  sheet: {sheet}
  size: poker
  x_units: 20
  y_units: auto
  Front: {face}

Template: {face}
  Rectangle: "Band"
    box: 0, 0, full, 5
    color: #1b4b7a
  Text: "Title"
    at: half, 2.9, pivot: center
    size: 2, font: garamond_bold, color: white
    max_width: 17
    text: [name]
  TextBox: "Rules"
    box: 2, 7, 16, full - 9
    size: 1.3, overflow: shrink
    align: middle, valign: middle
    text: [rules]
"""


class Structure:
    """Each edit is refused whole, with ScriptEditError, if the script would not compile."""

    def __init__(self, workspace: Workspace) -> None:
        workspace.flush()
        script = workspace.latest.script
        if not workspace.latest.format.has_data_files:
            raise ScriptEditError("a Dvorak deck's cards and columns are fixed by its format")
        if script is None or has_errors(script.problems):
            raise ScriptEditError("mend the script's errors first")
        self._workspace = workspace
        self._script: Script = script
        self._editor = DeclarationEditor(workspace.scripts())

    def form(self) -> SetupForm:
        setting = self._editor.setting
        decks = [
            DeckForm(
                name=deck,
                sheet=sheet,
                size=setting(deck, "size"),
                landscape=setting(deck, "landscape") == "true",
                copies=setting(deck, "count"),
            )
            for sheet in self._script.sheets
            for deck in self._editor.decks_of(sheet)
        ]
        return SetupForm(decks, size_infos())

    def add_column(self, sheet: str, heading: str, kind: ColumnType, cases: Sequence[str]) -> None:
        """A heading that the file has already is declared, and keeps its cells."""
        schema, data = self._schema(sheet), self._file(sheet)
        heading = " ".join(heading.split())
        if not heading:
            raise ScriptEditError("give the column a heading")
        place = data.place_of(heading) if data else None
        is_read = data is not None and [place] in data.header.places.values()
        if is_read or any(same_name(heading, c.heading or c.name) for c in schema.columns):
            raise ScriptEditError(f"this sheet already has a column {quote(heading)}")
        if data is None and heading not in self._workspace.latest.sheets[sheet].spare_columns:
            raise ScriptEditError(
                "this sheet is kept elsewhere: add the column there, or choose Edit here first"
            )
        taken = (*self._editor.declared_names(), *(each.name for each in schema.columns))
        name = value_names(*taken).new(heading.lower())
        if data and data.header.row < 0:
            heading = f"column {column_letters(data.width)}"
        source = "" if same_name(name, heading) else f" from {string_literal(heading)}"
        type_name, default = self._type(sheet, name, kind, cases)
        self._editor.add_column(sheet, f"{name}: {type_name}{source}{default and f' = {default}'}")
        self._write_scripts()
        if data and place is None:
            data.add_column(heading)

    def retype_column(
        self, sheet: str, column: str, kind: ColumnType, cases: Sequence[str]
    ) -> None:
        self._editor.retype_column(sheet, column, *self._type(sheet, column, kind, cases))
        self._write_scripts()

    def remove_column(self, sheet: str, column: str, position: int) -> None:
        """`column` is a heading, if the script does not read it. A workbook keeps its cells."""
        schema, data = self._schema(sheet), self._file(sheet)
        if is_declared := any(each.name == column for each in schema.columns):
            if len(schema.columns) == 1:
                raise ScriptEditError("a sheet needs a column; remove the sheet instead")
            self._editor.remove_column(sheet, column)
            self._write_scripts()
        if data is None:
            return
        if is_declared:
            places = data.header.places.get(column, [])
        else:
            places = [position] if data.title(position) == column else []
        others = (each for each in self._workspace.schemas if each.name != sheet)
        is_shared = any(self._location(each.name) == data.name for each in others)
        is_by_letter = any(each.heading.startswith("column ") for each in schema.columns)
        if is_shared or is_by_letter:
            message = (
                f"Its cells stay in `{data.name}`, as other columns there count on their places"
            )
            self._workspace.connections.notify(message)
        elif places:
            data.remove_column(places[0])

    def add_sheet(self, wanted: str) -> None:
        """With a deck of its own, and a CSV file."""
        names = self._block_names()
        sheet = self._new_name(wanted, names)
        deck, face = (names.new(sheet + part) for part in ("Deck", "Face"))
        self._editor.append(f"Sheet: {sheet}\n  column name: Text\n  column rules: Text\n")
        self._editor.append(_NEW_DECK.format(deck=deck, sheet=sheet, face=face))
        self._check()
        self._pin_lone_sheet()
        root = self._workspace.reader.folder.root
        if not (root / f"{sheet}.csv").exists():
            write_new_files(root, {f"{sheet}.csv": _csv([["name", "rules"], ["New card", ""]])})
        self._write_scripts()

    def remove_sheet(self, sheet: str) -> None:
        """With its decks. Its file is left where it is."""
        if not (decks := self._editor.decks_of(sheet)):
            raise ScriptEditError(f"the script looks things up in `{sheet}`; remove those first")
        self.remove_decks(decks)

    def add_deck(self, wanted: str, like: str) -> None:
        names = self._block_names()
        deck = self._new_name(wanted, names)
        self._editor.copy_deck(like, deck, names.new(f"{deck}Face"))
        self._write_scripts()

    def remove_decks(self, decks: Sequence[str]) -> None:
        if len(decks) >= len(self.form().decks):
            raise ScriptEditError("a project needs a deck; add another first")
        self._editor.remove_decks(decks)
        self._write_scripts()
        removed = self._script.sheets.keys() - self._editor.declared_names()
        with self._workspace.documents.settings() as document:
            table = document.get("sheets", {})
            for key in [key for key in table if any(same_name(key, each) for each in removed)]:
                del table[key]

    def change_deck(self, form: DeckForm) -> None:
        old = next((each for each in self.form().decks if each.name == form.name), form)
        changes: dict[str, str] = {}
        if form.size != old.size:
            changes |= {"size": form.size} | dict.fromkeys(SIDES, "")
        if form.landscape != old.landscape:
            changes["landscape"] = "true" if form.landscape else ""
        if form.copies != old.copies:
            changes["count"] = form.copies
        for name, value in changes.items():
            self._editor.set_setting(form.name, name, value)
        self._write_scripts()

    def copy_to_csv(self, sheet: str) -> None:
        """Read the sheet from a new CSV file, which the studio can edit."""
        schema, rows = self._schema(sheet), self._workspace.latest.sheets.get(sheet)
        if rows is None or self._file(sheet):
            raise ScriptEditError("there are no rows to copy")
        if rows.pictures:
            raise ScriptEditError("a CSV file cannot hold the pictures that are in these cells")
        titles = [*(each.heading or each.name for each in schema.columns), *rows.spare_columns]
        body = [
            [*(row.cells.get(each.name, "") for each in schema.columns)]
            + [row.spare.get(title, "") for title in rows.spare_columns]
            for row in rows.rows
        ]
        folder = self._workspace.reader.folder
        taken = (name.rpartition(".")[0] for name in folder.names() if name.lower().endswith("csv"))
        file = f"{Namespace(*taken).new(sheet)}.csv"
        write_new_files(folder.root, {file: _csv([titles, *filter(any, body)])})
        self._set_location(sheet, file)
        lost = ", less their bold and italics" if any(row.runs for row in rows.rows) else ""
        self._workspace.connections.notify(f"The rows are now read from `{file}`{lost}")

    def add_translation(self, language: str) -> None:
        """Give each Text column of each CSV file another, for its translation."""
        if not (tag := named_language(language)):
            raise ScriptEditError(f"{quote(language)} is not a language code; {tag_fix(language)}")
        added = 0
        for schema in self._workspace.schemas:
            for column in (each for each in schema.columns if each.type == "text"):
                data, title = self._file(schema.name), f"{column.heading or column.name} ({tag})"
                if data and data.header.row >= 0 and data.place_of(title) is None:
                    data.add_column(title)
                    added += 1
        if not added:
            raise ScriptEditError(f"no CSV file here lacks a column for `{tag}`")

    def _type(
        self, sheet: str, column: str, kind: ColumnType, cases: Sequence[str]
    ) -> tuple[str, str]:
        """The type's name, and a default so that an empty cell is no error."""
        if kind != "enum":
            return kind.capitalize(), BLANK_VALUES.get(kind, "")
        cases = list(dict.fromkeys(cases))
        if not cases:
            raise ScriptEditError("give the choices, with commas between them")
        reserved = (*KEYWORDS, *RESERVED)
        if bad := [each for each in cases if not re.fullmatch(NAME, each) or each in reserved]:
            rule = "a choice is one word of the letters A to Z, digits and `_`, and no script word"
            raise ScriptEditError(f"{quote_all(bad)} cannot be chosen: {rule}")
        name = self._block_names().new(column.title().replace("_", ""))
        self._editor.add_enum(sheet, name, cases)
        return name, cases[0]

    def _block_names(self) -> Namespace:
        return block_names(*self._editor.declared_names())

    def _new_name(self, wanted: str, names: Namespace) -> str:
        name = names.new(wanted[:1].upper() + wanted[1:], "")
        if not name or not same_name(name, wanted):
            raise ScriptEditError(
                "choose a name that is not in use, and that starts with a letter from A to Z"
            )
        return name

    def _schema(self, sheet: str) -> Schema:
        if sheet not in self._script.sheets:
            raise ScriptEditError(f"there is no sheet `{sheet}`")
        if not self._script.sheets[sheet].declares_columns:
            raise ScriptEditError("this sheet's columns are fixed by what it is for")
        return self._script.sheets[sheet].schema

    def _location(self, sheet: str) -> str:
        source = self._workspace.reader.source_of(sheet)
        return source.location if source else ""

    def _file(self, sheet: str) -> SheetFile | None:
        source = self._workspace.reader.source_of(sheet)
        if source is None or not is_editable(source.location):
            return None
        return SheetFile(self._workspace.documents, source, self._script.sheets[sheet].schema)

    def _pin_lone_sheet(self) -> None:
        """A project's only sheet finds a file of any name, which it will not once there are two."""
        chosen = self._workspace.latest.settings.sheets
        for schema in self._workspace.schemas:
            source = self._workspace.reader.source_of(schema.name)
            if source and not source.tab:
                names = (*chosen, source.location.rpartition(".")[0])
                if not any(same_name(schema.name, name) for name in names):
                    self._set_location(schema.name, source.location)

    def _set_location(self, sheet: str, file: str) -> None:
        with self._workspace.documents.settings() as document:
            table = document.setdefault("sheets", tomlkit.table())
            for key in [key for key in table if same_name(key, sheet)]:
                del table[key]
            table[sheet] = file

    def _check(self) -> None:
        main, *others = self._editor.sources
        edited = {source.file: source for source in others}
        sources = self._workspace.latest.sources
        assert sources

        def include(path: str, including: str) -> Source:
            found = sources.include(path, including)
            return edited.get(found.file, found)

        for problem in compile_script(main, self._script.names, include).problems:
            if problem.severity == "error":
                line = f" in `{problem.span.source_line.strip()}`" if problem.span else ""
                raise ScriptEditError(f"the design depends on it{line}: {problem.message}")

    def _write_scripts(self) -> None:
        self._check()
        for file, text in self._editor.sources:
            self._workspace.documents.rewrite(file, text)


def set_language(workspace: Workspace, language: str) -> None:
    """The language that the cards are written in."""
    if not (tag := named_language(language)):
        raise ScriptEditError(f"{quote(language)} is not a language code; {tag_fix(language)}")
    with workspace.documents.settings() as document:
        document["language"] = tag


def _csv(rows: Sequence[Sequence[str]]) -> bytes:
    """Excel takes a file for UTF-8 only if it starts with a byte-order mark."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [cell if re.fullmatch(r"[-+][\d.,]+", cell) else guarded(cell) for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig", errors="replace")
