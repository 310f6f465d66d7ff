import type { InputError } from "@karakuri/core";

/** One column of a source. `Column` of `table` is one. */
export interface Field<Item> {
  text(item: Item): string;
  number(item: Item): number;
  error(item: Item, expected: string): InputError;
}

/** Items under headings: the rows of a sheet, or the objects of a JSON array. */
export interface Source<Item> {
  headings: string[];
  /** The first items, which show what each column holds. */
  sample: Item[];
  /** @param name What errors call it. */
  field(column: number, name: string): Field<Item>;
  /** An error that points to an item, or with none to the headings. */
  fault(message: string, item?: Item): InputError;
}

export const SAMPLE_ITEMS = 1000;

/** The filled cells of a column in the sample. */
export function sampleOf<Item>({ sample, field }: Source<Item>, column: number): string[] {
  const cells = field(column, "");
  return sample.map((item) => cells.text(item)).filter(Boolean);
}
