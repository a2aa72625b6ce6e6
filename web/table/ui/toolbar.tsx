import type { Signal } from "@preact/signals";
import {
  CircleQuestionMark,
  Download,
  Lightbulb,
  type LucideIcon,
  Plus,
  Redo2,
  ScrollText,
  StickyNote,
  Undo2,
  Users,
} from "lucide-preact";
import type { TableProps } from "./parts";
import { Counters } from "./seats";

export type Panel = "help" | "new" | "lobby" | "downloads";

interface Props extends TableProps {
  panel: Signal<Panel | undefined>;
  showsLog: Signal<boolean>;
}

export function Toolbar({ player, room, scene, panel, showsLog }: Props) {
  const several = room.seats.length > 1;
  const seated = room.you.seat !== null;
  const open = (which: Panel) => () => {
    panel.value = which;
  };
  const toggleLog = () => {
    showsLog.value = !showsLog.value;
  };
  const moves = { type: "counter", name: "Moves", value: scene.moveCount } as const;
  return (
    <header class="toolbar">
      <h1>{room.game.title}</h1>
      <Counters widgets={several ? scene.widgets : [moves, ...scene.widgets]} />
      <nav aria-label="Game">
        {seated && (
          <>
            <Tool
              icon={Undo2}
              name="Undo"
              off={!scene.canUndo}
              act={() => player.undoOrRedo("undo")}
            />
            {(!several || scene.canRedo) && (
              <Tool
                icon={Redo2}
                name="Redo"
                off={!scene.canRedo}
                act={() => player.undoOrRedo("redo")}
              />
            )}
            {room.game.hints && (
              <Tool icon={Lightbulb} name="Hint" off={!!scene.result} act={() => player.hint()} />
            )}
            {room.game.takesNotes && (
              <Tool icon={StickyNote} name="Note" act={() => player.menus.writeNote()} />
            )}
          </>
        )}
        {room.hasLog && <Tool icon={ScrollText} name="Log" on={showsLog.value} act={toggleLog} />}
        {(several || !seated) && <Tool icon={Users} name="Players" act={open("lobby")} />}
        {room.you.host && room.downloads.length > 0 && (
          <Tool icon={Download} name="Download" act={open("downloads")} />
        )}
        {room.you.host && <Tool icon={Plus} name="New game" act={open("new")} />}
        <Tool icon={CircleQuestionMark} name="Rules" act={open("help")} />
      </nav>
    </header>
  );
}

function Tool(props: { icon: LucideIcon; name: string; off?: boolean; on?: boolean; act(): void }) {
  return (
    <button
      type="button"
      class="quiet"
      title={props.name}
      aria-label={props.name}
      aria-pressed={props.on}
      disabled={props.off}
      onClick={props.act}
    >
      <props.icon size={18} />
      <span>{props.name}</span>
    </button>
  );
}
