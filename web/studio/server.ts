import { signal } from "@preact/signals";
import { Socket } from "../common/socket";
import type { CallRequest, Calls, Topics as SomeTopics } from "./protocol";

type Topics = Required<SomeTopics>;
type Incoming =
  { topic: keyof Topics; value: never } | { id: number; result: never; error?: string };
type PendingCall = { resolve(result: never): void; reject(error: Error): void };

const OFFLINE_MESSAGE = "the studio is not running";

/** Null until the first attempt to connect has ended. */
export const online = signal<boolean | null>(null);

const listeners = new Map<keyof Topics, (value: never) => void>();
const pending = new Map<number, PendingCall>();
let lastId = 0;

const socket = new Socket<Incoming, CallRequest>("socket", {
  opened() {
    online.value = true;
  },
  received(message) {
    if ("topic" in message) return listeners.get(message.topic)?.(message.value);
    const caller = pending.get(message.id);
    pending.delete(message.id);
    if (message.error) caller?.reject(new Error(message.error));
    else caller?.resolve(message.result);
  },
  closed() {
    online.value = false;
    for (const caller of pending.values()) caller.reject(new Error(OFFLINE_MESSAGE));
    pending.clear();
  },
});

export function listen<Topic extends keyof Topics>(
  topic: Topic,
  listener: (value: Topics[Topic]) => void,
): void {
  listeners.set(topic, listener);
}

/** A signal that holds a topic's latest value. */
export function subscribe<Topic extends keyof Topics, Initial>(topic: Topic, initial: Initial) {
  const latest = signal<Topics[Topic] | Initial>(initial);
  listen(topic, (value) => {
    latest.value = value;
  });
  return latest;
}

export function call<Name extends keyof Calls>(
  name: Name,
  given: Calls[Name][0],
): Promise<Calls[Name][1]> {
  return new Promise((resolve, reject) => {
    const id = ++lastId;
    if (socket.send({ id, call: name, given })) pending.set(id, { resolve, reject });
    else reject(new Error(OFFLINE_MESSAGE));
  });
}

export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** Returns the response's text. */
export async function post(path: string, body?: Blob): Promise<string> {
  const response = await fetch(path, { method: "POST", body }).catch(() => {
    throw new Error(OFFLINE_MESSAGE);
  });
  const text = await response.text();
  if (!response.ok) throw new Refusal(text, response.status);
  return text;
}

export function iconAddress(code: string): string {
  return `icon?code=${encodeURIComponent(code)}`;
}
