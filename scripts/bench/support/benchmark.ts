type Cell = string | number;

/** What a benchmark is given. */
export interface Bench {
  /** The `--data` directory. Reading it without one ends the benchmark with a hint. */
  readonly data: string;
  /** The first `--peer`. */
  readonly peer: string | undefined;
  readonly peers: string[];
  /** The benchmark's own options, from its `options`. */
  readonly options: Record<string, string | undefined>;
  /** Whether `--only`, a regular expression, lets a case or section of this name run. */
  selects(name: string): boolean;
  /** Starts a Markdown table, and returns the function that prints a row. */
  table(...headings: string[]): (...cells: Cell[]) => void;
  /** A wrong result: printed now, and the benchmark fails at the end. */
  check(isRight: boolean, message: string): void;
  /** The word for a table's cell: whether a figure met its target. A miss does not fail the benchmark. */
  target(isMet: boolean): string;
}

/** The default export of `scripts/bench/<tool>.ts` or `scripts/bench/<tool>/index.ts`. */
export interface Benchmark {
  /** What the data directory holds, and what a peer command is given. */
  usage: string;
  /** Further options that take a value, each with its meaning. */
  options?: Record<string, string>;
  run(bench: Bench): Promise<void>;
}
