import type { Candidate } from "@karakuri/ime";

/**
 * What a user does. A `press` is one character, which goes through the romaji table, or the name of a key
 * behind its modifiers: `space`, `shift-left`, `ctrl-m`. Text to `insert` is taken as it is.
 */
export type Key = { press: string } | { insert: string };

export interface Phrase {
  reading: string;
  text: string;
}

/** One page of candidates. */
export interface Menu {
  /** Suggestions appear unasked while the user types, and none of them has the focus. */
  kind: "suggestion" | "prediction" | "conversion";
  page: Candidate[];
  /** These three count over all pages. */
  first: number;
  focus?: number;
  size: number;
}

/** The input that is not yet committed. */
export interface Preedit {
  segments: Phrase[];
  /** The segment that keys act on. There is none before conversion. */
  focus?: number;
  /** In code points. */
  cursor: number;
}

/** What the editor should do and show after a key. */
export interface Screen {
  /** False hands the key back to the editor. */
  consumed: boolean;
  /** Text to insert. If there is a preedit too, this key began it. */
  committed?: string;
  preedit?: Preedit;
  menu?: Menu;
}
