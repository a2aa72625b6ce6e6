// Generated from cardloom.server.studio.protocol by `python -m tools.typescript`. Do not edit.
/**
 * What the studio's server and its page say to each other: JSON on one WebSocket.
 *
 * The page sends a `CallRequest` for a method of `calls.Calls`, and is answered with `{id, result}` or
 * `{id, error}`. The server also pushes `{topic, value}` for each of the `Topics`.
 */

export interface Calls {
  /** Fill the folder from a template or, given none, from the bundle that was named. */
  start: [{ template: string }, null];
  /** All the files of a drop have been sent. A spreadsheet then waits for `import_cards`. */
  take_dropped: [Record<string, never>, null];
  discard_dropped: [Record<string, never>, null];
  import_form: [{ choices: ImportChoices }, ImportForm];
  /** The addresses of pictures of a few of the cards. */
  import_preview: [{ choices: ImportChoices }, string[]];
  import_cards: [{ choices: ImportChoices }, null];
  /** Draw these faces, the most wanted first, and keep them drawn. */
  show: [{ faces: [Integer, Side][]; dpi: Integer }, null];
  /** Replace `count` rows and return the new version; nothing if the file has changed. */
  save: [{ file: string; version: string; at: Integer; count: Integer; rows: Rows }, string | null];
  shape_at: [{ card: Integer; side: Side; x: Coordinate; y: Coordinate }, ShapeInfo];
  scene: [{ view: CanvasView }, CanvasScene];
  /** Work out a gesture's edit and how the card would look. Nothing is saved. */
  gesture: [{ view: CanvasView; gesture: MoveShapes | ResizeShape | RotateShape | MoveLineEnd | SetProperty | AddShape | DuplicateLayers | GroupLayers | DeleteLayers | ReorderLayer | RenameLayer }, GestureOutcome];
  /** Run the print checks of the last scene's selection on a few more cards. */
  check_selection: [Record<string, never>, DeckChecks];
  complete: [{ file: string; text: string; at: Integer }, CompletionInfo];
  /** What may follow the text of a cell of rules. */
  complete_sentence: [{ text: string }, CompletionInfo];
  /** Show, export and play this edition in this language. Empty is the project's own. */
  choose_edition: [{ edition: string; language: string }, null];
  kits: [Record<string, never>, KitInfo[]];
  choose_kit: [{ name: string }, FileChange[]];
  set_kit_option: [{ name: string; value: OptionValue }, FileChange[]];
  add_to_glossary: [{ words: string; meaning: string }, FileChange[]];
  explain: [{ file: string; text: string; at: Integer }, SuggestionInfo | null];
  /** Rename a column, or with no column its sheet, in the script. The data then follows. */
  rename: [{ sheet: string; column: string; name: string }, FileChange[]];
  add_column: [{ sheet: string; heading: string; kind: "text" | "number" | "enum" | "bool" | "color"; cases: string[] }, FileChange[]];
  retype_column: [{ sheet: string; column: string; kind: "text" | "number" | "enum" | "bool" | "color"; cases: string[] }, FileChange[]];
  remove_column: [{ sheet: string; column: string; position: Integer }, FileChange[]];
  add_sheet: [{ name: string }, FileChange[]];
  remove_sheet: [{ sheet: string }, FileChange[]];
  /** Make a workbook's or an online sheet's rows editable here. */
  copy_to_csv: [{ sheet: string }, FileChange[]];
  setup_form: [Record<string, never>, SetupForm];
  add_deck: [{ name: string; like: string }, FileChange[]];
  change_deck: [{ deck: DeckForm }, FileChange[]];
  remove_deck: [{ deck: string }, FileChange[]];
  set_language: [{ language: string }, FileChange[]];
  add_translation: [{ language: string }, FileChange[]];
  icons: [{ words: string }, string[]];
  export_form: [Record<string, never>, ExportForm];
  /** Save an export option in `cardloom.toml`. */
  keep_option: [{ name: string; value: OptionValue; kind: string }, null];
  preview: [{ kind: string; cards: string; page: Integer }, ExportPreview];
  export: [{ kind: string; cards: string; since: string; out: string }, ExportResult];
  playtest: [{ games: Integer; task: PlaytestTask; sweep: string }, null];
  apply_balance: [Record<string, never>, null];
  stop_playtest: [Record<string, never>, null];
}

export type Integer = number;

export type Coordinate = number;

/** A file's rows of cells. A script has one cell to a line. */
export type Rows = readonly (readonly string[])[];

