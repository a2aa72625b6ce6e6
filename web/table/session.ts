// The connection to a room, and all that the server has told us about it.

import { batch, signal } from "@preact/signals";
import { Socket } from "../common/socket";
import { readStored, writeStored } from "../common/storage";
import type {
  DoneMessage,
  DragInfo,
  DragUpdate,
  GameInfo,
  Greeting,
  PointerInfo,
  PointerUpdate,
  RefusedMessage,
  Request,
  RequestId,
  RoomInfo,
  SceneMessage,
  ServerMessage,
  UnfinishedInfo,
} from "./protocol";
import { applyChanges, type Scene, type Stacks } from "./scene";

export type Answer = DoneMessage | RefusedMessage;
type ClientMessage = Greeting | DragUpdate | PointerUpdate | (Request & RequestId);

const MAX_LOG_LINES = 500;
const SECRET_KEY = `cardloom ${location.pathname}`;

export class Session {
  readonly games = signal<GameInfo[]>();
  readonly unfinished = signal<UnfinishedInfo[]>([]);
  readonly room = signal<RoomInfo>();
  readonly scene = signal<Scene>();
  readonly log = signal<string[]>([]);
  readonly online = signal(true);
  /** A short message. Each is a new object, so the same words can be said twice. */
  readonly notice = signal<{ text: string }>();
  readonly fault = signal<string>();
  readonly goodbye = signal<string>();
  /** `frames` ends with the new scene's stacks. */
  onScene = (_message: SceneMessage, _frames: Stacks[]) => {};
  onDrag = (_seat: number, _carry: DragInfo | null) => {};
  onPointer = (_seat: number, _pointer: PointerInfo | null) => {};

  private readonly unanswered = new Map<string, [Request, (answer: Answer) => void]>();
  private readonly socket: Socket<ServerMessage, ClientMessage>;
  private secret = takeSecret();
  private welcomed = false;

  constructor() {
    const room = new URLSearchParams(location.search).get("room");
    this.socket = new Socket("socket", {
      opened: () => this.socket.send({ type: "hello", room, secret: this.secret }),
      received: (message) => batch(() => this.receive(message)),
      closed: () => {
        this.welcomed = this.online.value = false;
      },
    });
  }

  /** The scene, once there is one. */
  get current(): Scene {
    return this.scene.value as Scene;
  }

  get seat(): number | null {
    return this.room.value?.you.seat ?? null;
  }

  /** Whether no other person is here to watch. */
  get isAlone(): boolean {
    const { seats = [], spectators = [] } = this.room.value ?? {};
    const people = seats.filter(({ kind, present }) => kind === "person" && present);
    return people.length + spectators.length < 2;
  }

  /** Sent until it is answered, across reconnections. A refusal's reason is shown unless `quiet`. */
  request(request: Request, { quiet = false } = {}): Promise<Answer> {
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    if (this.welcomed) this.socket.send({ ...request, id });
    return new Promise((resolve) => {
      const answered = (answer: Answer) => {
        if (answer.type === "refused" && !quiet) this.notify(answer.reason);
        resolve(answer);
      };
      this.unanswered.set(id, [request, answered]);
    });
  }

  sendDrag(carry: DragInfo | null): void {
    if (this.welcomed) this.socket.send({ type: "carry", carry });
  }

  sendPointer(pointer: PointerInfo | null): void {
    if (this.welcomed) this.socket.send({ type: "pointer", pointer });
  }

  notify(text: string): void {
    this.notice.value = { text };
  }

  private receive(message: ServerMessage): void {
    switch (message.type) {
      case "welcome":
        this.secret = message.secret;
        writeStored(SECRET_KEY, message.secret);
        this.welcomed = this.online.value = true;
        for (const [id, [request]] of this.unanswered) this.socket.send({ ...request, id });
        break;
      case "games":
        this.games.value = message.games;
        this.unfinished.value = message.unfinished;
        break;
      case "room":
        this.room.value = message.room;
        break;
      case "scene":
        this.applyScene(message);
        break;
      case "done":
      case "refused":
        this.unanswered.get(`${message.id}`)?.[1](message);
        this.unanswered.delete(`${message.id}`);
        break;
      case "carry":
        this.onDrag(message.seat, message.carry);
        break;
      case "pointer":
        this.onPointer(message.seat, message.pointer);
        break;
      case "chat":
        this.notify(`${message.name}: ${message.text}`);
        break;
      case "fault":
        this.fault.value = message.text;
        break;
      case "goodbye":
        this.goodbye.value = message.reason;
        this.socket.close();
    }
  }

  private applyScene(message: SceneMessage): void {
    const before = message.fresh ? undefined : this.scene.value;
    let stacks = before?.stacks ?? {};
    const frames = [...(message.frames ?? []), message.stacks].map((changes, n) => {
      stacks = applyChanges(stacks, changes, message.ids[n], message.names?.[n]);
      return stacks;
    });
    this.scene.value = { ...before, ...message.changes, stacks } as Scene;
    const log = [...(before ? this.log.value : []), ...(message.log ?? [])];
    this.log.value = log.slice(-MAX_LOG_LINES);
    this.onScene(message, frames);
  }
}

/** Move the host's secret out of the address bar, so that a copied address is only an invitation. */
function takeSecret(): string | null {
  const given = location.hash.slice(1);
  if (!given) return readStored(SECRET_KEY);
  if (writeStored(SECRET_KEY, given)) history.replaceState(null, "", location.href.split("#")[0]);
  return given;
}
