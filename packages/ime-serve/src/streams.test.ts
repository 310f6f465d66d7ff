import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { workFolder } from "../../../test/support/run.ts";
import { answerLines, type Line, readLines } from "./streams.ts";

test("lines are the same however the bytes are cut, and a bad one spoils no other", async () => {
  const bytes = Buffer.concat([
    Buffer.from("かな\n\n1234567\n"),
    Buffer.from([0xff, 0x0a]),
    Buffer.from("last"),
  ]);
  const check = fc.asyncProperty(fc.uniqueArray(fc.nat(bytes.length)), async (offsets) => {
    const cuts = [0, ...offsets.sort((a, b) => a - b), bytes.length];
    const chunks = cuts.slice(1).map((end, i) => bytes.subarray(cuts[i], end));
    const lines = await Readable.from(readLines(Readable.from(chunks), 6)).toArray();
    expect(lines.map(String)).toEqual([
      "かな",
      "",
      "InputError: has more than the limit of 6 bytes in a request",
      "InputError: the request is not UTF-8 text",
      "last",
    ]);
  });
  await fc.assert(check, { seed: 1 });
});

/** A client of a server that answers each line with `answer`. */
async function connectTo(answer: (line: Line) => string) {
  const path = join(workFolder(), "socket");
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    answerLines(socket, 100, answer);
    server.close();
  });
  await once(server.listen(path), "listening");
  return connect(path);
}

test("lines sent in bulk are all answered in order, though the client has ended and reads late", async () => {
  const lines = Array.from({ length: 2000 }, (_, i) => String(i));
  const padded = (line: Line) => String(line).padEnd(2000);
  let answered = 0;
  const client = await connectTo((line) => {
    answered++;
    return padded(line);
  });
  client.end(lines.join("\n"));
  await setTimeout(200);
  expect(answered).toBeLessThan(lines.length / 2);
  expect(await text(client)).toBe(`${lines.map(padded).join("\n")}\n`);
});
