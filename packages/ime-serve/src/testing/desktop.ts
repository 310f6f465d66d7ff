import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, type TestContext } from "vitest";
import { needs, needsThat } from "../../../../test/support/programs.ts";
import { runProgram, start } from "../../../../test/support/run.ts";
import { PATIENCE } from "./account.ts";

/** Debian's own, which has the bindings. */
export const PYTHON = "/usr/bin/python3";

type Env = NodeJS.ProcessEnv;

interface Form {
  texts: string[];
  preedit: string;
  focus?: number;
  cursor?: number;
}

export async function output(env: Env, program: string, ...args: string[]): Promise<string> {
  return (await runProgram(program, args, { env })).stdout.trim();
}

/** The environment of a user who has nothing to do with the desktop, if any, that runs the tests. */
export function privateSession(context: TestContext, user: { home: string; env: Env }): Env {
  needs(context, "ibus-daemon");
  const inherited = Object.keys(process.env).filter((name) => /^(IBUS_|XDG_|GTK_|GDK_)|DISPLAY$/.test(name));
  return {
    ...Object.fromEntries(inherited.map((name) => [name, undefined])),
    ...user.env,
    DBUS_SESSION_BUS_ADDRESS: "disabled:",
    GSETTINGS_BACKEND: "keyfile",
    GIO_USE_VFS: "local",
    GTK_IM_MODULE: "ibus",
    NO_AT_BRIDGE: "1",
    IBUS_TIMEOUT: String(PATIENCE.timeout),
  };
}

/** Starts IBus, whose panel and engines end when it does. */
export async function startIbus(env: Env, ...options: string[]) {
  const settings = ["--config=disable", "--emoji-extension=disable", `--timeout=${PATIENCE.timeout}`];
  const daemon = start("ibus-daemon", [...settings, ...options], { env });
  await expect.poll(() => output(env, "ibus", "address"), { ...PATIENCE, interval: 100 }).toMatch(/^unix:/);
  return daemon;
}

/** An X server with IBus, its panel and a GTK form, for a user whose one input source is ours. */
export async function startDesktop(context: TestContext, session: Env) {
  needs(context, "Xvfb");
  needs(context, "xdotool");
  needsThat(context, existsSync("/usr/share/doc/ibus-gtk3"), "ibus-gtk3");
  const server = start("Xvfb", [
    "-displayfd",
    "1",
    "-screen",
    "0",
    "640x480x24",
    "-noreset",
    "-nolisten",
    "tcp",
  ]);
  const [display] = await once(createInterface(server.stdout), "line");
  const env = { ...session, DISPLAY: `:${display}` };
  const settings = join(String(session.HOME), ".config/glib-2.0/settings");
  mkdirSync(settings, { recursive: true });
  writeFileSync(join(settings, "keyfile"), "[desktop/ibus/general]\npreload-engines=['karakuri']\n");
  await startIbus(env);
  await expect.poll(() => output(env, "ibus", "engine"), { ...PATIENCE, interval: 200 }).toBe("karakuri");

  let form: Form | undefined;
  const application = start(PYTHON, [join(import.meta.dirname, "form.py")], { env });
  createInterface(application.stdout).on("line", (line) => {
    form = JSON.parse(line);
  });
  const xdotool = (...args: (string | number)[]) => output(env, "xdotool", ...args.map(String));
  const sees = (expected: Partial<Form>) => expect.poll(() => form, PATIENCE).toMatchObject(expected);
  await xdotool("search", "--sync", "--onlyvisible", "--name", "^form$", "windowfocus");
  await sees({ focus: 0 });
  return {
    env,
    form: () => form as Form,
    sees,
    /** Types `kanji<space><F7>`, where the names are X's. */
    type: (script: string) =>
      xdotool("key", ...(script.match(/<[^>]+>|./g) ?? []).map((key) => key.replace(/^<|>$/g, ""))),
    click: (x: number, y: number) => xdotool("mousemove", Math.round(x), Math.round(y), "click", 1),
    /** The place and size of the candidate window, if it is open. */
    async candidateWindow() {
      const found = await xdotool("search", "--onlyvisible", "--class", "ibus", "getwindowgeometry");
      const [x, y, width, height] =
        /Position: (\d+),(\d+).*Geometry: (\d+)x(\d+)/s.exec(found)?.slice(1).map(Number) ?? [];
      return height ? { x, y, width, height } : undefined;
    },
  };
}
