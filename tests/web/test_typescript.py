"""The TypeScript that is generated from the servers' message types."""

import importlib

from tests.web import messages
from tools.typescript import OUTPUTS, ROOT, typescript

EXPECTED = """\
/** Sample messages. */

export type Side = "front" | "back";

/** Across and down. */
export type Pair = [number, number];

export type Value = string | number | boolean;

export type Suit = "h" | "s";

/**
 * Take a seat.
 *
 * With no seat, the first open one.
 */
export interface Sit {
  type: "sit";
  /** Random text. */
  requestId: string;
  seat?: number;
  at?: Pair | null;
}

export interface Stand {
  type: "stand";
  /** Random text. */
  requestId: string;
}

export type Request = Sit | Stand;

export type Spot = [
  stack: string,
  index: number,
];

export interface Look {
  suit: Suit;
  word?: string;
}

export interface Pile {
  piles: (Pile | Spot)[];
  rows: readonly (readonly string[])[];
  looks: Partial<Record<Side, Look>>;
  variables: Record<string, unknown>;
  value: Value | null;
}
"""


def test_each_kind_of_type_is_translated():
    assert typescript(messages).partition("\n")[2] == EXPECTED


def test_the_generated_files_are_current():
    for module, file in OUTPUTS.items():
        written = (ROOT / file).read_text(encoding="utf-8")
        assert written == typescript(importlib.import_module(module)), (
            f"{file} is stale: run `python -m tools.typescript`"
        )
