import { InputError, parseRecord, quote, type RawRecord } from "@karakuri/core";
import { readAsset } from "@karakuri/runtime";
import { showNumber } from "./drawing/text.ts";
import type { Assets, View } from "./view.ts";
import { VIEWS } from "./views/index.ts";

/** One picture's worth of records, checked and ready to draw. */
export interface Figure {
  view: View;
  subject: unknown;
}

const MAX_FIGURES = 10_000;
const MAX_RECORDS = 2_000_000;

export const assets: Assets & { bytes(name: string): Buffer } = {
  bytes: (name) => readAsset(import.meta.resolve(`#dist/assets/${name}`)),
  text: (name) => assets.bytes(name).toString(),
};

function viewOf({ value: { type }, line }: RawRecord): View {
  const view = typeof type === "string" && VIEWS.get(type);
  if (view) return view;
  const found =
    typeof type === "string" ? `a record of the unknown type ${quote(type)}` : "an object with no type";
  throw new InputError(`found ${found}; expected one of ${[...VIEWS.keys()].join(", ")}`, { line });
}

/** Sorts records into figures, in the order of their first records. */
export class Album {
  private readonly entries: (Figure | View)[] = [];
  private readonly gathered = new Map<View, unknown[]>();
  private recordCount = 0;

  /** Throws an `InputError` for a record that cannot be drawn, and then is as it was. */
  async add(raw: RawRecord): Promise<void> {
    const view = viewOf(raw);
    const record = parseRecord(view.schema, raw);
    const others = this.gathered.get(view);
    if (others) others.push(record);
    else if (view.gathers) {
      this.gathered.set(view, [record]);
      this.entries.push(view);
    } else this.entries.push({ view, subject: await view.prepare([record], assets) });
    this.recordCount++;
  }

  get isFull(): boolean {
    return this.entries.length > MAX_FIGURES || this.recordCount > MAX_RECORDS;
  }

  async figures(): Promise<Figure[]> {
    if (this.isFull) {
      const limits = `${showNumber(MAX_FIGURES)} figures and ${showNumber(MAX_RECORDS)} records`;
      throw new InputError(`there is too much for one file; expected at most ${limits}`);
    }
    return Promise.all(
      this.entries.map(async (entry) =>
        "view" in entry
          ? entry
          : { view: entry, subject: await entry.prepare(this.gathered.get(entry) ?? [], assets) },
      ),
    );
  }
}
