/**
 * What the table page and `cardloom.server.table` say to each other: JSON on one WebSocket.
 *
 * The page is `./?room=ROOM`, or `./` for the list of games, and the socket is `./socket`. The
 * host's address ends in `#SECRET`: keep the secret and take it out of the address bar, so that a
 * copied address is only an invitation. Seats count from 0. All text is plain text. A field marked
 * `?` is left out when it would be empty, false or the default.
 */

export type Pair = [x: number, y: number];
/** A stack's name, and an index from its bottom card. */
export type Spot = [stack: string, index: number];
/** A relative address of an SVG of the card's shape. What it shows never changes. */
export type Picture = string;
/** Opaque: send it back as it came. */
export type Move = { kind: string; card?: unknown; onto?: unknown; args?: Record<string, unknown> };
export type Value = string | number | boolean;

// The scene

export type Gravity = "north" | "south" | "west" | "east" | "center";

/** Cards have no ids. To animate, match faces by picture, and hidden cards by the stacks' sizes. */
export interface Card {
  /** Its face, or its back if it is hidden. */
  picture: Picture;
  /** Absent for a hidden card. */
  label?: string;
  /** Its public variables, such as damage. */
  vars?: Record<string, unknown>;
  /** In a loose stack: its place, from 0 to 1 across and down, and its degrees clockwise. */
  at?: Pair;
  angle?: number;
  notes?: { by: string; text: string }[];
}

/** As `Spread` in `table/geometry.py`. Lengths are in cards. */
export interface Spread {
  gravity: Gravity;
  size: Pair;
  step: [least: number, most: number];
  fan?: { cards: number; gravity: Gravity; step: number };
  compact?: boolean;
  locked?: boolean;
  margin?: Pair;
}

export interface Look {
  /** Inside an empty stack's outline: a picture (white on clear, if an icon), or else a word. */
  picture?: Picture;
  word?: string;
  /** No outline when empty. */
  bare?: boolean;
  /** CSS colours. */
  ink?: string;
  highlight?: string;
}

export interface Stack {
  /** For a screen reader: `column 3`, `hand`. */
  title: string;
  owner: number | null;
  private: boolean;
  /** In cards, within the middle or the owner's area. null is not drawn. */
  at: Pair | null;
  spread: Spread;
  look: Look;
  /** Bottom first. */
  cards: Card[];
  label: string;
  lit: boolean;
  /** The counts of top cards that may be picked up, whether or not they have a target. */
  lifts: number[];
  /** Whether to send `{kind: "double_click", onto: NAME}`. */
  doubleClick: boolean;
  /** Its cards lie anywhere within it. Only a free table has these. */
  loose?: boolean;
}

/** `from` and `to`: a drag. One of them: a click. Neither: a button. Equal gestures: a menu. */
export interface Choice {
  move: Move;
  text: string;
  from?: Spot;
  /** How many cards travel, from `from` upward; 1 if absent. */
  count?: number;
  to?: Spot | string;
}

/** A choice with no gesture is always among the buttons as well, so draw only these. */
export type Widget =
  | { type: "label"; text: string; owner?: number }
  | { type: "counter"; name: string; value: string | number; owner?: number }
  | { type: "button"; label: string; move: Move; enabled: boolean; confirm?: string };

export interface Result {
  /** `You won` */
  headline: string;
  outcome: "won" | "lost" | "draw" | "watched";
  reason: string;
}

// A free table lists no choices. A drag there is the move `place`, with `card` (or for the top of
// a pile, `source`), `onto`, and `at` or `index`. Everything else comes from menus.

/** Asks for one of a move's `args`. `most` bounds a number, or the length of a text. */
export interface Field {
  name: string;
  label: string;
  value: string | number;
  least: number;
  most: number;
  choices: [value: string | number, label: string][];
}

/** A move, or `more` actions. Among a stack's `cards`, add the card to the move as for a drag. */
export interface Action {
  label: string;
  move?: Move;
  key?: string;
  fields?: Field[];
  more?: Action[];
  only?: "seen" | "hidden";
  /** Whether to ask for a `preview` as its fields change. */
  preview?: boolean;
}

export interface Menus {
  stacks: Record<string, { cards: Action[]; stack: Action[]; click?: Move }>;
  table: Action[];
  buttons: Action[];
  /** Changes one's own counter, given its `name` and `by`. */
  score: Move;
}

export interface Exhibit {
  card: Card;
  caption?: string;
  /** Where it lies, if that stack's actions apply to it. */
  spot?: Spot;
}

/** Cards held up to be seen: a search, a revealed hand, a vote. */
export interface Tray {
  title: string;
  text: string;
  exhibits: Exhibit[];
  buttons: Action[];
}

export interface Dice {
  values: number[];
  sides: number;
  /** How many there have been. */
  rolls: number;
}

export interface Scene {
  /** Quote it as `seen`. It grows with every change. */
  version: number;
  /** A card's width and height in millimetres. */
  cardSize: Pair;
  stacks: Record<string, Stack>;
  /** In the order to give them as hints. */
  choices: Choice[];
  widgets: Widget[];
  /** The seats that have a move to make. */
  waitingFor: number[];
  moveCount: number;
  canUndo: boolean;
  canRedo: boolean;
  result: Result | null;
  /** Told only in a one-seat game, or once the game is over. */
  seed: string | null;
  /** At a free table, for a seated player. */
  menus?: Menus | null;
  tray?: Tray | null;
  dice?: Dice | null;
}

