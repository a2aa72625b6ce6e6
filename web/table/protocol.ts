// Generated from cardloom.server.table.protocol by `python -m tools.typescript`. Do not edit.
/**
 * The messages between the table's page and its server: JSON on one WebSocket.
 *
 * The page is `./?room=ROOM`, or `./` for the list of games, and the socket is `./socket`. The host's
 * address ends in `#SECRET`, which the page keeps and takes out of the address bar. Seats count from
 * 0. All text is plain text.
 */

/** First on every connection. */
export interface Greeting {
  type: "hello";
  /** From the page's address; null for the list of games. */
  room: unknown;
  /** A newcomer has none, and `welcome` gives one to keep. */
  secret: unknown;
}

export interface DragInfo {
  from: Spot;
  count: number;
  near: string;
  /** The cards' corner, in cards from that of the stack `near`; in a loose one, a card's `at`. */
  at: [number, number];
}

/** Not answered. Send at most 20 a second, and only with other people in the room. */
export interface DragUpdate {
  type: "carry";
  /** null puts the cards back. */
  carry: DragInfo | null;
}

export interface PointerInfo {
  /** The seat whose play area `at` is measured from, or null for the table's centre. */
  seat: number | null;
  at: [number, number];
  /** What it drags, with the centre of the first at `at`. The index -1 is a whole stack. */
  holds?: Spot[];
  /** Whether to draw everyone's eye to the spot. */
  ping?: boolean;
}

/** For a surface. Not answered, and sent as sparingly as `carry`. */
export interface PointerUpdate {
  type: "pointer";
  /** null is off the table, as over one's own hand. */
  pointer: PointerInfo | null;
}

/** Part of every request. After reconnecting, resend those that have no answer. */
export interface RequestId {
  /** Random text. */
  id: string;
}

/** Answered by `done` or `refused`. `seen` is the version of the scene that was shown. */
export type Request =
  | MoveRequest
  | UndoRequest
  | RedoRequest
  | VoteRequest
  | NameRequest
  | ChatRequest
  | SitRequest
  | StandRequest
  | NoteRequest
  | HintRequest
  | WhyRequest
  | PreviewRequest
  | DealRequest
  | RestartRequest
  | AssignRequest
  | SaveRequest
  | SetupRequest
  | LoadRequest
  | DownloadRequest
  | OpenRequest;

export interface MoveRequest {
  type: "move";
  move: MoveInfo;
  seen: number;
}

export interface UndoRequest {
  type: "undo";
  seen: number;
}

export interface RedoRequest {
  type: "redo";
  seen: number;
}

export interface VoteRequest {
  type: "vote";
  agree: boolean;
}

export interface NameRequest {
  type: "name";
  name: string;
}

export interface ChatRequest {
  type: "chat";
  text: string;
}

export interface SitRequest {
  type: "sit";
  /** By default, the first open one. */
  seat?: number;
  name?: string;
}

export interface StandRequest {
  type: "stand";
}

export interface NoteRequest {
  type: "note";
  seen: number;
  text: string;
  /** As in a move. */
  card?: unknown;
  /** The card's, by which it is known if it has left the writer's sight meanwhile. */
  picture?: string;
}

/** Answered with `hint`, unless there is no move or the table changes first. */
export interface HintRequest {
  type: "hint";
}

/** Refused with the reason that a card has no move to a place, if there is one to give. */
export interface WhyRequest {
  type: "why";
  seen: number;
  card: unknown;
  /** Both are as in a move. */
  onto?: unknown;
}

/** Answered with `preview`, whose picture lasts until the next one. */
export interface PreviewRequest {
  type: "preview";
  move: MoveInfo;
  seen: number;
}

/** The host's, as are the rest. Once a game is over, any player may send it bare. */
export interface DealRequest {
  type: "deal";
  options?: Record<string, unknown>;
  seed?: string;
  seats?: number;
  /** If there has been a deal since, that one stands. */
  seen?: number;
}

