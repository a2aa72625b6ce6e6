// Pieces that several panels use.

import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Player } from "../input/player";
import type { RoomInfo } from "../protocol";
import type { Scene } from "../scene";
import type { Session } from "../session";

/** What every panel at a table is given. */
export interface TableProps {
  session: Session;
  player: Player;
  room: RoomInfo;
  scene: Scene;
}

export interface Closable {
  close(): void;
}

export function hasSpace({ seats, canGrow }: RoomInfo): boolean {
  return canGrow || seats.some(({ kind }) => kind === "open");
}

export function Dialog(props: Closable & { title: string; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      aria-label={props.title}
      onClose={props.close}
      onPointerDown={(event) => event.target === dialog.current && props.close()}
    >
      <div class="sheet">
        <h2>{props.title}</h2>
        {props.children}
        <button type="button" class="quiet close" aria-label="Close" onClick={props.close}>
          <X size={18} />
        </button>
      </div>
    </dialog>
  );
}

export function Rules({ text }: { text: string }) {
  return (
    <div class="rules">
      {text.split(/\n\s*\n/).map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
    </div>
  );
}

const submitting = new WeakSet<HTMLFormElement>();

/** A form's handler, given what was entered. Until it has finished, the form is not sent again. */
export function submitted(handle: (form: FormData) => unknown) {
  return async (event: SubmitEvent) => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    if (submitting.has(form)) return;
    submitting.add(form);
    try {
      await handle(new FormData(form));
    } finally {
      submitting.delete(form);
    }
  };
}

export function sentence(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1).replaceAll("_", " ");
}
