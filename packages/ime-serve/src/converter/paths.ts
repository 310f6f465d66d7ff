import { createHash } from "node:crypto";
import { lstatSync, mkdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { InputError } from "@karakuri/core";
import { PROTOCOL_VERSION, type Settings } from "./protocol.ts";

const PRIVATE_FOLDER = 0o700;
const OTHERS_ACCESS = 0o077;
const DIGEST_CHARACTERS = 12;
/** The system cuts a longer path short without a word. This is the limit of macOS; Linux allows 107. */
const MAX_SOCKET_PATH_BYTES = 103;
const USER_FOLDERS = { config: ".config", data: ".local/share", state: ".local/state" };
export const SOCKET_EXTENSION = ".socket";

/** Whose converter it is. */
export interface Account {
  /** Says where sockets and the history go. */
  env: Readonly<Record<string, string | undefined>>;
  uid: number | undefined;
}

/** The XDG base directory specification has relative paths ignored. */
function folderIn({ env }: Account, variable: string): string | undefined {
  const folder = env[variable];
  return folder && isAbsolute(folder) ? folder : undefined;
}

export function userFolder(account: Account, kind: keyof typeof USER_FOLDERS): string {
  const home = folderIn(account, "HOME") ?? homedir();
  return folderIn(account, `XDG_${kind.toUpperCase()}_HOME`) ?? join(home, USER_FOLDERS[kind]);
}

export function defaultHistoryFile(account: Account): string {
  return join(userFolder(account, "state"), "karakuri", "ime-history.jsonl");
}

/** Makes the folder for sockets, and proves that nobody else can enter it: every key typed will pass through. */
export function socketFolder(account: Account): string {
  const { uid } = account;
  if (uid === undefined) throw new InputError("needs Unix sockets; on Windows, run it in WSL");
  const runtime = folderIn(account, "XDG_RUNTIME_DIR");
  // After `su` the variable still names the first user's folder.
  const isOwn = runtime !== undefined && statSync(runtime, { throwIfNoEntry: false })?.uid === uid;
  const folder = isOwn
    ? join(runtime, "karakuri")
    : join(folderIn(account, "TMPDIR") ?? "/tmp", `karakuri-${uid}`);
  mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
  const stats = lstatSync(folder);
  if (!stats.isDirectory() || stats.uid !== uid || (stats.mode & OTHERS_ACCESS) !== 0) {
    throw new InputError(
      "is not private; expected a folder of your own with mode 700 (or set XDG_RUNTIME_DIR)",
      {
        source: folder,
      },
    );
  }
  return folder;
}

export function socketPath(account: Account, settings: Settings): string {
  const digest = createHash("sha256")
    .update(JSON.stringify(settings))
    .digest("hex")
    .slice(0, DIGEST_CHARACTERS);
  const path = join(socketFolder(account), `ime${PROTOCOL_VERSION}-${digest}${SOCKET_EXTENSION}`);
  if (Buffer.byteLength(path) > MAX_SOCKET_PATH_BYTES) {
    throw new InputError("is too long for a socket; set XDG_RUNTIME_DIR to a shorter folder", {
      source: path,
    });
  }
  return path;
}
