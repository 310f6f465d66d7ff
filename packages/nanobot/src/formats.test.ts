import { deflateSync } from "node:zlib";
import { inputOf } from "@karakuri/cli";
import { InputError } from "@karakuri/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  commandAt,
  decodeChunks,
  decodeNbt,
  encodeNbt,
  formatCommand,
  formatCommandRecords,
  formatTrace,
  parseTrace,
  readTraces,
  sizeOf,
  traceToRecord,
  UNDECODABLE,
} from "./index.ts";
import { ReplayPlayer, unpackEvents } from "./replay/player.ts";

const hex = (bytes: Uint8Array) => Buffer.from(bytes).toString("hex");

async function readAsText(content: string | Uint8Array) {
  let text = "";
  for await (const trace of readTraces(inputOf(content))) {
    if (trace instanceof InputError) throw trace;
    for await (const batch of decodeChunks(trace.chunks)) text += formatTrace(batch);
  }
  return text;
}

const EXAMPLES = [
  ["Wait", "fe"],
  ["Flip", "fd"],
  ["SMove 12 0 0", "141b"],
  ["SMove 0 0 -4", "340b"],
  ["LMove 3 0 0 0 -5 0", "9c08"],
  ["LMove 0 -2 0 0 0 2", "ec73"],
  ["FusionP -1 1 0", "3f"],
  ["FusionS 1 -1 0", "9e"],
  ["Fission 0 0 1 5", "7505"],
  ["Fill 0 -1 0", "53"],
  ["Void 1 0 1", "ba"],
  ["GFill 0 -1 0 10 -15 20", "51280f32"],
  ["GVoid 1 0 0 5 5 -5", "b0232319"],
  ["Halt", "ff"],
];
const TEXT = EXAMPLES.map(([text]) => `${text}\n`).join("");
const NBT = Buffer.from(EXAMPLES.map(([, bytes]) => bytes).join(""), "hex");

test.each(EXAMPLES)("%s is %s", (text, bytes) => {
  expect(hex(encodeNbt(parseTrace(text)))).toBe(bytes);
  expect(formatTrace(decodeNbt(Buffer.from(bytes, "hex")))).toBe(`${text}\n`);
});

test("just the commands that the rules list decode, and each survives as text", () => {
  const commands = new Set<number>();
  for (let word = 0; word < 1 << 16; word++)
    commands.add(commandAt(Uint8Array.of(word, word >> 8, 30, 30), 0));
  commands.delete(UNDECODABLE);
  expect(commands.size).toBe(3 + 90 + 30 * 30 + 18 * (4 + 256 + 2 * 60));
  expect([...commands].filter((command) => parseTrace(formatCommand(command))[0] !== command)).toEqual([]);
});

test.each([
  ["nbt", NBT],
  ["text", TEXT],
  ["the contest's notation", TEXT.replace(/(-?\d+) (-?\d+) (-?\d+)/g, "<$1, $2, $3>")],
  [
    "Windows text with comments",
    `\ufeff${"#".repeat(80)}\r\n\r\n${TEXT.toUpperCase().replaceAll("\n", " # note\r\n")}`,
  ],
  ["a banner of hashes", `${"#".repeat(200)}\n${TEXT}`],
  ["UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16()],
  ["full-width text", TEXT.replaceAll(" ", "\u3000").replaceAll("5", "５")],
  ["command records", formatCommandRecords(decodeNbt(NBT))],
  ["a trace record", JSON.stringify(traceToRecord({ nbt: NBT }))],
])("reads %s", async (_form, content) => {
  expect(await readAsText(content)).toBe(TEXT);
});

test.each([
  ["feff", "Wait\nHalt\n"],
  ["fffe", "Halt\nWait\n"],
  ["7b22ff", "Fill 0 1 -1\nVoid -1 0 0\nHalt\n"],
  ["23ff", "Fill -1 0 0\nHalt\n"],
])("the bytes %s are not taken for text", async (bytes, text) => {
  expect(await readAsText(Buffer.from(bytes, "hex"))).toBe(text);
});

test.each([
  ["Wait\nJump 1", 'line 2: found "Jump"; expected a command'],
  ["Smov 1 0 0", 'line 1: found "Smov"; expected a command'],
  ["SMove 1 0", "line 1: SMove has 2 numbers; expected 3"],
  ["SMove 1.5 0 0", 'line 1: found "1.5"'],
  ["Wait Halt", 'line 1: found "Halt"'],
  ["SMove 1 1 0", "line 1: the move is <1,1,0>"],
  ["LMove 6 0 0 1 0 0", "line 1: the move is <6,0,0>; expected 1 to 5"],
  ["Fill 1 1 1", "line 1: the near offset is <1,1,1>"],
  ["GFill 1 0 0 0 31 0", "line 1: the far offset is <0,31,0>"],
  ["Fission 1 0 0 256", "line 1: the seed count is 256"],
  [Uint8Array.of(0xfe, 0x6b), "byte 1: found 6b"],
  [Uint8Array.of(0xfd, 0xb0, 1), "byte 1: the trace ends after b0 01"],
  ['{"type":"trace","nbt":"/v!8="}', "line 1: trace record: nbt is damaged"],
  ["\n", "give --input-format"],
])("refuses %j", async (content, message) => {
  expect(await readAsText(content).catch((error) => error.describe())).toContain(message);
});

test("commands may be split between chunks anywhere", async () => {
  for (let cut = 0; cut <= NBT.length; cut++) {
    const commands = [];
    for await (const batch of decodeChunks([NBT.subarray(0, cut), NBT.subarray(cut)]))
      commands.push(...batch);
    expect(formatTrace(commands)).toBe(TEXT);
    expect(commands.reduce((sum, command) => sum + sizeOf(command), 0)).toBe(NBT.length);
  }
});

test("any bytes give commands or an InputError", async () => {
  const prefixes = fc.constantFrom("", "SMove ", "# ", '{"type":"command","op":"Fill","args":[');
  const tails = fc.oneof(
    fc.uint8Array(),
    fc.string().map((text) => Buffer.from(text)),
  );
  const property = fc.asyncProperty(prefixes, tails, async (prefix, tail) => {
    const result = await readAsText(Buffer.concat([Buffer.from(prefix), tail])).catch((error) => error);
    expect(result instanceof InputError || typeof result === "string").toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("damaged replay events give an InputError", async () => {
  await expect(unpackEvents("AAAA")).rejects.toThrow(InputError);
  for (const events of [[9], [2, 1, 0], [4, 7]]) {
    const player = new ReplayPlayer(
      await unpackEvents(deflateSync(Uint8Array.from(events)).toString("base64")),
    );
    expect(() => player.advance(() => {})).toThrow(InputError);
  }
});
