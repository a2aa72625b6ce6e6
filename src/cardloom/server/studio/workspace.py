"""An open project, brought up to date in short steps so that an edit never waits long.

After a change it reads the files, draws the cards in view, generates the decks, reviews a kit's
rules and runs the print checks, in that order. In a large deck the cards in view are first
regenerated one by one, and the whole decks are debounced until a pause in the typing.
"""

from __future__ import annotations

import hashlib
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from urllib.parse import urlencode

from cardloom.api.building import check_boxes
from cardloom.api.options import choose_options
from cardloom.deck.cards import Card
from cardloom.deck.problems import Problem, ProblemError, has_errors
from cardloom.deck.rows import Schema, Sheet
from cardloom.export.options import ExportOptions
from cardloom.goblin import Source
from cardloom.goblin.editor.declaration_edits import DeclarationEditor
from cardloom.goblin.editor.incremental import reevaluate
from cardloom.goblin.generate.other_rows import RowIndex
from cardloom.images.cache import ImageCache
from cardloom.images.preview import Preview
from cardloom.project.contents import Contents
from cardloom.project.files.locate import RULES_FILE
from cardloom.project.loading import with_decks
from cardloom.project.sources.deck_lists import list_files
from cardloom.project_rules import rules_of
from cardloom.project_rules.detection import may_have_kit
from cardloom.project_rules.review import ProjectRules
from cardloom.server.studio import kit_rules, serializers
from cardloom.server.studio.connections import Connections, PageConnection
from cardloom.server.studio.data_follower import BLANK_VALUES, DataFollower
from cardloom.server.studio.documents import Documents, joined
from cardloom.server.studio.protocol import AssetInfo, ProblemInfo, ProjectInfo, SheetInfo, Side
from cardloom.server.studio.reading import CachingReader
from cardloom.server.studio.sheet_views import dvorak_view, sheet_view
from cardloom.sheets import read_sheet
from cardloom.typeset.cards import print_problems
from cardloom.typeset.drawing import Drawing
from cardloom.typeset.pictures import PictureError

_BLANK = Drawing(0, 0, ())
_LARGE_DECK = 200
_DEBOUNCE_SECONDS = 0.6
_STEP_SECONDS = 0.005


