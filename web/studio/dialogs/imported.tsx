import { subscribe } from "../server";
import { Dialog, withCode } from "../widgets";

const report = subscribe("imported", []);

/** What `cardloom import` prints: a line for each deck, and indented lines of detail. */
export function ImportReport() {
  if (!report.value.length) return null;
  const close = () => {
    report.value = [];
  };
  return (
    <Dialog title="What was imported" class="imported" onClose={close}>
      <ul>
        {report.value.map((line) => (
          <li class={line.startsWith(" ") ? "detail" : ""}>{withCode(line)}</li>
        ))}
      </ul>
      <footer>
        <span />
        <button type="button" class="primary" autofocus onClick={close}>
          See the cards
        </button>
      </footer>
    </Dialog>
  );
}
