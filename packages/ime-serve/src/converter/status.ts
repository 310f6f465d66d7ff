import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Connection } from "./connection.ts";
import { type Account, SOCKET_EXTENSION, socketFolder } from "./paths.ts";
import type { Identity } from "./protocol.ts";

/** The converters that this user has running: one for each set of options in use. */
export async function listConverters(account: Account): Promise<(Identity & { socket: string })[]> {
  const folder = socketFolder(account);
  const names = readdirSync(folder).filter((name) => name.endsWith(SOCKET_EXTENSION));
  const found = await Promise.all(
    names.map(async (name) => {
      const socket = join(folder, name);
      const running = await Connection.open(socket);
      running?.connection.close();
      return running ? [{ pid: running.pid, version: running.version, socket }] : [];
    }),
  );
  return found.flat();
}
