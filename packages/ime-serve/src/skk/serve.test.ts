import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runTool, startTool } from "../../../../test/support/run.ts";
import { MAX_SKK_KEY_BYTES } from "../limits.ts";
import { temporaryUser } from "../testing/account.ts";
import { needsEmacs, recipe, runEmacs } from "../testing/editors.ts";

async function startServer(env: NodeJS.ProcessEnv, ...options: string[]) {
  const server = startTool("ime-serve", ["--skk", "--port", "0", ...options], { env });
  const [line] = await once(server.stderr, "data");
  expect(String(line)).toMatch(/listening on 127\.0\.0\.1 port \d+/);
  return Number(/port (\d+)/.exec(line)?.[1]);
}

/** All that the server says before it hangs up. */
async function exchange(port: number, requests: string | Uint8Array) {
  const socket = connect(port, "127.0.0.1").end(requests);
  const pieces: Buffer[] = [];
  socket.on("data", (piece: Buffer) => pieces.push(piece)).on("error", () => {});
  await new Promise((closed) => socket.on("close", closed));
  return Buffer.concat(pieces).toString();
}

test("ddskk converts words, okurigana and numbers, and completes", async (context) => {
  needsEmacs(context, "ddskk");
  const user = temporaryUser();
  const words = join(user.home, "words.txt");
  writeFileSync(words, 'ほげ\t(error "ran")\t短縮よみ\nふが\ta/b;c〜\t短縮よみ\n');
  const port = await startServer(user.env, "--user-dictionary", words);
  const lines = await runEmacs(
    user,
    `${recipe("elisp", "skk").replace("1178", String(port))}
    (setq skk-large-jisyo nil skk-aux-large-jisyo nil skk-cdb-large-jisyo nil skk-inhibit-ja-dic-search t)
    (skk-mode 1)
    (type "Gakkou SPC deYoMu C-j Q 12gatsu SPC C-j Vaiorinn SPC C-j Hoge SPC C-j Fuga SPC C-j")
    (say (buffer-string))
    (require 'skk-server-completion)
    (say (member "かんじょう" (skk-server-completion-search-midasi "かんじ")))
    (say (skk-server-version))
    (setq skk-jisyo nil)`,
  );
  expect(lines).toEqual([
    '学校で読む12月ヴァイオリン(error "ran")a/b;c〜',
    expect.stringMatching(/^\(かんじょう/),
    expect.stringMatching(/version ime-serve\.\d+\.\d+ .*:127\.0\.0\.1:/),
  ]);
});

test("it frames requests as clients send them, and outlives bad ones and its converter", async () => {
  const user = temporaryUser();
  const port = await startServer(user.env, "--skk-encoding", "utf-8");
  const bystander = connect(port, "127.0.0.1");
  expect(await exchange(port, "1ぬぬk 1しずk \r\n1 4ぬぬぬぬぬ\n01しずk ")).toMatch(
    /^4ぬぬk \n1\/静\/閑\/\n4 \n4ぬぬぬぬぬ \n$/,
  );
  expect(await exchange(port, Buffer.from("1\xa4\xab ", "latin1"))).toMatch(/^4/);
  expect(await exchange(port, "GET / HTTP/1.1\r\n\r\n")).toBe("");
  expect(await exchange(port, `1${"a".repeat(MAX_SKK_KEY_BYTES + 1)} 2`)).toBe("");
  await user.killConverter();
  expect((await bystander.end("1しずk ").toArray()).join("")).toBe("1/静/閑/\n");
  expect(await runTool("ime-serve", ["--skk", "--port", String(port)], { env: user.env })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^ime-serve: .*already in use.*\n$/),
  });
});
