/** Where in an input a fault lies: a line for text, a byte offset for binary data. */
export interface FilePosition {
  /** The file's name as the user typed it. The harness fills it in. */
  source?: string;
  /** Counted from 1. */
  line?: number;
  /** Counted from 0. */
  offset?: number;
}

/** A fault in what the user gave us, as opposed to a bug. Its message says what was found and what is wanted. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly place: FilePosition;

  constructor(message: string, place: FilePosition = {}) {
    super(message);
    this.place = { ...place };
  }

  /** The message behind its place: `shops.csv:7: latitude is 135.2; expected -90 to 90`. */
  describe(): string {
    const { source, line, offset } = this.place;
    const position =
      line === undefined ? source : source === undefined ? `line ${line}` : `${source}:${line}`;
    const parts = [position, offset === undefined ? undefined : `byte ${offset}`, this.message];
    return parts.filter((part) => part !== undefined).join(": ");
  }
}