export type Side = "front" | "back";

export type Point = [number, number];

export type OptionValue = string | number | boolean | number[];

export interface CallRequest {
  id: number;
  call: string;
  given: Record<string, unknown>;
}

export interface SpanInfo {
  file: string;
  line: number;
  column: number;
  length: number;
}

export interface CellInfo {
  sheet: string;
  /** From 1 under the header. */
  row: number;
  column: string;
}

export interface SourcePlace {
  span: SpanInfo | null;
  cell: CellInfo | null;
}

export interface ShapeInfo {
  span: SpanInfo | null;
  cell: CellInfo | null;
  corners: Point[];
}

export interface ProblemInfo {
  span: SpanInfo | null;
  cell: CellInfo | null;
  code: string;
  severity: "error" | "warning";
  message: string;
  fix: string;
  where: string;
  card: number | null;
  cards: number;
  /** For R001, where reading stopped. The cards that share it are listed as one. */
  word: string;
  /** For R001, a glossary line to offer: the words and their meaning. */
  glossary: [string, string] | null;
}

export interface ColumnInfo {
  name: string;
  type: "text" | "number" | "enum" | "bool" | "color";
  cases: readonly string[];
  /** Where it is in the file's rows, if it is there. */
  position: number | null;
  /** What the script's `from` gives. */
  heading?: string;
}

export interface SheetInfo {
  name: string;
  file: string;
  /** Why it cannot be edited, if it cannot. */
  locked: string;
  header: number;
  /** The header's cells. */
  titles: readonly string[];
  /** What to add to a row's index for the number that a spreadsheet shows. */
  offset: number;
  columns: ColumnInfo[];
}

export interface AssetInfo {
  name: string;
  picture: string;
}

/** What may be chosen, and what is. An empty choice is the project's own. */
export interface EditionsInfo {
  editions: string[];
  edition: string;
  own_language: string;
  translations: string[];
  language: string;
}

export interface ProjectInfo {
  title: string;
  folder: string;
  texts: string[];
  sheets: SheetInfo[];
  assets: AssetInfo[];
  fonts: string[];
  editions: EditionsInfo;
}

export interface WelcomeInfo {
  folder: string;
  templates: string[];
  bundle: string;
  /** Those that were dropped, or else those in the folder. */
  spreadsheets: string[];
  /** Of the files in a dropped folder that are of use. */
  suffixes: readonly string[];
}

/** What the designer has said of a tab. None leaves the guess. */
export interface TabChoice {
  file: string;
  tab: string;
  used: boolean | null;
  header: Integer | null;
  roles: Record<string, string>;
  printed: Record<string, boolean>;
}

export interface ImportChoices {
  tabs: TabChoice[];
  layout: string;
  size: string;
}

export interface FoundTab {
  file: string;
  tab: string;
  /** 0 if it is left out. */
  cards: number;
  header: number;
  /** The first few, cut short. */
  rows: Rows;
  card_rows: number[];
  columns: string[];
  roles: Record<string, string>;
  /** For each column that has no role, whether it is on the card. */
  printed: Record<string, boolean>;
}

export interface ImportForm {
  tabs: FoundTab[];
  layouts: Record<string, string>;
  sizes: SizeInfo[];
  report: string[];
  problems: string[];
}

/** A shaped piece's outlines as SVG path data, in mm and seen from the front. */
export interface CutInfo {
  edge: string;
  bleed: string;
  safe: string;
}

export interface DeckInfo {
  name: string;
  sheet: string;
  width: number;
  height: number;
  bleed: number;
  safe: number;
  cut: CutInfo | null;
  cutShort: boolean;
  /** Each one's name, row and key. */
  cards: [string, number, string][];
}

export interface FileContents {
  file: string;
  version: string;
  rows: Rows;
  /** Whether another program may have written it, and not a page of the studio. */
  outside: boolean;
}

export interface FileChange {
  file: string;
  before: Rows;
  after: Rows;
}

/** A Card block's properties, as they are written. */
export interface DeckForm {
  name: string;
  sheet: string;
  size: string;
  landscape: boolean;
  copies: string;
}

export interface SizeInfo {
  name: string;
  width: number;
  height: number;
}

export interface SetupForm {
  decks: DeckForm[];
  sizes: SizeInfo[];
}

export interface SuggestionInfo {
  label: string;
  kind: string;
  detail: string;
  doc: string;
  after: string;
}

