// A client and the converter exchange JSON Lines: one reply to each request, in order.
import type { Candidate } from "@karakuri/ime";
import * as v from "valibot";
import { MAX_CONTEXT_CHARACTERS, MAX_INPUT_CHARACTERS, MAX_SKK_KEY_BYTES } from "../limits.ts";
import type { Screen } from "../session/screen.ts";

/** It is part of the socket's name, so versions that could not understand each other never meet. */
export const PROTOCOL_VERSION = 1;

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const printable = v.pipe(v.string(), v.maxLength(MAX_INPUT_CHARACTERS), v.regex(/^[^\p{Cc}\p{Cs}]+$/u));
const key = v.union([v.object({ press: printable }), v.object({ insert: printable })]);
const context = v.optional(v.pipe(v.string(), v.maxLength(MAX_CONTEXT_CHARACTERS)));
const word = v.pipe(v.string(), v.maxLength(MAX_SKK_KEY_BYTES));
const preedit = v.object({
  segments: v.array(v.object({ reading: v.string(), text: v.string() })),
  focus: v.optional(count),
  cursor: count,
});

export const requestSchema = v.variant("type", [
  // Variants are tried in order, and nearly every request is a key.
  v.object({ type: v.literal("press"), session: count, key, context }),
  v.object({ type: v.literal("hello") }),
  v.object({ type: v.literal("retire") }),
  v.object({ type: v.literal("replay"), session: count, key, context }),
  v.object({ type: v.literal("restore"), session: count, shown: preedit }),
  v.object({ type: v.literal("close"), session: count }),
  v.object({ type: v.literal("lookUp"), word }),
  v.object({ type: v.literal("complete"), word }),
]);

export type Request = v.InferOutput<typeof requestSchema>;

/** Those that are not about the converter process itself. */
export type SessionRequest = Exclude<Request, { type: "hello" | "retire" }>;

export interface Identity {
  version: string;
  pid: number;
}

interface Answers {
  hello: Identity;
  press: Screen;
  lookUp: Candidate[];
  complete: string[];
}

export type Answer<Asked extends Request> = Asked["type"] extends keyof Answers
  ? Answers[Asked["type"]]
  : undefined;

export interface Reply {
  answer?: unknown;
  /** Why the request was refused. */
  error?: string;
  warning?: string;
}

/** How a converter behaves. Clients with equal settings share one. */
export interface Settings {
  /** The texts of exports from Mozc, Google IME or MS-IME. */
  userDictionaries?: string[];
  /** The text of a model from `ime-train`. */
  model?: string;
  /** The text of a romaji table from Mozc or Google IME. */
  romajiTable?: string;
  /** Where choices are kept. Without it, nothing is learned. */
  historyFile?: string;
  /** Whether to show suggestions while the user types. Default true. */
  suggestions?: boolean;
}

/** What a client tells the converter that it starts. */
export interface Launch {
  socketPath: string;
  settings: Settings;
}
