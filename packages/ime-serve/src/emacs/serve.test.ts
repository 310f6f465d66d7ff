import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { expect, test, vi } from "vitest";
import { needs } from "../../../../test/support/programs.ts";
import { runProgram, runTool } from "../../../../test/support/run.ts";
import { MAX_EMACS_REQUEST_BYTES } from "../limits.ts";
import { temporaryUser } from "../testing/account.ts";
import { needsEmacs, recipe, runEmacs } from "../testing/editors.ts";
import { serveEmacs } from "./serve.ts";

const requests = (...keys: string[]) =>
  ["(0 CreateSession)", ...keys.map((key, i) => `(${i + 1} SendKey 1 ${key})`)].join("\n");

test("mozc.el types, picks, resizes and commits, through a kill of the converter", async (context) => {
  needsEmacs(context, "emacs-mozc");
  const user = temporaryUser();
  const lines = await runEmacs(
    user,
    `${recipe("elisp", "mozc")}
    ;; Batch mode has no screen to draw on, and a busy machine may be slow to start Node.
    (setq mozc-candidate-style 'echo-area mozc-helper-process-timeout-sec 60)
    (advice-add 'mozc-posn-at-point :override #'ignore)
    (defvar menu nil)
    (advice-add 'mozc-cand-echo-area-make-contents :filter-return (lambda (text) (setq menu text)))
    (defun preedit () (overlay-get mozc-preedit-overlay 'display))
    (toggle-input-method)
    (type "watashihagakk")
    (say (preedit))
    (signal-process (string-to-number (car (process-lines "ime-serve" "--status"))) 'KILL)
    (type "ouni SPC")
    (say (preedit))
    (type "<right> S-<left> <f7> RET RET")
    (type "kousei SPC SPC")
    (say menu)
    (type "3 <return> RET gakkou SPC a C-g Q\\"\\\\ RET")
    (say (buffer-string))`,
  );
  const [, third] = / 3\. (\S+)/.exec(lines[2]) ?? [];
  expect(lines).toEqual([
    "わたしはがっｋ",
    "私は学校に",
    expect.stringMatching(/^2\/\d+ 1\. .* 9\. /),
    "私はガッコウに",
    third,
    'ガッコウQ"\\',
  ]);
});

test("in mozc.el, conversion goes on from the last commit until the cursor moves", async (context) => {
  needsEmacs(context, "emacs-mozc");
  const lines = await runEmacs(
    temporaryUser(),
    `${recipe("elisp", "mozc")}
    (setq mozc-candidate-style 'echo-area mozc-helper-process-timeout-sec 60)
    (advice-add 'mozc-posn-at-point :override #'ignore)
    (toggle-input-method)
    (type "pianowo SPC RET hiku SPC RET RET pianowo SPC RET C-a hiku SPC RET")
    ${recipe("elisp", "SetContext")}
    (goto-char (point-max))
    (type "hiku SPC RET")
    (say (buffer-string))`,
  );
  expect(lines).toEqual(["ピアノを弾く", "引くピアノを弾く"]);
});

test("a key for another session drops the context, and candidates come under both of Mozc's names", async () => {
  const stdin = `${requests('"ぴあのを"', "space", "enter")}
    (4 CreateSession)\n(5 SendKey 2 97)\n(6 SendKey 1 "ひく")\n(7 SendKey 1 space)\n(8 SendKey 1 space)`;
  const { stdout } = await runTool("ime-serve", ["--emacs"], { stdin, env: temporaryUser().env });
  const [converted, listed] = stdout.trimEnd().split("\n").slice(-2);
  expect(converted).toContain('(value . "引く")');
  expect(listed).toMatch(/\(candidates \. (\(\(focused-index .+)\)\(candidate-window \. \1\)/);
});

test("the Vim recipe converts the romaji before the cursor", async (context) => {
  needs(context, "vim");
  const { home, env } = temporaryUser();
  const keys = String.raw`iVim de watashihagakkouni\<C-J>\<Right>\<F7>\<CR> kana\<C-J>\<Esc>! \"\\ピアノをhiku\<C-J>\<CR>\<Esc>`;
  writeFileSync(join(home, "test.vim"), `${recipe("vim", "ime-serve")}\ncall feedkeys("${keys}", "tx")\nwq`);
  const args = ["-Nu", "NONE", "-i", "NONE", "-n", "--not-a-term", "-S", "test.vim", "notes.txt"];
  await runProgram("vim", args, { cwd: home, env });
  expect(readFileSync(join(home, "notes.txt"), "utf8")).toBe('Vim de 私はガッコウニ kana! "\\ピアノを弾く\n');
});

test("a bad request gets an error, and the sentence goes on", async () => {
  const { env } = temporaryUser();
  const stdin = `${requests('"がっこう"', "(", `"${"a".repeat(MAX_EMACS_REQUEST_BYTES)}"`, "space")}
    (8 SendKey 2 97)\n(9 SendKey 1 enter)`;
  const { status, stdout, stderr } = await runTool("ime-serve", ["--emacs"], { stdin, env });
  expect(stdout.match(/(?<=^\(\(error \. )[\w-]+/gm)).toEqual(["scan-error", "scan-error", "session-error"]);
  expect(stdout.split("\n").at(-2)).toBe(
    '((emacs-event-id . 9)(emacs-session-id . 1)(output . ((consumed . t)(result . ((type . string)(value . "学校"))))))',
  );
  expect([status, stderr.match(/^ime-serve: stdin:\d+/gm)?.map((start) => start.at(-1))]).toEqual([
    2,
    ["3", "4", "6"],
  ]);
});

test("--no-history neither writes the history nor reads it", async () => {
  const { env, historyFile } = temporaryUser();
  const lastReply = async (options: string[], ...keys: string[]) => {
    const stdin = requests('"がっこう"', ...keys, "enter");
    return (await runTool("ime-serve", ["--emacs", ...options], { stdin, env })).stdout.split("\n").at(-2);
  };
  await lastReply(["--no-history"], "f7");
  expect(existsSync(historyFile)).toBe(false);
  await lastReply([], "f7");
  expect(await lastReply([], "space")).toContain("ガッコウ");
  expect(await lastReply(["--no-history"], "space")).toContain("学校");
});

test.each(["--emacs", "--in-process"])(
  "with %s, a history that cannot be used gets one warning, and typing goes on",
  async (option) => {
    const { env, home } = temporaryUser();
    const stdin = requests('"がっこう"', "space", "enter");
    const { status, stdout, stderr } = await runTool(
      "ime-serve",
      ["--emacs", option, "--history-file", home],
      {
        stdin,
        env,
      },
    );
    expect([status, stderr]).toEqual([
      0,
      `ime-serve: ${home}: is not a regular file; choices are not being saved\n`,
    ]);
    expect(stdout).toContain('(value . "学校")');
  },
);

test("a slow reply is led by spaces, which keep mozc.el waiting", async () => {
  const client = temporaryUser().connect();
  const written: string[] = [];
  vi.spyOn(client, "connect").mockImplementation(() =>
    vi.waitUntil(() => written.length > 1, 60_000).then(() => {}),
  );
  const input = Readable.from([Buffer.from(requests())]);
  await serveEmacs(client, { input, write: (text) => void written.push(text), keepAlive: true });
  expect(written.slice(1).join("")).toMatch(/^ +\(\(emacs-event-id \. 0\).*\n$/);
});
