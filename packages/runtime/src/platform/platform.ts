/** A thread, as seen from the one that started it. */
export interface Thread {
  post(message: unknown): void;
  stop(): Promise<unknown>;
}

export interface ThreadListener {
  onMessage(message: unknown): void;
  /** The thread threw, or ended before it was stopped. */
  onFailure(error: unknown): void;
}

/** All that differs between Node and a browser. The build picks one, as `#platform`. */
export interface Platform {
  /** Memory that threads can share, where there are threads. */
  Memory: new (
    bytes: number,
  ) => ArrayBufferLike;
  /** How many threads to use, given how many were asked for. */
  threadsFor(wanted: number | undefined): number;
  /** Undefined where the script cannot be found. */
  threadStarter(meta: ImportMeta, script: string): ((listener: ThreadListener) => Thread) | undefined;
  readAssetFile(meta: ImportMeta, name: string): Uint8Array<ArrayBuffer>;
  nextTurn(): Promise<void>;
}