export interface CompletionInfo {
  /** How many characters before the cursor each choice replaces. */
  typed: number;
  choices: SuggestionInfo[];
}

export interface LayerItem {
  items: DisplayItem[];
  matrix: [number, number, number, number, number, number];
  clip: number | null;
  opacity: number;
}

export interface StrokeStyle {
  paint: string | Gradient;
  width: number;
  dash: number;
  round: boolean;
  gap: number | null;
}

export interface PathItem {
  outline: number;
  fill: string | Gradient | null;
  stroke: StrokeStyle | null;
  evenOdd: boolean;
}

export interface TextItem {
  /** Each word's outline, and how far along the line it stands, in ems. */
  words: [number, number][];
  /** The start of the baseline, and the size. */
  at: [number, number, number];
  fill: string;
}

export interface PictureItem {
  picture: string;
  box: [number, number, number, number];
}

export type DisplayItem = LayerItem | PathItem | TextItem | PictureItem;

/** SVG path data, or other outlines, each moved across and down. */
export type OutlineData = string | [number, number, number][];

export interface DisplayList {
  items: DisplayItem[];
  /** Those that no earlier face has used. */
  outlines: Record<number, OutlineData>;
}

export interface FaceInfo {
  /** Its index in the whole project. */
  card: number;
  side: Side;
  strokes: DisplayList;
  /** Why the card is a placeholder, if it is one. */
  reason: string;
}

export interface FormatInfo {
  name: string;
  help: string;
  drawn: boolean;
}

export interface ExportOptionInfo {
  name: string;
  kind: "switch" | "choice" | "length" | "whole" | "offset" | "paper" | "address" | "profile" | "pattern";
  help: string;
  formats: readonly string[];
  choices: readonly string[];
  limits: Point;
  sheets_only: boolean;
}

export interface ExportForm {
  formats: FormatInfo[];
  options: ExportOptionInfo[];
  /** PDFs that a reprint can be compared with. */
  printed: string[];
}

export interface ExportPreview {
  values: Record<string, OptionValue>;
  /** Options that have no effect, each with the reason. */
  idle: Record<string, string>;
  picture: string;
  /** The same picture in the colours of the press, if there is one. */
  printed: string;
  pages: number;
  refusal: string;
}

export interface ExportProgress {
  stage: string;
  done: number;
  total: number;
}

export interface ExportResult {
  path: string;
  summary: string;
  notes: string[];
  warnings: string[];
  download: string;
}

export interface KitInfo {
  name: string;
  help: string;
}

export interface KitOptionInfo {
  name: string;
  help: string;
  choices: string[];
  value: string | number | boolean;
}

export interface RulesInfo {
  kit: string;
  summary: string;
  options: KitOptionInfo[];
  /** By sheet, those that hold sentences. */
  columns: Record<string, string[]>;
  /** How each card that was read is understood, by sheet and then by row. */
  meanings: Record<string, Record<number, string>>;
}

/** What a player pinned to a card. */
export interface PinnedNote {
  card: string;
  note: string;
  player: string;
  time: string;
  deck: string;
  key: string;
  file: string;
  /** As the spreadsheet numbered it then. */
  row: string;
}

export type PlaytestTask = "playtest" | "sweep" | "decks" | "balance";

export interface PlaytestChart {
  title: string;
  caption: string;
  /** Markup, in which all of the user's text is escaped. */
  svg: string;
}

export interface ProposedEdit {
  name: string;
  column: string;
  before: string;
  after: string;
  result: string;
}

export interface PlaytestStatus {
  running: boolean;
  task: PlaytestTask;
  stage: string;
  done: number;
  total: number;
  lines: string[];
  /** Each one's gap from fair and its flag, by `deck:key`. */
  cards: Record<string, [number, "strong" | "weak" | null]>;
  charts: PlaytestChart[];
  edits: ProposedEdit[];
  canApply: boolean;
  error: string;
  hasReport: boolean;
  /** Whether the cards or the rules have changed since. */
  stale: boolean;
}

export interface Topics {
  welcome?: WelcomeInfo | null;
  project?: ProjectInfo;
  file?: FileContents;
  decks?: DeckInfo[];
  face?: FaceInfo;
  stale?: boolean;
  problems?: ProblemInfo[];
  /** What the print checks say, by card. */
  badges?: Record<number, string[]>;
  checking?: boolean;
  progress?: ExportProgress;
  notes?: PinnedNote[];
  rules?: RulesInfo | null;
  playtest?: PlaytestStatus;
  notice?: string;
  /** The report of an import, by line. */
  imported?: string[];
}

