import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { connect } from "node:net";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { start } from "../../../../test/support/run.ts";
import { MAX_MESSAGE_BYTES, MAX_OPEN_INPUTS } from "../limits.ts";
import { isRunning, PATIENCE, temporaryUser, typeInto } from "../testing/account.ts";
import { drawn } from "../testing/keys.ts";

const PACKAGE = join(import.meta.dirname, "../..");

test("clients share one converter, on a private socket, which ends with the last of them", async () => {
  const user = temporaryUser();
  const [first, second] = [user.connect(), user.connect()];
  await typeInto(first, 1, "ka");
  expect(drawn(await typeInto(second, 1, "ki"))).toBe("き");
  const [{ pid, socket }, ...others] = await user.converters();
  expect(others).toEqual([]);
  expect([statSync(socket).mode & 0o777, statSync(dirname(socket)).mode & 0o777]).toEqual([0o600, 0o700]);
  await first.close();
  expect(drawn(await typeInto(second, 1, "ku"))).toBe("きく");
  expect(isRunning(pid)).toBe(true);
  await second.close();
  await expect.poll(() => isRunning(pid), PATIENCE).toBe(false);
  expect(existsSync(socket)).toBe(false);
});

test("a client that converts in its own process shares only the history", async () => {
  const user = temporaryUser();
  const { historyFile } = user;
  await typeInto(user.connect({ historyFile, inProcess: true }), 1, "gakkou<f7><enter>");
  expect(await user.converters()).toEqual([]);
  expect(drawn(await typeInto(user.connect({ historyFile }), 1, "gakkou<space>"))).toBe("[ガッコウ]");
});

test("a folder that others can enter is refused", async () => {
  const user = temporaryUser();
  const folder = join(user.home, "karakuri");
  mkdirSync(folder);
  chmodSync(folder, 0o755);
  await expect(user.connect().connect()).rejects.toThrow("is not private");
  chmodSync(folder, 0o700);
});

test("killing the converter loses neither the sentence nor the history", async () => {
  const user = temporaryUser();
  const client = user.connect({ historyFile: user.historyFile });
  await typeInto(client, 1, "gakkou<f7>watashihagakk");
  const chosen = drawn(await typeInto(client, 2, "kishaga<space><space><space>"));
  // The playback of session 2 will meet another order of candidates.
  await typeInto(client, 3, "kishaga<space><f8><enter>");
  await user.killConverter();
  expect(drawn(await typeInto(client, 1, "ouni<space><right><shift-left>"))).toBe("私は|[ガッコウ]|に");
  expect(`[${(await typeInto(client, 2, "<enter>")).committed}]`).toBe(chosen);
  await user.killConverter();
  expect((await typeInto(client, 1, "<enter>")).committed).toBe("私はガッコウに");
});

test("the text before an input outlasts its converter", async () => {
  const user = temporaryUser();
  const client = user.connect();
  await client.press(1, { insert: "を" }, `${"とても長い文。".repeat(100)}ピアノ`);
  await typeInto(client, 1, "<f6>hi");
  await user.killConverter();
  expect(drawn(await typeInto(client, 1, "ku<space>"))).toBe("[弾く]");
});

test("a newer version takes over in mid-sentence, and an older client leaves it be", async () => {
  const user = temporaryUser();
  const newer = join(user.home, "newer");
  const assets = join(PACKAGE, "dist/assets");
  cpSync(join(PACKAGE, "dist"), join(newer, "dist"), { recursive: true, filter: (path) => path !== assets });
  symlinkSync(assets, join(newer, "dist/assets"));
  const manifest = JSON.parse(readFileSync(join(PACKAGE, "package.json"), "utf8"));
  writeFileSync(join(newer, "package.json"), JSON.stringify({ ...manifest, version: "100.0.0" }));

  const client = user.connect();
  await typeInto(client, 1, "watashihagakk");
  const [old] = await user.converters();
  const args = [join(newer, "dist/main.js"), "--emacs", "--no-history"];
  start(process.execPath, args, { env: user.env }).stdin.write("(1 CreateSession)\n");
  await expect.poll(() => isRunning(old.pid), PATIENCE).toBe(false);
  expect((await typeInto(client, 1, "ouni<space><enter>")).committed).toBe("私は学校に");
  expect(await user.converters()).toMatchObject([{ version: "100.0.0" }]);
});

test("two converters at once share the history, and lose none of it", async () => {
  const user = temporaryUser();
  const { historyFile } = user;
  const clients = [user.connect({ historyFile }), user.connect({ historyFile, suggestions: false })];
  const words = [
    ["ka", "ki", "ku", "ke", "ko"],
    ["sa", "si", "su", "se", "so"],
  ];
  const teach = async (who: number) => {
    for (const word of words[who]) await typeInto(clients[who], 1, `${word}<f8><enter>`);
  };
  await Promise.all([teach(0), teach(1)]);
  expect(await user.converters()).toHaveLength(2);
  const recalled = [];
  for (const [who, client] of clients.entries()) {
    for (const word of words[1 - who])
      recalled.push((await typeInto(client, 1, `${word}<space><enter>`)).committed);
  }
  expect(recalled.join("")).toBe("ｻｼｽｾｿｶｷｸｹｺ");
});

test("bad and oversized requests are refused, and harm no session", async () => {
  const user = temporaryUser();
  const client = user.connect();
  await typeInto(client, 1, "gakk");
  const [{ pid, socket }] = await user.converters();
  const bad = [
    "{",
    "null",
    '{"type":"press","session":1}',
    '{"type":"press","session":1,"key":{"insert":"\\n"}}',
    "x".repeat(2 * MAX_MESSAGE_BYTES),
  ];
  const raw = connect(socket).end(`${bad.join("\n")}\n{"type":"close","session":1}\n`);
  const replies = [];
  for await (const line of createInterface(raw)) replies.push(JSON.parse(line));
  expect(replies).toEqual([...bad.map(() => ({ error: expect.stringMatching(/expected|limit/) })), {}]);

  for (let session = 2; session <= MAX_OPEN_INPUTS; session++) await typeInto(client, session, "a");
  await expect(typeInto(client, 0, "a")).rejects.toThrow("which is the limit");
  await expect(client.press(1, { insert: "\0" })).rejects.toThrow("expected a request");
  expect((await typeInto(client, 1, "ou<space><enter>")).committed).toBe("学校");
  expect(await user.converters()).toMatchObject([{ pid }]);
});
