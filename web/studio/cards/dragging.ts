// Things that are dragged onto the canvas from elsewhere in the page.
export const DRAGGED_TYPE = "application/x-cardloom-shape";

export interface Dragged {
  kind?: string;
  content?: string;
  column?: string;
  sheet?: string;
}

/** The attributes of an element that adds this to the card where it is dropped. */
export function draggable(what: Dragged) {
  return {
    draggable: true,
    onDragStart(event: DragEvent) {
      event.dataTransfer?.setData(DRAGGED_TYPE, JSON.stringify(what));
    },
  };
}

export const draggableColumn = (sheet: string, column: string) => draggable({ sheet, column });

/** Whether these are pictures over the canvas, which places them as well as adding them. */
export function isForCanvas({ target, dataTransfer }: DragEvent): boolean {
  const items = [...(dataTransfer?.items ?? [])].filter(({ kind }) => kind === "file");
  const arePictures = items.length > 0 && items.every(({ type }) => type.startsWith("image/"));
  return arePictures && target instanceof Element && !!target.closest("[data-canvas]");
}