class Workspace:
    def __init__(self, reader: CachingReader, connections: Connections, images: ImageCache) -> None:
        self.reader, self.connections, self.images = reader, connections, images
        self.documents = Documents(reader.folder, connections.notify)
        self.follower = DataFollower(reader, self.documents)
        self.texts = [reader.main_file]
        self.latest = Contents(reader.folder, reader.downloader, ())
        """As last read, whatever is wrong with it."""
        self.last_good = self.latest
        """The last that had cards to show."""
        self.preview = Preview(self.latest, ExportOptions(), images)
        self.schemas: Sequence[Schema] = ()
        """The sheets in use, from the last script with no error."""
        self._typed_versions: dict[str, str] = {}
        """The scripts' versions after the last edit that was made in the studio."""
        self._preview_inputs: object = None
        self._rows: RowIndex | None = None
        """What the cards in view look up, until the decks are generated again."""
        self._script_changed = False
        self._versions: list[str] = []
        self._sheet_views: list[SheetInfo] = []
        self._changed, self._read_at_pause, self._stale = True, False, False
        self._generate_at: float | None = None
        self._checking: Iterator[None] | None = None
        self._print_problems: Sequence[Problem] = ()
        self.rules: ProjectRules | None = None
        """What the project's kit last made of the cards."""

    def invalidate(self, *, redraw_art: bool = False) -> None:
        """Note that the files may have changed."""
        if redraw_art:
            self._preview_inputs = None
        # Amid typing, this is most likely the echo of our own write.
        self._read_at_pause = self._generate_at is not None
        self._changed |= not self._read_at_pause

    def record_edit(self, file: str, row: int | None = None) -> None:
        """Note a write of the page's, to one row of the file if `row` is given."""
        if file in self.texts:
            self._typed_versions = {each: self.documents.known[each].version for each in self.texts}
        else:
            self.follower.settle()
        self.reader.invalidate(file)
        sheets = None if row is None or self._changed else self._with_row(file, row)
        if sheets and not self.follower.added and self._can_update_incrementally():
            self.latest = replace(self.latest, sheets=sheets)
            self._read_at_pause = True
            self._schedule_generation()
        else:
            self._changed = True

    def scripts(self) -> list[Source]:
        files = (file for file in self.texts if file.lower().endswith(".goblin"))
        return [Source(file, joined(self.documents.known[file].rows)) for file in files]

    def stamp(self) -> str:
        """A hash of all that a playtest's figures depend on. Export's options are no part."""
        latest, digest = self.latest, hashlib.sha256()
        lists = (
            self.documents.known[file].version
            for file in list_files(self.reader.folder)
            if file in self.texts
        )
        cells = [(row.cells, row.spare) for sheet in latest.sheets.values() for row in sheet.rows]
        parts = (latest.sources and latest.sources.script, self.scripts(), cells, *lists)
        digest.update(ascii((parts, latest.settings.rules, self.reader.variant)).encode())
        with suppress(ProblemError):
            digest.update(self.reader.folder.read(RULES_FILE))
        return digest.hexdigest()

    def first_error(self) -> Problem | None:
        self.flush()
        contents = self.latest if self._stale else self.last_good
        found = list(contents.format.located(contents.problems))
        if not self._stale and (rules := rules_of(contents)):
            found += rules.problems
        return next((problem for problem in found if problem.severity == "error"), None)

    def choose_edition(self, edition: str, language: str) -> None:
        self.reader.variant = self.reader.variant._replace(edition=edition, language=language)
        self._versions = []  # The script now means something else, as if it had been edited.
        self._read()
        self.flush()

    def read_changes(self) -> None:
        """Bring `latest` up to date, which is all that one card needs."""
        if self._changed:
            self._read()

    def flush(self) -> None:
        """Finish all that comes before the print checks."""
        if self._changed or self._read_at_pause:
            self._read()
        if self._generate_at is not None:
            self._generate_decks()

    def step(self) -> float | None:
        """Do a little work, and return the seconds until there is more; None if all is done."""
        if self._changed:
            self._read()
        elif page := next((page for page in self.connections.pages if page.to_draw), None):
            until = time.monotonic() + _STEP_SECONDS
            while page.to_draw and time.monotonic() < until:
                self._draw(page, *page.to_draw.pop(0))
        elif self._generate_at is not None:
            if (wait := self._generate_at - time.monotonic()) > 0:
                return wait
            self.flush()
        elif self._checking:
            until = time.monotonic() + _STEP_SECONDS
            if all(time.monotonic() < until for _ in self._checking):
                self._checking = None
        else:
            return None
        return 0.0

    def card(self, index: int) -> Card | None:
        if not 0 <= index < len(self.last_good.cards):
            return None
        card, latest = self.last_good.cards[index], self.latest
        if self._generate_at is None or latest.script is None:
            return card
        rows = self._rows
        if not (rows and rows.script is latest.script and rows.sheets is latest.sheets):
            rows = self._rows = RowIndex(latest.script, latest.sheets)
        return reevaluate(card, rows)

    def _read(self) -> None:
        self._changed = self._read_at_pause = False
        earlier = self.latest
        self.latest = self._with_defaults(self._with_renames(self.reader.read()))
        stamps = self._asset_stamps()
        self._publish_files(stamps)
        art_changed = self._refresh_preview(stamps)
        versions = [self.documents.known[file].version for file in self.texts]
        same_script, self._versions = versions == self._versions, versions
        self._script_changed |= not same_script
        same_data = (earlier.sheets, earlier.problems) == (self.latest.sheets, self.latest.problems)
        if same_script and same_data and not art_changed:
            return
        self._schedule_generation()
        if not self._can_update_incrementally():
            self._generate_decks()

    def _schedule_generation(self) -> None:
        self._checking = None
        self._generate_at = time.monotonic() + _DEBOUNCE_SECONDS
        self.connections.publish(checking=True)
        self.connections.redraw()

    def _with_row(self, file: str, index: int) -> dict[str, Sheet] | None:
        """The sheets with one row read again, under its header but without its neighbours."""
        editable = self.documents.known[file].editable
        if any(sheet.language for sheet in self.latest.sheets.values()):
            return None  # One row may translate any other, or the script.
        for view, schema in zip(self._sheet_views, self._shown_schemas(), strict=False):
            sheet, row = self.latest.sheets.get(schema.name), index - view.header - 1
            if view.file == file and editable and sheet and 0 <= row < len(sheet.rows):
                alone = editable.records[view.header], editable.records[index]
                with suppress(ProblemError, ValueError):
                    data = replace(editable, records=alone, tail="").encoded()[0]
                    (read,) = read_sheet(data, file, schema)[0].rows
                    read = read._replace(source_row=index + 1)
                    rows = (*sheet.rows[:row], read, *sheet.rows[row + 1 :])
                    return {**self.latest.sheets, schema.name: replace(sheet, rows=rows)}
        return None

    def _shown_schemas(self) -> list[Schema]:
        return [schema for schema in self.schemas if schema.columns]

    def _with_renames(self, contents: Contents) -> Contents:
        script = contents.script
        if not contents.format.has_data_files or not script:
            return contents
        if has_errors(script.problems) and self.schemas:
            return contents
        old = self.schemas
        self.schemas = [schema for schema in script.schemas if schema.name in script.used_sheets]
        if old == self.schemas:
            if self._versions != [
                self.documents.known[file].version for file in self._typed_versions
            ]:
                self.follower.settle()
            return contents
        if not self._was_typed_here():
            self.follower.settle()
            return contents
        try:
            notes = self.follower.follow(old, self.schemas, contents)
        except (OSError, ProblemError) as error:
            self.schemas = old
            notes = [f"The data could not be changed to suit: {error}"]
        for note in notes:
            self.connections.notify(note)
        return self.reader.read() if notes else contents

    def _with_defaults(self, contents: Contents) -> Contents:
        """A new column's first cell must not make an error of all the cells still to be filled."""
        if not self.follower.added or not contents.script or has_errors(contents.script.problems):
            return contents
        editor = DeclarationEditor(scripts := self.scripts())
        for schema in self.schemas:
            rows = contents.sheets[schema.name].rows if schema.name in contents.sheets else ()
            for name, kind, cases, has_default, _ in schema.columns:
                is_new = (schema.name, name) in self.follower.added
                if is_new and any(row.cells.get(name) for row in rows):
                    self.follower.added.remove((schema.name, name))
                    default = cases[0] if cases else BLANK_VALUES.get(kind)
                    if default and not has_default and self._was_typed_here():
                        editor.retype_column(schema.name, name, "", default)
                        self.connections.notify(f"An empty `{name}` now counts as {default}")
        if editor.sources == scripts:
            return contents
        with suppress(OSError, ProblemError):
            for file, text in editor.sources:
                self.documents.rewrite(file, text)
        return self._with_renames(self.reader.read())

    def _was_typed_here(self) -> bool:
        """Data is renamed to suit the studio's own edits, never those of an editor or of Git."""
        with suppress(ProblemError):
            now = {file: self.documents.text(file).version for file in self._typed_versions}
            return bool(now) and now == self._typed_versions
        return False

    def _publish_files(self, stamps: Mapping[str, str]) -> None:
        contents, sources = self.latest, self.latest.sources
        read = sources.texts_read if sources else []
        # A mistake may keep an included file from being read, but its tab should stay.
        kept = self.texts if has_errors(contents.problems) else []
        deck_lists = list_files(self.reader.folder)
        self.texts = []
        for file in dict.fromkeys(
            [self.reader.main_file, *read, *kept, self.documents.settings_file, *deck_lists]
        ):
            with suppress(ProblemError):
                self.documents.text(file)
                self.texts.append(file)
        if contents.format.records:
            view = dvorak_view(contents.format.records, self.reader.main_file, self.documents)
            self._sheet_views = [view]
        elif sources and contents.format.has_data_files:
            self._sheet_views = []
            for schema in self._shown_schemas():
                if self.reader.source_of(schema.name) is None:
                    with suppress(ProblemError):
                        sources.read_sheet(schema, self.schemas)
                source = self.reader.source_of(schema.name)
                self._sheet_views.append(sheet_view(schema, source, contents, self.documents))
        sources = sources or self.last_good.sources
        assets = [
            AssetInfo(name, "asset?" + urlencode({"name": name, "v": stamp}))
            for name, stamp in sorted(stamps.items())
        ]
        fonts = list(sources.fonts) if sources else []
        folder = str(self.reader.folder.root)
        editions = serializers.editions_info(contents, self.reader.variant)
        project = ProjectInfo(
            contents.title, folder, self.texts, self._sheet_views, assets, fonts, editions
        )
        self.connections.publish(welcome=None, project=project)
        self.connections.send_changed_files(self.documents.known)

    def _asset_stamps(self) -> dict[str, str]:
        sources = self.latest.sources or self.last_good.sources
        if sources is None:
            return {}
        files = sources.assets.files
        return {name: self.reader.stamp(files.get(name, "")) for name in sources.assets}

    def _refresh_preview(self, stamps: Mapping[str, str]) -> bool:
        contents, sources = self.latest, self.latest.sources
        if sources is None or (contents.script is None and has_errors(contents.problems)):
            return False
        options = ExportOptions()
        with suppress(ProblemError):
            options = choose_options(contents.settings, {})
        inputs = (
            sources.fonts,
            stamps,
            contents.language,
            options.shop,
            options.bleed,
            options.proof,
        )
        renew, self._preview_inputs = inputs != self._preview_inputs, inputs
        if renew:
            self.preview = Preview(contents, options, self.images)
        return renew

    def _can_update_incrementally(self) -> bool:
        latest, good = self.latest, self.last_good
        return (
            len(good.cards) > _LARGE_DECK
            and not self._stale
            and latest.format.has_data_files
            and bool(latest.script and latest.script.plans and not latest.script.reads_decks)
            and _row_counts(latest) == _row_counts(good)
        )

    def _generate_decks(self) -> None:
        self._generate_at = None
        contents = with_decks(self.latest)
        problems = tuple(contents.format.located(contents.problems))
        self._stale = (has_errors(problems) and not contents.cards) or (
            bool(self.last_good.cards) and any(problem.code == "V001" for problem in problems)
        )
        if self._stale:
            found = serializers.problem_infos(problems, contents)
            self.connections.publish(stale=True, problems=found, checking=False)
            return
        if len(contents.cards) != len(self.last_good.cards):
            self._print_problems = ()
            self.connections.publish(badges={})
        self.preview.limit_cache(len(contents.cards) if self._script_changed else 1)
        self._script_changed = False
        # Fill its cached properties, so that nothing is loaded or set a second time.
        vars(contents).update(fonts=self.preview.fonts, art=self.preview.art)
        self.last_good = contents
        self._checking = chain(
            self._check_rules(contents, problems), self._check_print(contents, problems)
        )
        self.connections.publish(
            stale=False,
            decks=serializers.deck_infos(contents, self.preview.options),
            problems=self._problem_infos([*problems, *self._print_problems]),
        )
        self.connections.redraw()

    def _problem_infos(self, problems: Sequence[Problem]) -> list[ProblemInfo]:
        of_rules = self.rules.problems if self.rules else ()
        return serializers.problem_infos([*problems, *of_rules], self.last_good, self.rules)

    def _check_rules(self, contents: Contents, early: Sequence[Problem]) -> Iterator[None]:
        for card in contents.cards if may_have_kit(contents) else ():
            _ = card.error  # A kit needs each face evaluated, and here that is done in steps.
            yield
        self.rules = rules_of(contents)
        self.connections.publish(
            rules=kit_rules.rules_info(self.rules) if self.rules else None,
            problems=self._problem_infos([*early, *self._print_problems]),
        )

    def _check_print(self, contents: Contents, early: Sequence[Problem]) -> Iterator[None]:
        found, badges = [], {}
        ignored = contents.settings.ignore
        for index, card in enumerate(contents.cards):
            if not card.error:
                front = self.preview.set(card, card.front)
                back = self.preview.set(card, card.back, back=True)
                findings = front.findings + back.findings
                found.append((card, findings))
                if shown := [each.message for each in findings if each.code not in ignored]:
                    badges[index] = list(dict.fromkeys(shown))
            yield
        more = print_problems(found)
        try:
            choose_options(contents.settings, {})
            more += check_boxes(contents, {}, self.preview.materials)
        except ProblemError as error:
            more.append(error.problem)
        problems = contents.all_problems(more)
        self._print_problems = list(set(problems) - set(early))
        self.connections.publish(
            problems=self._problem_infos(problems), badges=badges, checking=False
        )

    def _draw(self, page: PageConnection, index: int, side: Side) -> None:
        card = self.card(index)
        if card is None:
            return
        drawing, reason = _BLANK, serializers.placeholder_reason(card)
        if not reason:
            face = card.back if side == "back" else card.front
            drawing = self.preview.set(card, face, back=side == "back").drawing
        if page.drawn.get((index, side)) == (drawing, reason):
            return
        page.drawn[index, side] = drawing, reason
        try:
            display_list = page.encoder.encode(drawing, page.dpi, self.preview.put)
        except PictureError as error:
            display_list = page.encoder.encode(_BLANK, page.dpi, self.preview.put)
            reason = str(error)
        page.push(face={"card": index, "side": side, "strokes": display_list, "reason": reason})


def _row_counts(contents: Contents) -> dict[str, int]:
    return {name: len(sheet.rows) for name, sheet in contents.sheets.items()}