/** Only the stacks that changed, and of those only the fields that changed. */
export type StackChanges = Record<string, Partial<Stack>>;

export interface SceneMessage {
  type: "scene";
  cause: "join" | "deal" | "move" | "undo" | "redo" | "edit";
  /** Who caused it. */
  seat?: number;
  /** Forget the scene and the log first: everything follows. */
  fresh?: boolean;
  /** Moments on the way, to animate in order. Each builds on the one before. */
  frames?: StackChanges[];
  /** Builds on the last frame. */
  stacks: StackChanges;
  /** The other fields that changed. */
  changes: Partial<Omit<Scene, "stacks">>;
  /** Lines to add to the log. */
  log?: string[];
  flashes?: { stack: string; count: number }[];
}

// The room

export interface GameOption {
  name: string;
  help: string;
  /** Empty for a switch, or for any number or text: see the type of `value`. */
  choices: Value[];
  value: Value;
}

export interface GameInfo {
  /** For `open`. */
  name: string;
  title: string;
  /** Paragraphs are parted by blank lines. */
  rules: string;
  seats: [least: number, most: number];
  options: GameOption[];
  bots: string[];
  /** Whether it is played at a free table. */
  free: boolean;
  takesNotes: boolean;
}

export type FileFormat = "ddd" | "pdf" | "csv";

export interface Seat {
  kind: "open" | "person" | "bot";
  name: string;
  /** False for a person with no connection just now. */
  present: boolean;
}

/** A request to undo, which waits for everyone's consent. */
export interface Vote {
  text: string;
  /** The seats that have yet to answer. */
  waitingFor: number[];
}

export interface Room {
  /** Its options hold this game's values. */
  game: GameInfo;
  /** The cards are dealt already; play waits for an open seat when its turn comes. */
  seats: Seat[];
  spectators: string[];
  /** A guest arrives with no seat: ask for a name, and offer to sit or watch. */
  you: { name: string; seat: number | null; host: boolean };
  /** `local` means that it works only on this machine: `--host 0.0.0.0` opens it to a network. */
  invitation: { url: string; qr: Picture; local: boolean };
  vote: Vote | null;
  /** Whether `sit` adds a seat when all are taken. */
  canGrow: boolean;
  downloads: FileFormat[];
  /** For the host: the first error in the project as it is now saved. */
  mistake?: string;
}

// Messages

/**
 * Where carried cards are: their top left corner, in cards from the corner of the stack `near`, or
 * in a loose one as a card's `at`.
 */
export interface Carry {
  from: Spot;
  count: number;
  near: string;
  at: Pair;
}

export type Request =
  | { type: "move"; move: Move; seen: number }
  | { type: "undo"; seen: number }
  | { type: "redo"; seen: number }
  | { type: "vote"; agree: boolean }
  | { type: "name"; name: string }
  /** With no seat, the first open one. */
  | { type: "sit"; seat?: number; name?: string }
  | { type: "stand" }
  /** `card` is as in a move. */
  | { type: "note"; card: unknown; text: string; seen: number }
  /** Answered with `preview`, whose picture lasts until the next one. */
  | { type: "preview"; move: Move; seen: number }
  // The rest are the host's. Once a game is over, any player may also `deal`, with no arguments.
  | { type: "deal"; options?: Record<string, Value>; seed?: string; seats?: number }
  /** The same deal again. */
  | { type: "restart" }
  /** Give a seat to a bot, or with null open it. Whoever sat there now watches. */
  | { type: "assign"; seat: number; bot: string | null }
  /** Answered with `file`. */
  | { type: "save" }
  | { type: "load"; text: string }
  /** Answered with `link`, which works once. */
  | { type: "download"; format: FileFormat }
  /** From the list of games; answered with `room`. With no options, its last game resumes. */
  | { type: "open"; game: string; options?: Record<string, Value>; seed?: string; seats?: number };

export type ClientMessage =
  /** First on every connection. A newcomer has no secret, and `welcome` gives one to keep. */
  | { type: "hello"; room: string | null; secret: string | null }
  /** `id` is random text of up to 40 characters. After reconnecting, resend what has no answer. */
  | (Request & { id: string })
  /** At most 20 a second, and only with other people in the room. null puts the cards back. */
  | { type: "carry"; carry: Carry | null };

export type ServerMessage =
  /** Then `room` and a fresh `scene`, or `games`. */
  | { type: "welcome"; secret: string }
  | { type: "games"; games: GameInfo[] }
  | { type: "room"; room: Room }
  | SceneMessage
  /** Answers come after the scene that the request caused. */
  | {
      type: "done";
      id: string;
      room?: string;
      file?: { name: string; text: string };
      link?: { name: string; address: string };
      preview?: { picture: Picture; values: Record<string, Value> };
    }
  | { type: "refused"; id: string; reason: string; code: string }
  /** Another seat's drag. The cards are those of your own scene. Its next move ends it too. */
  | { type: "carry"; seat: number; carry: Carry | null }
  /** The game's code raised. Only the host is told the file and line. It may be several lines. */
  | { type: "fault"; text: string }
  /** Show the reason and do not reconnect. After any other close, reconnect. */
  | { type: "goodbye"; reason: string };
