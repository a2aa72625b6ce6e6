import assert from "node:assert/strict";
import { test } from "node:test";
import { shortcutKey } from "./shortcuts";

test("a shortcut goes by its letter, or in another script by its place", () => {
  const presses = [
    ["Z", "KeyZ", "z"],
    ["z", "KeyY", "z"],
    [";", "KeyZ", ";"],
    ["я", "KeyZ", "z"],
    ["Ζ", "KeyZ", "z"],
    ["х", "BracketLeft", "х"],
    ["Enter", "NumpadEnter", "Enter"],
  ] as const;
  for (const [key, code, wanted] of presses) assert.equal(shortcutKey({ key, code }), wanted);
});