/** The same deal again. */
export interface RestartRequest {
  type: "restart";
  seen?: number;
}

/** Give a seat to a bot, or with none open it. Whoever sat there becomes a spectator. */
export interface AssignRequest {
  type: "assign";
  seat: number;
  bot?: string;
}

/** Answered with `file`. */
export interface SaveRequest {
  type: "save";
}

/** Write the table, as it is arranged, into the project's settings. */
export interface SetupRequest {
  type: "setup";
}

export interface LoadRequest {
  type: "load";
  text: string;
}

/** Answered with `link`, which works once. */
export interface DownloadRequest {
  type: "download";
  format: FileFormat;
}

/** From the list of games; answered with `room`. With no options, its last game resumes. */
export interface OpenRequest {
  type: "open";
  game: string;
  options?: Record<string, unknown>;
  seed?: string;
  seats?: number;
}

export type FileFormat = "ddd" | "pdf" | "csv";

export interface OptionInfo {
  name: string;
  help: string;
  /** Empty for a switch, or for any number or text: see the type of `value`. */
  choices: readonly Value[];
  value: Value;
}

export interface GameInfo {
  /** For `open`. */
  name: string;
  title: string;
  /** Blank lines separate its paragraphs. */
  rules: string;
  /** The least and the most. */
  seats: [number, number];
  options: OptionInfo[];
  bots: string[];
  hints: boolean;
  takesNotes: boolean;
  /** The opposite of `hints`, for older clients. */
  free: boolean;
}

export interface UnfinishedInfo {
  room: string;
  title: string;
  /** Its seats and options. */
  details: string;
  /** In seconds since 1970. */
  changed: number;
}

export interface SeatInfo {
  kind: "open" | "person" | "bot";
  name: string;
  /** False for a person with no connection. */
  present: boolean;
}

/** A request to undo, which needs everyone's consent. */
export interface VoteInfo {
  text: string;
  waitingFor: number[];
  /** Their `no` withdraws it. */
  asker: number;
}

export interface ViewerInfo {
  name: string;
  /** A guest arrives with none. */
  seat: number | null;
  host: boolean;
}

export interface InvitationInfo {
  url: string;
  /** A picture's address. */
  qr: string;
  /** It works only on this machine. */
  local: boolean;
}

export interface RoomInfo {
  /** Its options hold this game's values. */
  game: GameInfo;
  /** The cards are dealt already; play waits for an open seat when its turn comes. */
  seats: SeatInfo[];
  spectators: string[];
  you: ViewerInfo;
  invitation: InvitationInfo;
  vote: VoteInfo | null;
  /** Whether `sit` adds a seat when all are taken. */
  canGrow: boolean;
  hasLog: boolean;
  downloads: FileFormat[];
  /** For the host: the first error in the project as it is now saved. */
  mistake?: string;
}

/** Across and down. */
export type Pair = [number, number];

/** A stack's name, and an index from its bottom card. */
export type Spot = [string, number];

export type Value = string | number | boolean;

export type Side = "north" | "south" | "west" | "east" | "center";

/** A part of the screen. It is named here so that the page has the type. */
export type Zone = "hand" | "pile" | "market" | "stage" | "row" | "field";

/** Send it back as it came. A card is `{stack, index}`. */
export interface MoveInfo {
  kind: string;
  card?: unknown;
  onto?: unknown;
  args?: Record<string, unknown>;
}

export interface NoteInfo {
  by: string;
  text: string;
}

export interface NumberInfo {
  name: string;
  value: number;
  /** Present only if it differs. */
  printed?: number;
}

