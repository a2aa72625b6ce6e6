import type { Signal } from "@preact/signals";
import { ChevronLeft, ChevronRight, type LucideIcon, Search, X } from "lucide-preact";
import type { ComponentChildren, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** Sets what is between backticks as code. */
export function withCode(text: string) {
  return text.split("`").map((part, at) => (at % 2 ? <code>{part}</code> : part));
}

/** For a tooltip, which cannot set code. */
export const withoutCode = (text: string) => text.replaceAll("`", "");

/** A message as a sentence. */
export function Message({ text }: { text: string }) {
  const sentence = /^[a-z]+[ ,]/.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
  return <>{withCode(sentence)}</>;
}

/** A paragraph with a `Message`; nothing if there is no text. */
export function Paragraph({ text, ...rest }: { text?: string; class?: string; role?: "alert" }) {
  return text ? (
    <p {...rest}>
      <Message text={text} />
    </p>
  ) : null;
}

/** A callback that gives a signal its argument. */
export function setter<Value>(target: Signal<Value>): (value: Value) => void {
  return (value) => {
    target.value = value;
  };
}

export function SearchBox({ placeholder, query }: { placeholder: string; query: Signal<string> }) {
  const onInput = (event: { currentTarget: HTMLInputElement }) => {
    query.value = event.currentTarget.value;
  };
  return (
    <label class="search">
      <Search size={14} />
      <input type="search" placeholder={placeholder} value={query.value} onInput={onInput} />
    </label>
  );
}

export function Pager(props: { noun: string; at: number; count: number; goTo(at: number): void }) {
  const { noun, at, count, goTo } = props;
  const [back, forward] = [() => goTo(at - 1), () => goTo(at + 1)];
  return (
    <nav class="pager">
      <IconButton icon={ChevronLeft} label={`Previous ${noun}`} onClick={back} disabled={!at} />
      <span>
        {at + 1} of {count}
      </span>
      <IconButton
        icon={ChevronRight}
        label={`Next ${noun}`}
        onClick={forward}
        disabled={at + 1 >= count}
      />
    </nav>
  );
}

export function IconButton(props: {
  icon: LucideIcon;
  label: string;
  onClick(): void;
  pressed?: boolean;
  disabled?: boolean;
}) {
  return (
    <button
      type="button"
      class="quiet icon-button"
      title={props.label}
      aria-label={props.label}
      aria-pressed={props.pressed}
      disabled={props.disabled}
      onClick={() => props.onClick()}
    >
      <props.icon size={16} />
    </button>
  );
}

export function Segments<Word extends string>(props: {
  label: string;
  words: readonly Word[];
  chosen: Signal<Word>;
}) {
  return (
    <div class="segments" role="group" aria-label={props.label}>
      {props.words.map((word) => (
        <button
          type="button"
          aria-pressed={word === props.chosen.value}
          onClick={() => {
            props.chosen.value = word;
          }}
        >
          {word}
        </button>
      ))}
    </div>
  );
}

export function Tabs(props: {
  names: string[];
  open: string;
  chosen: Signal<string>;
  hasError(name: string): boolean;
}) {
  return (
    <div class="tabs" role="tablist">
      {props.names.map((name) => (
        <button
          type="button"
          role="tab"
          class={props.hasError(name) ? "has-error" : ""}
          aria-selected={name === props.open}
          onClick={() => {
            props.chosen.value = name;
          }}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

export function Dialog(props: {
  title: string;
  class: string;
  onClose(): void;
  children: ComponentChildren;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class={props.class} aria-label={props.title} onClose={props.onClose}>
      {props.children}
      <header>
        <h2>{props.title}</h2>
        <IconButton icon={X} label="Close" onClick={() => dialog.current?.close()} />
      </header>
    </dialog>
  );
}

/** The part of a scrolling element that is in view. */
export function useViewport(scroller: RefObject<HTMLElement | null>, step = 1) {
  const [view, setView] = useState({ top: 0, width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const measure = () => {
      const top = Math.round(element.scrollTop / step) * step;
      const { clientWidth: width, clientHeight: height } = element;
      setView((old) =>
        old.top === top && old.width === width && old.height === height
          ? old
          : { top, width, height },
      );
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener("scroll", measure, { passive: true });
    measure();
    return () => observer.disconnect();
  }, [scroller, step]);
  return view;
}

/** Follow the pointer that is down until it is let go. */
export function drag(move: (event: PointerEvent) => void): void {
  const over = new AbortController();
  const finish = () => over.abort();
  addEventListener("pointermove", move, over);
  addEventListener("pointerup", finish, over);
  addEventListener("pointercancel", finish, over);
}
