import { checkLimit, InputError, quote } from "@karakuri/core";
import { wordsOf } from "@karakuri/places";
import { headingKey } from "@karakuri/table";
import { MOST_LOADS } from "../../instance.ts";
import type { Column, Columns } from "./columns.ts";
import { converted, type Unit, unitIn, unitNamed } from "./units.ts";

const UNITS = "kgs?|lbs?|t|tonnes?|tons?|m3|cbm|cuft|l|litres|liters";
const LOAD = new RegExp(
  `^(?:total|order|gross|net)?(?:load|demand|quantity|qty|amount|weight|volume|boxes|pallets|parcels|packages|cases|crates|cartons|totes|bags|kegs|cages|pcs|pieces|items|units|kg|lbs?|m3|cbm|litres|liters|数量|重量|個数|容積)(?:\\d|(?:in)?(?:${UNITS}))?$`,
);
/** Under these, an amount is not all that goes to the stop. */
const PARTIAL = /^(?:unit|each|per|item|pickup|collect|return|max|limit)$/;
/** Words that turn a load's heading into a capacity's. */
const CAPACITY_WORD = /^(?:capacity|cap|max|maximum|limit|payload|carrying|vehicle|積載量|最大積載量)$/;

/** Whether a heading says outright that it is a capacity, as `payload` does and a vehicle's `weight` does not. */
export function namesCapacity({ words }: Column): boolean {
  return words.some((word) => word !== "vehicle" && CAPACITY_WORD.test(word));
}

/** Which of a sheet's columns are loads, and which of them a capacity speaks of. */
export class Loads {
  /** The first are those that have a capacity. */
  readonly columns: Column[] = [];
  private readonly likely: Column[];

  constructor(private readonly sheet: Columns) {
    this.likely = sheet.free.filter((column) => LOAD.test(column.key) && column.filled().length > 0);
  }

  /** The load that `--capacity` names, and the capacity in that load's unit. Any column will do. */
  named(name: string, most: number): [load: number, most: number] {
    const unit = unitIn(name);
    const column = this.find(name, unit, [...this.columns, ...this.sheet.free]);
    if (column) return [this.limit(column), converted(most, unit, column.measuredIn) ?? most];
    const known = this.likely.map((each) => quote(each.heading)).join(", ");
    if (name !== "")
      throw new InputError(
        `has no column ${quote(name)} for --capacity${known && `; its loads are ${known}`}`,
      );
    throw new InputError(
      known
        ? `has the loads ${known}; name one, as in --capacity ${quote(`${this.likely[0].heading}=800`)}`
        : "has no column of loads for --capacity; name one, as in --capacity boxes=40, or use --max-stops",
    );
  }

  /** The load whose capacity a column of the fleet table gives, if any. */
  limitedBy({ heading, words, measuredIn }: Column): number | undefined {
    const rest = words.filter((word) => !CAPACITY_WORD.test(word));
    const isCapacity = rest.length < words.length;
    const candidates = isCapacity ? [...this.columns, ...this.sheet.free] : [...this.columns, ...this.likely];
    const column =
      this.find(isCapacity ? rest.join(" ") : heading, measuredIn, candidates) ??
      (isCapacity
        ? this.find(rest.filter((word) => word !== "load").join(" "), measuredIn, candidates)
        : undefined);
    return column && this.limit(column);
  }

  /** Adds the loads that have no capacity, which are still counted on board. Returns a warning for each. */
  addUnlimited(): string[] {
    const unlimited = this.likely.filter((column) => !this.columns.includes(column));
    for (const column of unlimited) {
      const isCounted =
        column.filled().every((cell) => /^\d+(?:\.\d\d?|\.\d{4,})?$/.test(cell)) && column.key !== "amount";
      this.sheet.use(column, "a load with no limit");
      if (isCounted) this.columns.push(column);
    }
    checkLimit(this.columns.length, MOST_LOADS, "kinds of load");
    return unlimited.map(
      ({ heading }) =>
        `${quote(heading)} has no capacity, so it limits nothing; give --capacity ${quote(`${heading}=N`)}`,
    );
  }

  private limit(column: Column): number {
    this.sheet.use(column, "a load");
    return this.columns.includes(column) ? this.columns.indexOf(column) : this.columns.push(column) - 1;
  }

  /** By the whole heading, by a word of it, or by what its unit measures: `weight`, `kg` and `t` all find `Weight (kg)`. */
  private find(name: string, unit: Unit | undefined, candidates: Column[]): Column | undefined {
    const words = wordsOf(name);
    const isLikely = (column: Column): boolean => this.likely.includes(column);
    // `GVW kg` and `fuel (l)` have a load's unit, but speak of something else.
    const isOfLoads =
      unit && unit.measure !== "length" && words.every((word) => unitNamed(word) || LOAD.test(word));
    const measuresAlike = (column: Column): boolean =>
      Boolean(isOfLoads) &&
      column.measuredIn?.measure === unit?.measure &&
      !column.words.some((word) => PARTIAL.test(word));
    const tests: ((column: Column) => boolean)[] = [
      (column) => column.heading === name,
      (column) => column.words.join("") === words.join(""),
      (column) => column.key === headingKey(name),
      (column) => isLikely(column) && words.length > 0 && words.every((word) => column.words.includes(word)),
      (column) => isLikely(column) && measuresAlike(column) && column.measuredIn === unit,
      (column) => isLikely(column) && measuresAlike(column),
      measuresAlike,
      (column) => isLikely(column) && column.key.endsWith("weight") && /^(?:kg|lbs?)$/.test(name),
      (column) => isLikely(column) && words.length === 0,
    ];
    const found = tests
      .map((test) => [...new Set(candidates.filter(test))])
      .find((columns) => columns.length > 0);
    if (found?.length !== 1) return undefined;
    const [{ heading, measuredIn }] = found;
    if (converted(1, unit, measuredIn) === undefined)
      throw new InputError(
        `has loads in ${measuredIn?.name} under ${quote(heading)}, but the capacity is in ${unit?.name}; use one unit`,
      );
    return found[0];
  }
}
