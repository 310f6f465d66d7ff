import { type FilePosition, InputError, parseRecord, quote, type RawRecord } from "@karakuri/core";
import { breathe, readAsset } from "@karakuri/runtime";
import type { Assets } from "./assets.ts";
import { showNumber } from "./drawing/text.ts";
import { dropFolders } from "./paths.ts";
import type { View } from "./view.ts";
import { VIEWS } from "./views/index.ts";

/** One picture's worth of records, checked and ready to draw. */
export interface Figure {
  view: View;
  subject: unknown;
}

/** The records of one figure, and where the first was read. */
interface Entry {
  view: View;
  records: unknown[];
  place: FilePosition;
}

export type Medium = "page" | "picture";

const MAX_FIGURES: Record<Medium, number> = { page: 10_000, picture: 100 };
const MAX_RECORDS = 2_000_000;

export const assets: Assets & { bytes(name: string): Uint8Array } = {
  bytes: (name) => readAsset(import.meta, name),
  text: (name) => new TextDecoder().decode(assets.bytes(name)),
};

function viewOf({ value: { type }, line }: RawRecord): View {
  const view = typeof type === "string" && VIEWS.get(type);
  if (view) return view;
  const found =
    typeof type === "string" ? `a record of the unknown type ${quote(type)}` : "an object with no type";
  throw new InputError(`found ${found}; expected one of ${[...VIEWS.keys()].join(", ")}`, { line });
}

/** Sorts records into figures, in the order of their first records. None is prepared until all are counted. */
export class Album {
  private readonly medium: Medium;
  private readonly entries: Entry[] = [];
  private readonly gathered = new Map<View, unknown[]>();
  private recordCount = 0;

  constructor(medium: Medium) {
    this.medium = medium;
  }

  /** Throws an `InputError` for a record that does not fit its schema, and then is as it was. */
  add(raw: RawRecord, source?: string): void {
    const view = viewOf(raw);
    const records = [parseRecord(view.schema, raw)];
    const others = this.gathered.get(view);
    this.recordCount++;
    if (others) others.push(...records);
    else this.entries.push({ view, records, place: { source, line: raw.line } });
    if (view.gathers && !others) this.gathered.set(view, records);
  }

  /** Why the album cannot be drawn, once it holds too much. */
  get excess(): string | undefined {
    const most = MAX_FIGURES[this.medium];
    if (this.recordCount > MAX_RECORDS)
      return `found more records than the ${showNumber(MAX_RECORDS)} that one file holds; draw them in parts`;
    if (this.entries.length <= most) return undefined;
    const advice = this.medium === "picture" ? "write them as HTML" : "draw them in parts";
    return `found more figures than the ${showNumber(most)} that a ${this.medium} holds; ${advice}`;
  }

  /** Empties the album into figures. One that cannot be drawn goes to `report`. */
  async figures(report: (error: InputError) => void): Promise<Figure[]> {
    if (this.excess) throw new InputError(this.excess);
    dropFolders(this.entries.flatMap(({ records }) => records as Record<string, unknown>[]));
    const figures: Figure[] = [];
    for (let entry = this.entries.shift(); entry; entry = this.entries.shift()) {
      const { view, records, place } = entry;
      try {
        figures.push({ view, subject: await view.prepare(records, assets) });
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        report(new InputError(error.message, place));
      }
      // Lets Ctrl-C through.
      await breathe();
    }
    return figures;
  }
}
