// `localStorage` that never throws. It does when site data is blocked, even on being named.

export function readStored(key: string): string | null {
  return attempt(() => localStorage.getItem(key), null);
}

/** Null if there is nothing, or nothing readable. */
export function readStoredJson<Value>(key: string): Value | null {
  return attempt(() => JSON.parse(localStorage.getItem(key) ?? "null"), null);
}

/** A value of null removes the key. Returns false if storage is blocked or full. */
export function writeStored(key: string, value: string | null): boolean {
  return attempt(() => {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    return true;
  }, false);
}

export function storedKeys(): string[] {
  return attempt(() => Object.keys(localStorage), []);
}

function attempt<Result>(action: () => Result, fallback: Result): Result {
  try {
    return action();
  } catch {
    return fallback;
  }
}