export interface CardInfo {
  /** The relative address of an SVG of its face, or of its back. What it shows never changes. */
  picture: string;
  /** Absent for a hidden card. */
  label?: string;
  notes?: NoteInfo[];
  /** Its public variables, such as damage. */
  vars?: Record<string, unknown>;
  /** Its cost, attack and so on, as they now are. */
  numbers?: NumberInfo[];
  /** In a loose stack: its place, from 0 to 1. */
  at?: Pair;
  /** Instead of `at`: its centre, measured as its stack's `placement` is. */
  mm?: Pair;
  /** Among the surface's `shapes`. */
  shape?: number;
  /** Degrees clockwise. */
  angle?: number;
}

export interface FanInfo {
  cards: number;
  gravity: Side;
  step: number;
}

/** As `Spread` in Python. Lengths are in cards. */
export interface SpreadInfo {
  gravity: Side;
  size: Pair;
  /** The least and the most. */
  step: Pair;
  fan?: FanInfo;
  compact?: boolean;
  locked?: boolean;
  margin?: Pair;
}

export interface LookInfo {
  /** Inside an empty stack's outline. An icon is white on clear. */
  picture?: string;
  /** Instead of a picture. */
  word?: string;
  /** No outline when empty. */
  bare?: boolean;
  /** A CSS colour, as is `highlight`. */
  ink?: string;
  highlight?: string;
}

export interface StackInfo {
  /** For a screen reader: `column 3`, `hand`. */
  title: string;
  owner: number | null;
  private: boolean;
  /** In cards, within the middle or the owner's area. null is not drawn. */
  at: Pair | null;
  spread: SpreadInfo;
  look: LookInfo;
  /** Bottom first. */
  cards: CardInfo[];
  label: string;
  lit: boolean;
  /** The counts of top cards that may be picked up, whether or not they have a target. */
  lifts: readonly number[];
  /** Whether to send `{kind: "double_click", onto: NAME}`. */
  doubleClick: boolean;
  /** Its cards lie anywhere within it. */
  loose?: boolean;
  /** A mouse that rests on a card enlarges it. */
  zooms?: boolean;
  /** If stacks have zones, those place them instead of `at`. */
  zone?: Zone;
  /** On a surface, a stack without one is not drawn. */
  placement?: PlacementInfo;
}

export interface SeatTarget {
  seat: number;
}

/** A listed move. With `from` and `to` it is a drag, with one a click, with neither a button. */
export interface ChoiceInfo {
  move: MoveInfo;
  text: string;
  from?: Spot;
  /** How many cards move, from `from` upward; 1 if absent. */
  count?: number;
  to?: Spot | string | SeatTarget;
}

/** One of a question's options. */
export interface AnswerInfo {
  /** Picks it, or takes the pick back. */
  move: MoveInfo;
  text: string;
  /** The card, pile or seat. A word or a number has none. */
  to?: Spot | string | SeatTarget;
  /** Its place among the picks, from 1. */
  picked?: number;
  /** A card that lies on no stack. */
  card?: CardInfo;
}

/** The viewer's own open question. */
export interface QuestionInfo {
  prompt: string;
  /** `Pick 3`, `1 of up to 2 picked`. */
  progress: string;
  ordered: boolean;
  answers: AnswerInfo[];
  /** The card that it is asked for. */
  about: CardInfo | null;
  /** Whether it may end before the most are picked. */
  hasDone: boolean;
  /** Given once enough are. */
  done: MoveInfo | null;
}

export interface LabelWidget {
  type: "label";
  text: string;
  owner?: number;
}

export interface CounterWidget {
  type: "counter";
  name: string;
  value: string | number;
  owner?: number;
}

export interface ButtonWidget {
  type: "button";
  label: string;
  move: MoveInfo;
  enabled: boolean;
  confirm?: string;
}

/** A choice with no gesture is among the buttons as well. */
export type WidgetInfo = LabelWidget | CounterWidget | ButtonWidget;

/** A seat, or a team. */
export interface ScoreInfo {
  seats: readonly number[];
  score: string;
  won: boolean;
}

export interface ResultInfo {
  headline: string;
  /** A solitaire that is `stuck` still takes moves. */
  outcome: "won" | "lost" | "draw" | "watched" | "stuck";
  reason: string;
  /** The winners first. */
  scores?: ScoreInfo[];
}

