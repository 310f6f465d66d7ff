import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type TestContext } from "vitest";
import { needs, needsThat } from "../../../../test/support/programs.ts";
import { runProgram } from "../../../../test/support/run.ts";

interface User {
  home: string;
  env: NodeJS.ProcessEnv;
}

/** The README's first block of code in a language that mentions a word, so that the tests run what users copy. */
export function recipe(language: string, word: string): string {
  const readme = readFileSync(join(import.meta.dirname, "../../README.md"), "utf8");
  const blocks = [...readme.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))];
  return blocks.map(([, code]) => code).find((code) => code.includes(word)) ?? "";
}

export function needsEmacs(context: TestContext, debianPackage: string): void {
  needs(context, "emacs");
  needsThat(context, existsSync(`/usr/share/emacs/site-lisp/${debianPackage}`), debianPackage);
}

/** Runs Lisp in batch mode, where `(type KEYS)` presses keys and `(say TEXT)` adds to the lines returned. */
export async function runEmacs({ home, env }: User, lisp: string): Promise<string[]> {
  const script = join(home, "test.el");
  const prelude = `;; -*- coding: utf-8 -*-
    (defun type (keys) (execute-kbd-macro (kbd keys)))
    (defun say (text) (princ (format "%s\\n" text)))
    (switch-to-buffer "notes")`;
  writeFileSync(script, `${prelude}\n${lisp}`);
  const { status, stdout, stderr } = await runProgram("emacs", ["--batch", "--load", script], { env });
  expect(status, stderr).toBe(0);
  return stdout.trimEnd().split("\n");
}