export interface CanvasScene {
  strokes: DisplayList;
  /** Back to front, each before those inside it. */
  layers: LayerInfo[];
  /** The size of the script's unit. */
  unit: Point;
  /** Why the card cannot be edited by hand, if it cannot. */
  locked: string;
  selected: string[];
  /** Of the last shape that is selected. */
  properties: PropertyState[];
}

/** What the page is looking at. */
export interface CanvasView {
  /** As the page has them, saved or not. */
  scripts: Record<string, string>;
  card: Integer;
  side: Side;
  selected: string[];
  /** Whether edits must leave lets and styles as they are. */
  alone: boolean;
}

export interface GestureOutcome {
  /** Those that change. The page saves them. */
  scripts: Record<string, string>;
  scene: CanvasScene;
  /** The other shapes of this face that change. */
  also: string[];
  /** What is changed beyond the shape's own lines, and what else that affects. */
  note: string;
}

export interface MoveShapes {
  type: "move";
  by: Record<string, [number, number]>;
}

export interface ResizeShape {
  type: "resize";
  id: string;
  factors: [number, number];
  /** The point that stays, as shares of the way across and down the shape's box. */
  fixed: [number, number];
}

export interface RotateShape {
  type: "rotate";
  id: string;
  /** Clockwise about its middle. */
  degrees: number;
}

export interface MoveLineEnd {
  type: "end";
  id: string;
  end: 0 | 1;
  by: [number, number];
}

export interface SetProperty {
  type: "set";
  ids: string[];
  name: string;
  to: "value" | "column" | "formula" | "default";
  value: boolean | number | string;
}

export interface AddShape {
  type: "add";
  /** A shape's word; or with a `column`, empty for the shape that suits it. */
  kind: string;
  at: [number, number];
  content: string;
  column: string;
  on_dark: boolean;
}

export interface DuplicateLayers {
  type: "duplicate";
  ids: string[];
}

export interface GroupLayers {
  type: "group";
  ids: string[];
  kind: "Group" | "Row" | "Column";
}

export interface DeleteLayers {
  type: "delete";
  ids: string[];
}

export interface ReorderLayer {
  type: "reorder";
  id: string;
  target: string;
  in_front: boolean;
}

export interface RenameLayer {
  type: "label";
  id: string;
  label: string;
}

export interface DeckChecks {
  findings: DeckFinding[];
  done: number;
  total: number;
}

/** A linear fade between two points, constant beyond them. */
export type Gradient = [
  start_color: string,
  end_color: string,
  start: Point,
  end: Point,
];

export interface LayerInfo {
  id: string;
  parent: string;
  /** A shape's word, or `Template`, `Repeat` or `If`. */
  kind: string;
  name: string;
  span: SpanInfo;
  repetition: boolean;
  /** The one whose cell it prints, if there is one. */
  column: string;
  /** What it prints, if that is written out in the script. */
  text: string | null;
  shape: ShapeGeometry | null;
}

export interface PropertyState {
  name: string;
  control: "number" | "share" | "switch" | "color" | "choice" | "font" | "text" | "picture" | "icon";
  doc: string;
  words: string[];
  /** Those that can feed it. */
  columns: string[];
  can_be_none: boolean;
  value: boolean | number | string | null;
  /** What `value` is in, if the script gives it in a unit. */
  unit: string;
  /** A length in the script's units as it prints, such as `9 pt`. */
  measure: string;
  step: number;
  /** As it is written; empty if it is not. */
  formula: string;
  /** The one that it reads, if that is all it does. */
  column: string;
  /** Where a change would be made, if not in a plain value of its own. */
  origin: string;
  is_worked_out: boolean;
  removable: boolean;
}

export interface DeckFinding {
  code: string;
  summary: string;
  /** Of the worst card. */
  message: string;
  worst: number;
  name: string;
  layer: SpanInfo | null;
}

export interface ShapeGeometry {
  /** From the shape's own coordinates to the card. */
  matrix: [number, number, number, number, number, number];
  /** From its container's. */
  outer: [number, number, number, number, number, number];
  box: [number, number, number, number];
  rotate: number;
  /** The path to its layer in the display list. */
  item: number[];
  /** The part of its box that a press selects it by. */
  hit: "box" | "oval" | "edge" | "ring" | "line" | "none";
  resize: "free" | "width" | "even" | "ends" | "none";
  /** A Line's, in its own coordinates. */
  ends: Point[];
  clips: boolean;
}
