import { signal } from "@preact/signals";
import { Dialog } from "../widgets";
import { listen } from "../server";

const report = signal<string[]>([]);

listen("imported", (lines) => {
  report.value = lines;
});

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
          <li class={line.startsWith(" ") ? "detail" : ""}>
            {line.split("`").map((part, at) => (at % 2 ? <code>{part}</code> : part))}
          </li>
        ))}
      </ul>
      <footer>
        <span>
          To choose otherwise, see <code>cardloom import --help</code>
        </span>
        <button type="button" class="primary" autofocus onClick={close}>
          See the cards
        </button>
      </footer>
    </Dialog>
  );
}
