import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { InputError, type Line, pastLimit, withLineFeeds } from "@karakuri/core";
import { refusePacked } from "./packed.ts";

/** The longest that a character split between two chunks can garble the start of the second. */
const SPLIT_CHARACTER_BYTES = 3;

/** A byte-order mark at the `head` of the text overrules `encoding`. */
export function createDecoder(head: Uint8Array, encoding: string, fatal: boolean): TextDecoder {
  return new TextDecoder(getBOMEncoding(head) ?? encoding, { fatal });
}

function countLineFeeds(text: string): number {
  let count = 0;
  for (let i = text.indexOf("\n"); i >= 0; i = text.indexOf("\n", i + 1)) count++;
  return count;
}

/** Turns bytes into pieces of text with LF line ends. */
export async function* decodeText(
  chunks: AsyncIterable<Uint8Array>,
  decoder: TextDecoder,
): AsyncGenerator<string> {
  let line = 1;
  let isFirst = true;
  // What follows a CR decides its meaning, so one at the end of a chunk waits for the next.
  let heldReturn = "";

  function decode(chunk: Uint8Array | undefined): string {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      const garbled = new TextDecoder(decoder.encoding).decode(chunk);
      const before = garbled.slice(
        0,
        Math.max(0, garbled.indexOf("\ufffd", isFirst ? 0 : SPLIT_CHARACTER_BYTES)),
      );
      const other = decoder.encoding === "shift_jis" ? "euc-jp" : "shift_jis";
      throw new InputError(`is not ${decoder.encoding} text; name its encoding, as in --encoding ${other}`, {
        line: line + countLineFeeds(withLineFeeds(before)),
      });
    }
  }

  for await (const chunk of chunks) {
    if (isFirst) refusePacked(chunk);
    const raw = heldReturn + decode(chunk);
    isFirst = false;
    heldReturn = raw.endsWith("\r") ? "\r" : "";
    const text = withLineFeeds(heldReturn ? raw.slice(0, -1) : raw);
    const nul = text.indexOf("\0");
    if (nul >= 0) {
      throw new InputError(
        "holds a zero byte; expected text (UTF-16 with no byte-order mark needs --encoding utf-16le)",
        { line: line + countLineFeeds(text.slice(0, nul)) },
      );
    }
    line += countLineFeeds(text);
    yield text;
  }
  yield withLineFeeds(heldReturn + decode(undefined));
}

/** Groups text into lines, a batch for each piece that completes any. */
export async function* splitLines(
  pieces: AsyncIterable<string>,
  maxCharacters: number,
): AsyncGenerator<Line[]> {
  let number = 1;
  let partial = "";
  for await (const piece of pieces) {
    const batch: Line[] = [];
    const texts = piece.split("\n");
    texts[0] = partial + texts[0];
    const tooLong = texts.findIndex((text) => text.length > maxCharacters);
    const whole = tooLong >= 0 ? tooLong : texts.length - 1;
    for (let i = 0; i < whole; i++) batch.push({ text: texts[i], number: number++ });
    partial = texts[whole];
    if (batch.length > 0) yield batch;
    if (tooLong >= 0) throw pastLimit(maxCharacters, "characters in a line", { line: number });
  }
  if (partial !== "") yield [{ text: partial, number }];
}
