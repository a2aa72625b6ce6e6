/** What passes between the page and `cardloom.server.studio`. */

/** A file's rows of cells. A script has one cell to a line. */
export type Rows = readonly (readonly string[])[];
export type Side = "front" | "back";

export interface Splice {
  at: number;
  count: number;
  rows: Rows;
}

export interface Span {
  file: string;
  line: number;
  column: number;
  length: number;
}

/** `row` counts from 1 under the header. */
export interface Cell {
  sheet: string;
  row: number;
  column: string;
}

export interface Place {
  span: Span | null;
  cell: Cell | null;
}

export interface Problem extends Place {
  code: string;
  severity: "error" | "warning";
  message: string;
  fix: string;
  where: string;
  card: number | null;
  cards: number;
}

export interface Column {
  name: string;
  type: "text" | "number" | "enum" | "bool" | "color";
  cases: string[];
  /** Where it is in the file's rows, if it is there. */
  position: number | null;
}

export interface Sheet {
  name: string;
  file: string;
  /** Why it cannot be edited, if it cannot. */
  locked: string;
  header: number;
  /** What to add to a row's index for the number that a spreadsheet shows. */
  offset: number;
  columns: Column[];
}

export interface Project {
  title: string;
  folder: string;
  texts: string[];
  sheets: Sheet[];
  assets: { name: string; picture: string }[];
  fonts: string[];
}

export interface Welcome {
  folder: string;
  templates: string[];
  bundle: string;
}

export interface Deck {
  name: string;
  sheet: string;
  width: number;
  height: number;
  bleed: number;
  safe: number;
  cutShort: boolean;
  cards: [name: string, row: number, key: string][];
}

type Point = [number, number];
export type Paint = string | [first: string, last: string, start: Point, end: Point];

/** What `typeset.drawing` has, with each outline given by its number. */
export type Item =
  | { items: Item[]; matrix: [...Point, ...Point, ...Point]; clip: number | null; opacity: number }
  | { words: [outline: number, along: number][]; at: [...Point, size: number]; fill: string }
  | { picture: string; box: [...Point, ...Point] }
  | {
      outline: number;
      fill: Paint | null;
      evenOdd: boolean;
      stroke: {
        paint: Paint;
        width: number;
        dash: number;
        gap: number | null;
        round: boolean;
      } | null;
    };

export interface Strokes {
  items: Item[];
  /** Those that no earlier face has used, as SVG path data or as other outlines, moved. */
  outlines: Record<number, string | [number, ...Point][]>;
}

/** Cards are known by their index in the whole project. */
export interface Face {
  card: number;
  side: Side;
  strokes: Strokes;
  /** Why the card is a placeholder, if it is one. */
  reason: string;
}

export interface Choice {
  label: string;
  kind: string;
  detail: string;
  doc: string;
  after: string;
}

export type OptionValue = string | number | boolean | number[];

export interface ExportOption {
  name: string;
  kind: "switch" | "choice" | "length" | "whole" | "offset" | "paper" | "address";
  help: string;
  formats: string[];
  choices: string[];
  limits: [number, number];
}

export interface ExportForm {
  formats: { name: string; help: string; drawn: boolean }[];
  options: ExportOption[];
  /** PDFs that a reprint can be compared with. */
  printed: string[];
}

export interface ExportRequest {
  kind: string;
  cards: string;
  since: string;
  out: string;
}

export interface Preview {
  values: Record<string, OptionValue>;
  /** Options that have no effect now, each with the reason. */
  idle: Record<string, string>;
  picture: string;
  pages: number;
  refusal: string;
}

export interface Exported {
  path: string;
  summary: string;
  notes: string[];
  download: string;
}

export interface Playtest {
  running: boolean;
  stage: string;
  done: number;
  total: number;
  lines: string[];
  /** By `deck:key`. */
  cards: Record<string, [effect: number, flag: "strong" | "weak" | null]>;
  error: string;
  hasReport: boolean;
}

export interface Topics {
  playtest: Playtest;
  /** What players pinned to cards. `row` is the spreadsheet's number at the time. */
  notes: Record<"card" | "note" | "player" | "deck" | "key" | "row", string>[];
  welcome: Welcome | null;
  project: Project;
  decks: Deck[];
  stale: boolean;
  problems: Problem[];
  /** What the print checks say, by card. */
  badges: Record<number, string[]>;
  checking: boolean;
  face: Face;
  file: { file: string; version: string; rows: Rows };
  progress: { stage: string; done: number; total: number };
  notice: string;
}

/** Each call's arguments and result. */
export interface Calls {
  save: [Splice & { file: string; version: string }, string | null];
  show: [{ faces: [number, Side][]; dpi: number }, null];
  shape_at: [{ card: number; side: Side; x: number; y: number }, Place & { corners: number[][] }];
  complete: [{ file: string; text: string; at: number }, { typed: number; choices: Choice[] }];
  explain: [{ file: string; text: string; at: number }, Choice | null];
  rename: [{ sheet: string; column: string; name: string }, null];
  icons: [{ words: string }, string[]];
  start: [{ template: string }, null];
  playtest: [{ games: number }, null];
  stop_playtest: [object, null];
  export_form: [object, ExportForm];
  keep_option: [{ name: string; value: OptionValue }, null];
  preview: [{ kind: string; cards: string; page: number }, Preview];
  export: [ExportRequest, Exported];
}