/** A move, or `more` actions. */
export interface ActionInfo {
  label: string;
  move?: MoveInfo;
  key?: string;
  fields?: readonly FormField[];
  more?: ActionInfo[];
  only?: "seen" | "hidden" | "locked" | "unlocked" | "fanned" | "squared" | "filled";
  /** Whether to ask for a `preview` as its fields change. */
  preview?: boolean;
}

export interface StackMenuInfo {
  /** Add the `card` to the move, or for the top of a pile the argument `source`. */
  cards: ActionInfo[];
  stack: ActionInfo[];
  click?: MoveInfo;
  /** Add the card, and the argument `at` or `index`. */
  drop?: MoveInfo;
}

/** Moves that are not listed. */
export interface MenusInfo {
  stacks: Record<string, StackMenuInfo>;
  table: ActionInfo[];
  buttons: ActionInfo[];
  /** Changes one's own counter, given its `name` and `by`. */
  score: MoveInfo;
  /** Add the arguments `cards` and `stacks`. Among `cards`, a stack's name is its top one. */
  selection: ActionInfo[];
  /** Add a loose stack as `onto`, and the argument `mm`. */
  felt: ActionInfo[];
  /** A drop. Add as for a selection, and `onto` or the argument `points`: `[stack, x, y]` each. */
  carry: MoveInfo | null;
}

export interface TrayCardInfo {
  card: CardInfo;
  caption?: string;
  /** Where it lies, if that stack's actions apply to it. */
  spot?: Spot;
}

/** Cards shown apart from the table: a search, a revealed hand, a vote. */
export interface TrayInfo {
  title: string;
  text: string;
  exhibits: TrayCardInfo[];
  buttons: ActionInfo[];
}

export interface DiceInfo {
  values: readonly number[];
  sides: number;
  /** How many there have been. */
  rolls: number;
}

/** All but the stacks. */
export interface SceneInfo {
  /** Quote it as `seen`. It grows with every change. */
  version: number;
  /** In millimetres. */
  cardSize: Pair;
  /** In the order to give them as hints. */
  choices: ChoiceInfo[];
  widgets: WidgetInfo[];
  question: QuestionInfo | null;
  waitingFor: number[];
  moveCount: number;
  canUndo: boolean;
  canRedo: boolean;
  result: ResultInfo | null;
  /** Given only in a one-seat game, or once the game is over. */
  seed: string | null;
  menus: MenusInfo | null;
  tray: TrayInfo | null;
  dice: DiceInfo | null;
  surface: SurfaceInfo | null;
}

export type Cause = "join" | "deal" | "move" | "undo" | "redo" | "edit";

/** Only the stacks that changed, and of those only the fields that changed. */
export type StackChanges = Record<string, Partial<StackInfo>>;

/**
 * For the stacks whose ids changed, each card's `[id, was]`, bottom first.
 *
 * An id is the viewer's own. It is reissued when the card is shuffled or leaves sight, and `was` is
 * then the one that it replaces.
 */
export type IdChanges = Record<string, readonly ([number, number | null])[]>;

export type ServerMessage =
  | WelcomeMessage
  | GamesMessage
  | RoomMessage
  | SceneMessage
  | DoneMessage
  | RefusedMessage
  | DragMessage
  | PointerMessage
  | ChatMessage
  | FaultMessage
  | GoodbyeMessage;

/** Followed by `room` and a fresh `scene`, or by `games`. */
export interface WelcomeMessage {
  type: "welcome";
  secret: string;
}

export interface GamesMessage {
  type: "games";
  games: GameInfo[];
  /** The latest first. */
  unfinished: UnfinishedInfo[];
}

export interface RoomMessage {
  type: "room";
  room: RoomInfo;
}

export interface FlashInfo {
  stack: string;
  count: number;
}

