import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { type ClientOptions, ConverterClient } from "../converter/client.ts";
import { defaultHistoryFile } from "../converter/paths.ts";
import { listConverters } from "../converter/status.ts";
import type { Screen } from "../session/screen.ts";
import { keysOf } from "./keys.ts";

export const PATIENCE = { timeout: 60_000, interval: 20 };

/** A converter's parent may have gone, and then nothing need reap it, so a zombie counts as ended. */
export function isRunning(pid: number): boolean {
  try {
    return process.platform === "linux"
      ? !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"))
      : process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A user whose home and sockets are temporary. The test fails unless its converters end by themselves. */
export function temporaryUser() {
  const home = mkdtempSync(join(tmpdir(), "ime-"));
  const env = { HOME: home, XDG_RUNTIME_DIR: home, XDG_STATE_HOME: join(home, "state"), LC_ALL: "C.UTF-8" };
  const account = { env, uid: process.getuid?.() };
  const seen = new Set<number>();
  const converters = async () => {
    const found = await listConverters(account);
    for (const { pid } of found) seen.add(pid);
    return found;
  };
  // These hooks run in reverse, so every client has ended by now.
  onTestFinished(async () => {
    await expect.poll(converters, PATIENCE).toEqual([]);
    await expect.poll(() => [...seen].filter(isRunning), PATIENCE).toEqual([]);
    rmSync(home, { recursive: true });
  });
  return {
    home,
    env,
    account,
    historyFile: defaultHistoryFile(account),
    converters,
    connect(options: Partial<ClientOptions> = {}) {
      const client = new ConverterClient({ account, ...options });
      onTestFinished(() => client.close());
      return client;
    },
    /** Kills the one converter that this user has. */
    async killConverter() {
      const [{ pid }] = await converters();
      process.kill(pid, "SIGKILL");
      await expect.poll(() => isRunning(pid), PATIENCE).toBe(false);
    },
  };
}

export async function typeInto(client: ConverterClient, session: number, script: string): Promise<Screen> {
  let screen: Screen = { consumed: false };
  for (const key of keysOf(script)) screen = await client.press(session, key);
  return screen;
}
