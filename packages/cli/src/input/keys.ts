import { on } from "node:events";
import { emitKeypressEvents } from "node:readline";

/** The names of the keys pressed on the terminal, up to its end or Ctrl-C. Returns whether it was Ctrl-C. */
export async function* readKeys(): AsyncGenerator<string, boolean> {
  const { stdin } = process;
  emitKeypressEvents(stdin);
  stdin.setRawMode(true);
  try {
    for await (const [, key] of on(stdin, "keypress", { close: ["end"] })) {
      // Raw mode turns Ctrl-C from a signal into a key.
      if (key.ctrl && key.name === "c") return true;
      yield key.ctrl ? `ctrl-${key.name}` : (key.name ?? key.sequence);
    }
    return false;
  } finally {
    stdin.setRawMode(false);
    stdin.pause();
  }
}
