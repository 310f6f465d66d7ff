// Runs the examples in the manual. See "Examples in the docs" in docs/architecture.md for the kinds of block.
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { listPackages, ROOT } from "../scripts/workspace/packages.ts";
import { examplesIn } from "./support/examples.ts";
import { needs } from "./support/programs.ts";
import { runProgram, runShell, workFolder } from "./support/run.ts";

const pages = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".md"))
    .map((file) => `docs/${file}`),
  ...listPackages().map(({ name }) => `packages/${name}/README.md`),
];

/** Matches the output shown, in which a line of `…` stands for any lines and trailing spaces mean nothing. */
function patternOf(shown: string) {
  const literal = (line: string) => `${line.trimEnd().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")} *\\n`;
  const lines = shown.split("\n").slice(0, -1);
  return new RegExp(
    `^${lines.map((line) => (line.trim() === "…" ? "(?:.*\\n)*" : literal(line))).join("")}$`,
  );
}

async function checkSession(session: string, cwd: string) {
  for (const [, command, shown] of session.matchAll(/^\$ ((?:.*[\\|]\n)*.*)\n((?:(?!\$ ).*\n)*)/gm)) {
    const { status, stdout, stderr } = await runShell(command, { cwd });
    expect(status, `${command}\n${stderr}`).toBe(/# status 1$/.test(command) ? 1 : 0);
    if (!patternOf(shown).test(stdout)) expect(stdout, command).toBe(shown);
  }
}

async function checkExample({ kind, code }: { kind: string; code: string }, cwd: string) {
  if (kind === "console") return checkSession(code, cwd);
  if (kind === "js") writeFileSync(join(cwd, "example.mjs"), code);
  const { status, stderr } = await (kind === "js"
    ? runProgram("node", ["example.mjs"], { cwd })
    : runShell(code, { cwd }));
  expect(status, `${code}\n${stderr}`).toBe(0);
}

for (const page of pages) {
  const markdown = readFileSync(join(ROOT, page), "utf8");
  const examples = examplesIn(markdown);
  const links = [...markdown.replace(/^```.*?^```$/gms, "").matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(
    ([, path]) => path,
  );

  if (examples.length > 0)
    test(`${page}: its examples run`, async (context) => {
      if (examples.some(({ code }) => /\bjq\b/.test(code))) needs(context, "jq");
      const cwd = workFolder();
      cpSync(join(ROOT, "fixtures"), join(cwd, "fixtures"), { recursive: true });
      symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"));
      for (const example of examples) await checkExample(example, cwd);
    });

  if (links.length > 0)
    test(`${page}: its links lead somewhere`, () => {
      expect(links.filter((link) => !existsSync(join(ROOT, dirname(page), link)))).toEqual([]);
    });
}
