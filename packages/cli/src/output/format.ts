export type Chunk = string | Uint8Array;

/** Something to write: whole, or in chunks so that it need not fit in memory. A chunk must not be reused. */
export type Content = Chunk | Iterable<Chunk> | AsyncIterable<Chunk>;

export interface RenderContext<Options = unknown> {
  options: Options;
  /** How many results came before: a CSV writes its header at 0. */
  index: number;
  terminal: boolean;
}

export interface Format<Result, Options = unknown> {
  /** With the dot. They choose this format for `-o`. */
  extensions?: string[];
  /** Refused on a terminal. */
  binary?: boolean;
  /** Holds one result, so a second is refused. */
  single?: boolean;
  /** Holds the user's own words, so that only they may read a file of it. */
  private?: boolean;
  /** For a `text` format that is the user's own text, converted. Its control characters are kept, but on a terminal. */
  verbatim?: boolean;
  render(result: Result, context: RenderContext<Options>): Content | Promise<Content>;
}

export type Formats<Result, Options = unknown> = Record<string, Format<Result, Options>>;

/** JSON Lines: the record that `toRecord` makes of each result, by default the result itself. */
export function jsonFormat<Result>(
  toRecord: (result: Result) => unknown = (result) => result,
): Format<Result> {
  return {
    extensions: [".json", ".jsonl", ".ndjson"],
    render: (result) => `${JSON.stringify(toRecord(result))}\n`,
  };
}

/** Text for people. `describe` gives a result's lines, with no line end after the last. */
export function textFormat<Result, Options = unknown>(
  describe: (result: Result, context: RenderContext<Options>) => string,
): Format<Result, Options> {
  return { extensions: [".txt"], render: (result, context) => `${describe(result, context)}\n` };
}

export function isChunk(content: unknown): content is Chunk {
  return typeof content === "string" || content instanceof Uint8Array;
}
