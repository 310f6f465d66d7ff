import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readLines } from "./streams.ts";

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