export interface SceneMessage {
  type: "scene";
  cause: Cause;
  /** Builds on the last frame. */
  stacks: StackChanges;
  changes: Partial<SceneInfo>;
  /** One for each of `frames`, and the last for `stacks`. */
  ids: IdChanges[];
  /** Who caused it. */
  seat?: number;
  /** Forget the scene and the log first: everything follows. */
  fresh?: boolean;
  /** Steps on the way, to animate in order. Each builds on the one before. */
  frames?: StackChanges[];
  /** Like `ids`, if stacks come or go: the names of all that there now are, in order. */
  names?: (string[] | null)[];
  /** Lines to add. */
  log?: string[];
  flashes?: FlashInfo[];
}

export interface FileInfo {
  name: string;
  text: string;
}

export interface LinkInfo {
  name: string;
  address: string;
}

export interface PreviewInfo {
  picture: string;
  values: Record<string, Value>;
}

/** It comes after the scene that the request caused. */
export interface DoneMessage {
  type: "done";
  id: string;
  room?: string;
  file?: FileInfo;
  link?: LinkInfo;
  preview?: PreviewInfo;
  /** The move of one of the scene's choices. */
  hint?: MoveInfo;
  /** What an opening setup was saved without. */
  unsaved?: string[];
}

export interface RefusedMessage {
  type: "refused";
  /** As it was sent. */
  id: unknown;
  reason: string;
  code: string;
  /** For a programmer: the part of the request that does not fit its type. */
  detail?: string;
}

/** Another seat's drag, of the cards in one's own scene. That seat's next move ends it too. */
export interface DragMessage {
  type: "carry";
  seat: number;
  carry: DragInfo | null;
}

/** Another seat's pointer. That seat's next move lets go of what it holds. */
export interface PointerMessage {
  type: "pointer";
  seat: number;
  pointer: PointerInfo | null;
}

/** It is in the log too. */
export interface ChatMessage {
  type: "chat";
  name: string;
  text: string;
}

/** The game's code raised. Only the host is told the file and line. */
export interface FaultMessage {
  type: "fault";
  text: string;
}

/** Show the reason and do not reconnect. After any other close, reconnect. */
export interface GoodbyeMessage {
  type: "goodbye";
  reason: string;
}

/** How a stack lies on a surface. Lengths are in millimetres. */
export interface PlacementInfo {
  kind: "pile" | "row" | "bag" | "supply" | "board" | "die" | "counter" | "label" | "hand" | "area" | "middle";
  /** The seat whose play area `at` is measured from, if not from the table's centre. */
  seat: number | null;
  at: Pair;
  size: Pair;
  /** Its key among the menus' `stacks`. Add the stack as `onto` to moves there that lack one. */
  menu: string;
  angle?: number;
  fanned?: boolean;
  locked?: boolean;
  /** A row's length, or a die's sides. */
  number?: number;
  /** What a die or a counter shows. */
  value?: number;
  rolls?: number;
  /** Where pieces settle, from its centre. */
  snaps?: readonly Pair[];
  /** How far each of those draws a piece. */
  reach?: number;
}

/** Asks for one argument of a move. */
export interface FormField {
  name: string;
  label: string;
  value: string | number;
  least: number;
  /** Of a number, or of a text's length. */
  most: number;
  /** Values, with their labels. */
  choices: readonly ([string | number, string])[];
}

/** A table in millimetres. Each viewer has the first of the `seats`, and the rest follow. */
export interface SurfaceInfo {
  /** The centres of the play areas. */
  seats: readonly Pair[];
  /** The left, top, width and height of a seat's mat, from the centre of its play area. */
  mat: [number, number, number, number];
  /** The same of the shared part, from the table's centre. */
  middle: [number, number, number, number];
  shapes: readonly PieceShapeInfo[];
}

export interface PieceShapeInfo {
  size: Pair;
  /** SVG path data from its top left corner, unless it is a plain card. */
  outline?: string;
}
