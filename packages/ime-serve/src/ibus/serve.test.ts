import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { finish, runProgram, runTool, startTool } from "../../../../test/support/run.ts";
import { PATIENCE, temporaryUser } from "../testing/account.ts";
import { output, PYTHON, privateSession, startDesktop, startIbus } from "../testing/desktop.ts";

test("once installed, it types into a GTK form", { timeout: 300_000 }, async (context) => {
  const user = temporaryUser();
  const session = privateSession(context, user);
  const words = `it's <my> "words" & $more.txt`;
  writeFileSync(join(user.home, words), "からくり\t絡繰丸\t短縮よみ\n");
  const args = ["--ibus", "--install", "--user-dictionary", words];
  expect(await runTool("ime-serve", args, { cwd: user.home, env: session })).toMatchObject({ status: 0 });
  const { type, sees, form, click, candidateWindow } = await startDesktop(context, session);

  await type("karakuri");
  await sees({ preedit: "からくり" });
  await type("<space><Return>watashihagakkouni<space><Right><F7>");
  await sees({ texts: ["絡繰丸", "", ""], preedit: "私はガッコウニ" });
  await type("<Return><ctrl+space>abc");
  await sees({ texts: ["絡繰丸私はガッコウニabc", "", ""], preedit: "" });

  // A key that is handed back may be overtaken by later ones, so the test waits for each.
  await type("<ctrl+space><Tab>");
  await sees({ focus: 1 });
  await type("pianowo<space><Return>hiku<space><Return><Home>");
  await sees({ texts: [form().texts[0], "ピアノを弾く", ""], cursor: 0 });
  await type("hiku<space>");
  await sees({ preedit: "引く" });
  await type("<Escape><Escape><Right><Right><Right><Right>");
  await sees({ cursor: 4 });
  await type("hiku<space>");
  await sees({ preedit: "弾く" });

  await type("<Escape><Escape>kousei<F7><space><Up>");
  // Suggestions come first, in a smaller window.
  await expect.poll(async () => (await candidateWindow())?.height, PATIENCE).toBeGreaterThan(150);
  await sees({ preedit: "コウセイ" });
  // Fonts decide where the rows are, and a click between two does nothing.
  let step = 0;
  const clickCandidate = async () => {
    const window = await candidateWindow();
    if (window) await click(window.x + window.width / 2, window.y + window.height / 2 + 5 * (step++ % 3));
    return { isOpen: window !== undefined, isChanged: form().preedit !== "コウセイ" };
  };
  await expect
    .poll(clickCandidate, { ...PATIENCE, interval: 200 })
    .toEqual({ isOpen: false, isChanged: true });

  // A click elsewhere keeps the preedit, once, and the next field starts afresh.
  const texts = [form().texts[0], `ピアノを${form().preedit}弾く`, "himitsu "];
  await click(390, 100);
  await sees({ focus: 2, preedit: "" });
  await type("himitsu<space>");
  await sees({ texts, preedit: "" });
  await click(390, 60);
  await sees({ focus: 1, cursor: texts[1].length });
  await type("ka");
  await sees({ texts, preedit: "か" });
  await click(390, 60);
  await sees({ texts: texts.with(1, `${texts[1]}か`), preedit: "" });
  await type("ki");
  await sees({ preedit: "き" });
  expect(readFileSync(user.historyFile, "utf8")).toContain("ガッコウニ");
});

test("started by hand, it learns nothing in a private field, and ends with IBus", async (context) => {
  const user = temporaryUser();
  const env = privateSession(context, user);
  const refusal = async () => (await runTool("ime-serve", ["--ibus"], { env })).stderr;
  expect(await refusal()).toMatch(/^ime-serve: IBus is not running/);
  const daemon = await startIbus(env, "--panel=disable");
  const served = finish(startTool("ime-serve", ["--ibus"], { env }));
  const engines =
    "from gi.repository import IBus; print([e.get_name() for e in IBus.Bus().list_active_engines()])";
  await expect
    .poll(() => output(env, PYTHON, "-c", engines), { ...PATIENCE, interval: 300 })
    .toContain("karakuri");
  expect(await refusal()).toMatch(/^ime-serve: another ime-serve --ibus is running/);
  const script = join(import.meta.dirname, "../testing/private-field.py");
  const { stdout } = await runProgram(PYTHON, [script], { env, stdin: "g a k k o u F7 Return" });
  expect([stdout, existsSync(user.historyFile)]).toEqual(["ガッコウ\n", false]);
  daemon.kill();
  expect(await served).toMatchObject({ status: 0, stderr: "" });
});
