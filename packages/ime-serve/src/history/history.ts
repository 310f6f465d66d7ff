import { MAX_HISTORY_ENTRIES } from "../limits.ts";
import type { Entry, HistoryFile } from "./history-file.ts";

/** The log is rewritten once it is this many times as long as a full history. */
const LOG_SLACK = 2;

/** What the user has chosen. The least recently used entries make room for new ones. */
export class History {
  /** Why the file cannot be used just now. Typing goes on, and choices are then kept in memory only. */
  fault: string | undefined;
  /** Oldest first. */
  private readonly entries = new Map<string, Entry>();
  /** The same, by kind and first character, since each key of an input looks for the phrases that it begins. */
  private readonly byInitial = new Map<string, Set<Entry>>();

  constructor(
    private readonly file?: HistoryFile,
    private readonly capacity: number = MAX_HISTORY_ENTRIES,
  ) {
    this.refresh();
  }

  get(kind: string, key: string): string | undefined {
    return this.entries.get(`${kind}\t${key}`)?.[2];
  }

  /** Newest first. */
  filter(isWanted: (entry: Entry) => boolean): Entry[] {
    return [...this.entries.values()].filter(isWanted).reverse();
  }

  /** Newest first. */
  startingWith(kind: string, prefix: string): Entry[] {
    return [...this.alike(kind, prefix)].filter(([, key]) => key.startsWith(prefix)).reverse();
  }

  /** Takes in what other processes have learned, and forgets everything if the file was deleted. */
  refresh(): void {
    this.withFile((file) => this.catchUp(file));
  }

  remember(entries: Entry[]): void {
    if (entries.length > 0) this.save(entries, LOG_SLACK * this.capacity);
  }

  /** Removes entries, and leaves no trace of them in the file. */
  erase(isUnwanted: (entry: Entry) => boolean): void {
    this.refresh();
    const removals = this.filter(isUnwanted).map(([kind, key]): Entry => [kind, key, ""]);
    if (removals.length > 0) this.save(removals, 0);
  }

  close(): void {
    this.file?.close();
  }

  private save(entries: Entry[], maxLogLength: number): void {
    this.apply(entries);
    this.withFile((file) => {
      // Reading first proves that the file is ours to add to.
      this.catchUp(file);
      file.append(entries);
      this.catchUp(file);
      if (file.length <= maxLogLength) return;
      file.rewrite(() => {
        this.catchUp(file);
        return [...this.entries.values()];
      });
    });
  }

  private catchUp(file: HistoryFile): void {
    const { isReplaced, entries } = file.read();
    if (isReplaced) {
      this.entries.clear();
      this.byInitial.clear();
    }
    this.apply(entries);
  }

  private apply(entries: Entry[]): void {
    for (const entry of entries) {
      const [kind, key, value] = entry;
      this.remove(kind, key);
      if (value === "") continue;
      this.entries.set(`${kind}\t${key}`, entry);
      this.alike(kind, key).add(entry);
    }
    for (const [kind, key] of this.entries.values()) {
      if (this.entries.size <= this.capacity) break;
      this.remove(kind, key);
    }
  }

  private remove(kind: string, key: string): void {
    const entry = this.entries.get(`${kind}\t${key}`);
    if (!entry) return;
    this.entries.delete(`${kind}\t${key}`);
    this.alike(kind, key).delete(entry);
  }

  private alike(kind: string, key: string): Set<Entry> {
    const initial = `${kind}\t${key[0]}`;
    const entries = this.byInitial.get(initial) ?? new Set();
    this.byInitial.set(initial, entries);
    return entries;
  }

  private withFile(job: (file: HistoryFile) => void): void {
    if (!this.file) return;
    try {
      job(this.file);
      this.fault = undefined;
    } catch (error) {
      this.fault = `${this.file.path}: ${(error as Error).message}; choices are not being saved`;
    }
  }
}
