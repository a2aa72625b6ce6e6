import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Table } from "../table";
import { ActionBar } from "./action-bar";
import { ActionForm, ActionMenu } from "./actions";
import { CloseLookSheet } from "./close-look";
import { TrayPanel } from "./controls";
import { ignoreSecondClicks } from "./double-clicks";
import { Ending } from "./ending";
import { Games } from "./games";
import { Help } from "./help";
import { Lobby } from "./lobby";
import { NewGame } from "./new-game";
import { Downloads, NoteForm } from "./notes";
import { ChoiceMenu, Fault, Notice, UndoVote, Zoom } from "./overlays";
import { hasSpace } from "./parts";
import { OfferedCards } from "./question";
import { Log, Plates } from "./seats";
import { TabletopControls } from "./tabletop";
import { type Panel, Toolbar } from "./toolbar";

export function App({ table }: { table: Table }) {
  const { session, player } = table;
  useLayoutEffect(ignoreSecondClicks, []);
  const [games, goodbye] = [session.games.value, session.goodbye.value];
  if (goodbye) {
    return (
      <main class="farewell">
        <h1>This table is closed to you</h1>
        <p role="alert">{goodbye}</p>
      </main>
    );
  }
  return (
    <>
      {games ? <Games session={session} games={games} /> : <Playing table={table} />}
      <Notice session={session} />
      <Fault session={session} />
      <div class="screen-reader-only" role="status" aria-live="polite">
        {player.announcement}
      </div>
    </>
  );
}

function Playing({ table }: { table: Table }) {
  const { session, board, player, tabletop } = table;
  const [room, scene] = [session.room.value, session.scene.value];
  const several = (room?.seats.length ?? 1) > 1;
  const panel = useSignal<Panel>();
  const showsLog = useSignal(matchMedia("(min-width: 1100px)").matches);
  const felt = useRef<HTMLElement>(null);
  const close = () => {
    panel.value = undefined;
  };
  useLayoutEffect(() => felt.current?.prepend(board.element, tabletop.surface.element), []);
  useLayoutEffect(() => {
    if (!room) return;
    const open = room.seats.some(({ kind }) => kind === "open");
    if (room.you.seat === null ? hasSpace(room) : open && room.you.host && !scene?.moveCount) {
      panel.value = "lobby";
    }
  }, [room === undefined]);
  const yourTurn = several && scene?.waitingFor.includes(session.seat ?? -1);
  useEffect(() => {
    if (room) document.title = `${yourTurn ? "Your turn · " : ""}${room.game.title}`;
  }, [room, yourTurn]);

  const view = room && scene && { session, player, room, scene };
  const { shown, form, note } = player.menus;
  const sizes = { "--shape": scene?.cardSize.join(" / "), "--room": `${board.size[1]}px` };
  return (
    <div class="playing" style={sizes}>
      {view && <Toolbar {...view} panel={panel} showsLog={showsLog} />}
      <main class="felt" ref={felt}>
        {view && several && !scene.surface && <Plates {...view} boxes={board.plates} />}
        {view && scene.surface && <TabletopControls {...view} tabletop={tabletop} />}
        {view && <UndoVote {...view} />}
        {view && scene.result && (
          <Ending
            {...view}
            result={scene.result}
            board={scene.surface ? tabletop.surface : board}
          />
        )}
        {view && scene.tray && <TrayPanel {...view} tray={scene.tray} felt={board.element} />}
        {view && scene.question && (
          <OfferedCards
            {...view}
            key={scene.question.prompt}
            question={scene.question}
            board={board}
          />
        )}
        {room?.mistake && (
          <p class="mistake" role="alert">
            <b>Your last edit has a mistake.</b> {room.mistake}
          </p>
        )}
        {view && shown.value && <ActionMenu {...view} menu={shown.value} felt={board.element} />}
        <Zoom player={player} felt={board.element} />
        <ChoiceMenu player={player} felt={board.element} />
      </main>
      {view && <ActionBar {...view} felt={board.element} join={() => (panel.value = "lobby")} />}
      {room?.hasLog && showsLog.value && <Log session={session} />}
      {view && panel.value === "help" && <Help {...view} close={close} />}
      {view && player.closeLook.value && <CloseLookSheet {...view} look={player.closeLook.value} />}
      {view && form.value && <ActionForm {...view} {...form.value} />}
      {view && note.value && <NoteForm {...view} {...note.value} />}
      {view && panel.value === "downloads" && <Downloads {...view} close={close} />}
      {view && panel.value === "new" && <NewGame {...view} close={close} />}
      {view && panel.value === "lobby" && <Lobby {...view} close={close} />}
    </div>
  );
}
