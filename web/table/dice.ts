/** For each face of a die, the cells of a three-by-three grid that have a pip. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** The CSS that places each pip of a face. */
export function pipStyles(face: number): string[] {
  const cells = PIPS[face - 1] ?? [];
  return cells.map((cell) => `grid-area: ${Math.floor(cell / 3) + 1} / ${(cell % 3) + 1}`);
}
