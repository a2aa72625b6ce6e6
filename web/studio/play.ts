import { post } from "./server";
import { notify } from "./state";

export async function play({ shared = false } = {}): Promise<void> {
  // A browser opens a tab only during the click itself.
  const tab = open();
  try {
    const address = await post(shared ? "play?shared" : "play");
    if (!tab) return notify(`The table is at ${address}`);
    tab.opener = null;
    tab.location.href = address;
  } catch (error) {
    tab?.close();
    notify(error as Error);
  }
}
