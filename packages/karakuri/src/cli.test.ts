import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listTools, ROOT } from "../../../scripts/workspace/packages.ts";
import { needs } from "../../../test/support/programs.ts";
import { finish, runProgram, runShell, runTool, startTool, workFolder } from "../../../test/support/run.ts";

const others = listTools().filter(({ name }) => name !== "karakuri");

test("alone it lists every tool, a line each", async () => {
  const { status, stdout } = await runTool("karakuri");
  const rows = [...stdout.matchAll(/^ {2}(\S+) +(.*)$/gm)].map(([, name, summary]) => [name, summary]);
  expect(status).toBe(0);
  expect(rows.sort()).toEqual(others.map(({ name, manifest }) => [name, manifest.description]));
});

test.each([[["--help"]], [["--quite"]], [[]], [["--", "--help"]]])(
  "it runs trace-encode %j as it is",
  async (args) => {
    const direct = await runTool("trace-encode", args, { stdin: "Halt\n" });
    const { status, bytes, stderr } = await runTool("karakuri", ["trace-encode", ...args], {
      stdin: "Halt\n",
    });
    expect([status, bytes, stderr]).toEqual([direct.status, direct.bytes, direct.stderr]);
  },
);

test("it passes a signal on, and waits for the tool", async () => {
  const cwd = workFolder({ "in/a": "" });
  const child = startTool("karakuri", ["batch-run", "mkfifo go; : >go; sleep 600", "in", "--out", "out"], {
    cwd,
  });
  await runShell("until [[ -p go ]]; do sleep 0.05; done; cat go", { cwd });
  child.kill("SIGTERM");
  expect((await finish(child)).status).toBe(143);
});

test("it names a tool that is unknown, or not installed", async () => {
  expect((await runTool("karakuri", ["tsp"])).stderr).toBe(
    'karakuri: unknown tool "tsp"; did you mean tsp-ga?\n',
  );
  const alone = workFolder();
  for (const part of ["bin", "dist", "package.json"])
    cpSync(join(ROOT, "packages/karakuri", part), join(alone, "karakuri", part), { recursive: true });
  const args = [join(alone, "karakuri/bin/karakuri.js"), "tsp-ga"];
  expect(await runProgram(process.execPath, args, { env: { PATH: alone } })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("tsp-ga is not installed"),
  });
});

const BASH_LIKE = (words: string) =>
  `COMP_WORDS=(${words}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); name=\${COMP_WORDS[0]}; _karakuri_\${name//-/_}; echo "\${COMPREPLY[@]}"`;

test.for([
  ["karakuri tsp", "tsp-ga"],
  ["karakuri tsp-ga --time", "--time-limit"],
  ["karakuri tsp-ga --format gp", "gpx"],
  ["wave-rms --loudn", "--loudness"],
])("%s is completed in each shell", async ([typed, expected], context) => {
  for (const shell of ["zsh", "fish"]) needs(context, shell);
  const options = { cwd: workFolder(), env: { HOME: workFolder() } };
  const scripts = {
    bash: `source <(karakuri --completion bash); ${BASH_LIKE(typed)}`,
    zsh: `source <(karakuri --completion zsh); [[ -n $_comps[tsp-ga] ]] || exit; emulate sh; ${BASH_LIKE(typed)}`,
    fish: `karakuri --completion fish | source; complete -C '${typed}' | cut -f1`,
  };
  for (const [shell, script] of Object.entries(scripts)) {
    const { stdout, stderr } = await runProgram(shell, ["-c", script], options);
    expect(stdout.trim().split(/\s+/), `${shell}: ${stderr}`).toContain(expected);
  }
});

test("every tool's man page is clean roff, and has its options", async (context) => {
  needs(context, "man");
  for (const { name, folder } of listTools()) {
    const { man } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const page = await runProgram("man", ["--warnings", "--local-file", join(folder, man[0])], {
      env: { LC_ALL: "C.UTF-8", MANWIDTH: "400" },
    });
    expect([page.stderr, page.stdout.includes("--completion SHELL")], name).toEqual(["", true]);
  }
});
