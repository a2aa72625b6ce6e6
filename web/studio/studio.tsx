import { effect, type Signal, useSignal } from "@preact/signals";
import {
  BookOpen,
  CodeXml,
  Download,
  FlaskConical,
  Images,
  LayoutGrid,
  Play,
  SlidersHorizontal,
  SunMoon,
  Table2,
  Users,
} from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { clamp } from "../common/dom";
import { isForCanvas } from "./cards/dragging";
import { CardsPane } from "./cards/pane";
import { AssetsDialog, addAssets, ReplaceDialog } from "./dialogs/assets";
import { ExportDialog } from "./dialogs/export";
import { ImportReport } from "./dialogs/imported";
import { InviteDialog } from "./dialogs/invite";
import { PlaytestDialog } from "./dialogs/playtest";
import { RulesDialog } from "./dialogs/rules";
import { SetupDialog } from "./dialogs/setup";
import { EditionChoices } from "./editions";
import { play } from "./play";
import { ScriptPane } from "./script/pane";
import { SheetPane } from "./sheet/pane";
import { droppedFiles, type NamedFile, startFrom } from "./start/dropping";
import { WelcomePage } from "./start/welcome";
import { notify, panes, preference, project, welcome } from "./state";
import { Banners, Notices, StatusBar } from "./status";
import { drag, IconButton, setter } from "./widgets";

const PANE_ICONS = { Script: CodeXml, Cards: LayoutGrid, Sheet: Table2 };
const DIALOGS = {
  assets: AssetsDialog,
  rules: RulesDialog,
  setup: SetupDialog,
  invite: InviteDialog,
  playtest: PlaytestDialog,
  export: ExportDialog,
};

const theme = preference("theme", "");
const scriptShare = preference("script share", 0.28);
const cardsShare = preference("cards share", 0.72);

effect(() => {
  document.documentElement.dataset.theme = theme.value;
  document.title = [project.value?.title, "cardloom studio"].filter(Boolean).join(" · ");
});

function switchTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = (theme.value || system) === "dark" ? "light" : "dark";
  theme.value = other === system ? "" : other;
}

export function Studio() {
  const dropping = useDroppedFiles((files) => (welcome.value ? startFrom : addAssets)(files));
  return (
    <>
      {welcome.value ? <WelcomePage {...welcome.value} /> : project.value && <Workbench />}
      {dropping && !welcome.value && <div class="drop-target">Drop pictures and fonts here</div>}
      <ImportReport />
      <ReplaceDialog />
      <Notices />
    </>
  );
}

function Workbench() {
  const dialog = useSignal<keyof typeof DIALOGS | null>(null);
  const open = setter(dialog);
  const OpenDialog = dialog.value && DIALOGS[dialog.value];
  const { Script, Cards, Sheet } = panes.value;
  return (
    <div class="workbench">
      <header class="toolbar">
        <span class="logo" />
        <h1 title={project.value?.folder}>{project.value?.title}</h1>
        <PaneSwitches />
        <EditionChoices />
        <div class="actions">
          <IconButton icon={SunMoon} label="Light or dark" onClick={switchTheme} />
          <button type="button" onClick={() => open("setup")}>
            <SlidersHorizontal size={16} /> Setup
          </button>
          <button type="button" onClick={() => open("assets")}>
            <Images size={16} /> Assets
          </button>
          <button type="button" onClick={() => open("rules")}>
            <BookOpen size={16} /> Rules
          </button>
          <button type="button" onClick={() => play()}>
            <Play size={16} /> Play
          </button>
          <button type="button" onClick={() => open("invite")}>
            <Users size={16} /> Invite
          </button>
          <button type="button" onClick={() => open("playtest")}>
            <FlaskConical size={16} /> Playtest
          </button>
          <button type="button" class="primary" onClick={() => open("export")}>
            <Download size={16} /> Export
          </button>
        </div>
      </header>
      <Banners />
      <main style={{ "--script": scriptShare.value, "--cards": cardsShare.value }}>
        {Script && <ScriptPane />}
        {Script && (Cards || Sheet) && <Divider share={scriptShare} vertical />}
        {(Cards || Sheet) && (
          <div class="beside-script">
            {Cards && <CardsPane />}
            {Cards && Sheet && <Divider share={cardsShare} />}
            {Sheet && <SheetPane />}
          </div>
        )}
      </main>
      <StatusBar />
      {OpenDialog && <OpenDialog onClose={() => open(null)} />}
    </div>
  );
}

function PaneSwitches() {
  const toggle = (name: keyof typeof PANE_ICONS) => {
    const next = { ...panes.value, [name]: !panes.value[name] };
    if (Object.values(next).includes(true)) panes.value = next;
  };
  return (
    <div class="segments" role="group" aria-label="Panes">
      {(["Script", "Cards", "Sheet"] as const).map((name) => {
        const Icon = PANE_ICONS[name];
        return (
          <button type="button" aria-pressed={panes.value[name]} onClick={() => toggle(name)}>
            <Icon size={15} /> {name}
          </button>
        );
      })}
    </div>
  );
}

function Divider({ share, vertical = false }: { share: Signal<number>; vertical?: boolean }) {
  const set = (value: number) => {
    share.value = clamp(value, 0.15, 0.85);
  };
  const steps: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
  return (
    <div
      class="divider"
      role="separator"
      tabIndex={0}
      aria-label="Resize the panes"
      aria-orientation={vertical ? "vertical" : "horizontal"}
      aria-valuenow={Math.round(share.value * 100)}
      onKeyDown={(event) => set(share.value + 0.03 * (steps[event.key] ?? 0))}
      onPointerDown={(event) => {
        event.preventDefault();
        const box = event.currentTarget.parentElement?.getBoundingClientRect();
        if (!box) return;
        drag(({ x, y }) => set(vertical ? (x - box.x) / box.width : (y - box.y) / box.height));
      }}
    />
  );
}

/** Take files dropped anywhere on the page, and tell whether some are being dragged over it. */
function useDroppedFiles(take: (files: NamedFile[]) => void): boolean {
  const dragging = useSignal(false);
  useLayoutEffect(() => {
    const handle = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      if (isForCanvas(event)) return setter(dragging)(false);
      event.preventDefault();
      event.stopPropagation();
      dragging.value =
        event.type === "dragover" || !!(event.type !== "drop" && event.relatedTarget);
      if (event.type === "drop") void droppedFiles(event.dataTransfer).then(take, notify);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, handle, { capture: true });
    }
  }, []);
  return dragging.value;
}
