import { type Input, InputError } from "@karakuri/core";
import { COMMAND_NAMES } from "@karakuri/core/records/command";
import { sizeOf } from "./command.ts";
import { commandAt, UNDECODABLE } from "./nbt.ts";

export const TRACE_INPUT_FORMATS = ["nbt", "text", "json"] as const;
export type TraceInputFormat = (typeof TRACE_INPUT_FORMATS)[number];

/** Text such as a row of `#` also decodes as commands, but not for long. */
const SAMPLE_BYTES = 4096;
const FIRST_SAMPLE_BYTES = 64;

const TEXT_OPENING = new RegExp(`^(#[ #]|(${COMMAND_NAMES.join("|")})\\b)`, "i");
const NOT_TEXT = /[^\P{Cc}\s]|\ufffd/u;

/** Which form of trace an input holds; it only peeks. `.nbt` has no header, so it is known by decoding. */
export async function detectTrace(input: Input): Promise<TraceInputFormat> {
  const decodes = (await startsAsNbt(input, FIRST_SAMPLE_BYTES)) && (await startsAsNbt(input, SAMPLE_BYTES));
  const text = (await input.peekText()).slice(0, SAMPLE_BYTES);
  if (decodes) {
    if (await isOnlyComments(input, text)) {
      throw new InputError(
        "reads both as .nbt bytes and as trace text with no command; give --input-format nbt or text",
      );
    }
    return "nbt";
  }
  if (/^\{\s*("|$)/.test(text)) return "json";
  // Text in the wrong encoding should get the error that says so.
  return TEXT_OPENING.test(text) || !NOT_TEXT.test(text) ? "text" : "nbt";
}

async function startsAsNbt(input: Input, count: number): Promise<boolean> {
  const head = await input.peek(count);
  for (let offset = 0; offset < head.length; offset += sizeOf(head[offset])) {
    const isCutBySample = head.length === count && offset + sizeOf(head[offset]) > count;
    if (!isCutBySample && commandAt(head, offset) === UNDECODABLE) return false;
  }
  return true;
}

/** Wait, Halt is also a byte-order mark with no text after it, but no one saves that as a trace. */
async function isOnlyComments(input: Input, text: string): Promise<boolean> {
  const isAscii = (await input.peek(SAMPLE_BYTES)).every((byte) => byte < 0x80);
  return isAscii && !NOT_TEXT.test(text) && text.replace(/#.*/g, "").trim() === "";
}
