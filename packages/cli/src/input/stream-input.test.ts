import { InputError } from "@karakuri/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inputOf, StreamInput } from "./stream-input.ts";

function inPieces(bytes: Uint8Array, size: number, encoding = "utf-8") {
  async function* source() {
    for (let i = 0; i < bytes.length; i += size) yield bytes.subarray(i, i + size);
  }
  return new StreamInput(source(), { name: "a.txt", encoding: () => encoding });
}

async function all(items) {
  const collected = [];
  for await (const item of items) collected.push(item);
  return collected;
}

test("lines are the same whatever the line ends, encoding and chunk size", async () => {
  const lines = fc.array(fc.string({ unit: fc.constantFrom("a", "漢", "😀", " "), minLength: 1 }));
  const encode = fc.constantFrom(
    (text) => Buffer.from(text),
    (text) => Buffer.from(`\ufeff${text}`),
    (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
    (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  );
  await fc.assert(
    fc.asyncProperty(
      lines,
      fc.constantFrom("\n", "\r\n", "\r"),
      encode,
      fc.integer({ min: 1, max: 9 }),
      async (texts, end, toBytes, size) => {
        const input = inPieces(toBytes(texts.map((text) => text + end).join("")), size);
        await input.peekText(3);
        expect(await all(input.lines())).toEqual(texts.map((text, i) => ({ text, number: i + 1 })));
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test.each([1, 100])("the CR that paste leaves ends no line (chunks of %i)", async (size) => {
  expect(await inPieces(Buffer.from("1 2\r\t3 4\r\n"), size).text()).toBe("1 2\t3 4\n");
});

test.each([
  ["shift_jis", [0x82, 0xa0, 0x87, 0x40], "あ①"],
  ["windows-1252", [0x80, 0x93], "€“"],
])("--encoding %s is obeyed", async (encoding, bytes, text) => {
  expect(await inPieces(Uint8Array.from(bytes), 9, encoding).text()).toBe(text);
});

test.each([
  [[0x61, 0x0a, 0x82, 0xa0], "a.txt:2: is not utf-8 text; name its encoding, as in --encoding shift_jis"],
  [[0x61, 0x0a, 0xe3, 0x81], "a.txt:2: is not utf-8 text"],
  [[0x61, 0x00], "a.txt:1: holds a zero byte"],
  [[0x1f, 0x8b, 0x08, 0x00], "a.txt: is compressed with gzip"],
  [[0x50, 0x4b, 0x03, 0x04], "a.txt: is a zip archive"],
])("bytes %j are refused", async (bytes, message) => {
  const error = await inPieces(Uint8Array.from(bytes), 9)
    .read((input) => input.text())
    .catch((thrown) => thrown);
  expect(error.describe()).toContain(message);
});

test("a short first line is given without waiting for more", async () => {
  async function* source() {
    yield Buffer.from("a\n");
    await new Promise(() => {});
  }
  const input = new StreamInput(source(), { name: undefined, encoding: () => "utf-8" });
  expect((await input.lines().next()).value).toEqual({ text: "a", number: 1 });
});

test("limits are refused", async () => {
  await expect(all(inputOf("ab\nabcd\n").lines(3))).rejects.toMatchObject({ place: { line: 2 } });
  await expect(inputOf("abcd").bytes(3)).rejects.toThrow("more than the limit of 3 bytes");
});

test("a file that is too large is refused unread", async () => {
  const source = { [Symbol.asyncIterator]: () => ({ next: () => new Promise<never>(() => {}) }) };
  const input = new StreamInput(source, { name: "a.stl", size: 4, encoding: () => "utf-8" });
  await expect(input.bytes(3)).rejects.toThrow("more than the limit of 3 bytes");
});

test("records may be spread over lines, and a bad one does not stop the rest", async () => {
  expect(await all(inputOf('{"a":1}\n\n{"a":\n[1]\n{\n  "b": {\n  }\n}\n').records())).toEqual([
    { value: { a: 1 }, line: 1 },
    expect.any(InputError),
    expect.any(InputError),
    { value: { b: {} }, line: 5 },
  ]);
});
