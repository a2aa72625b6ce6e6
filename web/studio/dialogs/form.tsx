import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Dialog, Paragraph } from "../widgets";
import "./form.css";

/** A few fields and one button. It closes when `submit` succeeds, and shows why if it fails. */
export function FormDialog(props: {
  title: string;
  action: string;
  note: string;
  submit(field: (name: string) => string): Promise<unknown>;
  onClose(): void;
  children?: ComponentChildren;
}) {
  const refusal = useSignal("");
  const isSending = useSignal(false);

  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    if (isSending.value) return;
    const fields = new FormData(event.target as HTMLFormElement);
    isSending.value = true;
    props
      .submit((name) => `${fields.get(name) ?? ""}`.trim())
      .then(props.onClose, ({ message }) => {
        refusal.value = message;
        isSending.value = false;
      });
  }

  return (
    <Dialog title={props.title} class="form" onClose={props.onClose}>
      <form onSubmit={onSubmit}>
        {props.children}
        <Paragraph class={refusal.value ? "error" : ""} text={refusal.value || props.note} />
        <button type="submit" class="primary">
          {props.action}
        </button>
      </form>
    </Dialog>
  );
}

export function TextField(props: { label: string; name: string; initial?: string }) {
  return (
    <label>
      {props.label}
      <input
        name={props.name}
        required
        autocomplete="off"
        defaultValue={props.initial}
        onFocus={(event) => event.currentTarget.select()}
      />
    </label>
  );
}
