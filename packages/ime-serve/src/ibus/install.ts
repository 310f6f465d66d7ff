import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "@karakuri/core";
import { type Account, userFolder } from "../converter/paths.ts";
import { runIbus } from "./command.ts";
import { componentXml } from "./component.ts";

const SYSTEM_COMPONENTS = "/usr/share/ibus/component";
/** Where there is one, as on Fedora, IBus reads it and looks in no folder. */
const SYSTEM_CACHE = "/var/cache/ibus/bus/registry";

export interface Installation {
  componentFile: string;
  environmentFile: string;
  /** The folder that the component file must be copied to, if IBus will not look in the user's. */
  systemFolder: string | undefined;
}

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/**
 * Makes IBus list the input method, and start `command` for it. IBus looks in no folder of the user's unless
 * `IBUS_COMPONENT_PATH` names it, so that is set for later logins, and IBus's cache is written for this one.
 */
export async function installComponent(account: Account, command: readonly string[]): Promise<Installation> {
  const folder = join(userFolder(account, "data"), "ibus/component");
  if (/[:\n]/.test(folder)) {
    throw new InputError("cannot be part of a search path; set XDG_DATA_HOME to another folder", {
      source: folder,
    });
  }
  // Without IBus, this fails before anything is written.
  await runIbus("version", account.env);
  const others = (account.env.IBUS_COMPONENT_PATH || SYSTEM_COMPONENTS).split(":");
  const searchPath = [...new Set([...others, folder])].join(":");
  const componentFile = join(folder, "karakuri.xml");
  const environmentFile = join(userFolder(account, "config"), "environment.d/karakuri-ibus.conf");
  write(componentFile, componentXml(command));
  write(
    environmentFile,
    `IBUS_COMPONENT_PATH="${searchPath.replace(/["\\]/g, "\\$&").replaceAll("$", "$$$$")}"\n`,
  );
  await runIbus("write-cache", { ...account.env, IBUS_COMPONENT_PATH: searchPath });
  return {
    componentFile,
    environmentFile,
    systemFolder: existsSync(SYSTEM_CACHE) ? SYSTEM_COMPONENTS : undefined,
  };
}
