import type { InputError } from "./input-error.ts";

/** A line of text without its line end. */
export interface Line {
  text: string;
  /** Counted from 1. */
  number: number;
}

/** A JSON object from an input, not yet checked against a schema. */
export interface RawRecord {
  value: { type?: unknown };
  line: number;
}

/**
 * A file or stdin, as readers of formats see it. Peek as often as you like, then consume it once, by any
 * one of the other methods. Text arrives decoded, without a byte-order mark, and with LF line ends.
 */
export interface Input {
  /** The `name` for records: the path as typed, or undefined for an unnamed stdin. */
  readonly name: string | undefined;
  /** Where the same bytes can be opened again. Undefined for stdin, a pipe or a device. */
  readonly path: string | undefined;
  /** In bytes. Undefined for a pipe or a device. */
  readonly size: number | undefined;
  /** The first `count` bytes, or fewer if that is all there is. */
  peek(count: number): Promise<Uint8Array>;
  /** The text from its first non-blank character on: at least `count` characters, if it has them. Never fails on bad bytes. */
  peekText(count?: number): Promise<string>;
  chunks(): AsyncIterable<Uint8Array>;
  /** Everything at once. More than `maxBytes` (default 2 GiB) is refused. */
  bytes(maxBytes?: number): Promise<Uint8Array>;
  /** Everything at once. More than `maxCharacters` (default 500 million) is refused. */
  text(maxCharacters?: number): Promise<string>;
  /** Each line as it arrives. One longer than `maxCharacters` (default a million) is refused. */
  lines(maxCharacters?: number): AsyncIterable<Line>;
  /** Like `lines`, but with one `await` for all the lines at hand, for inputs of millions. A format may fix its `encoding`. */
  lineBatches(maxCharacters?: number, encoding?: string): AsyncIterable<Line[]>;
  /** JSON Lines, or objects as `jq` prints them. A bad one is yielded as an error, so that the rest go on. */
  records(): AsyncIterable<RawRecord | InputError>;
  /** Runs a reader, and puts this input's name on any `InputError` that it throws. */
  read<T>(reader: (input: Input) => T | Promise<T>): Promise<T>;
}
