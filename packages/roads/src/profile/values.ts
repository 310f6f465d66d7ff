// The values of single tags, as the OpenStreetMap wiki defines them.
import type { Tags } from "../pbf/block.ts";

export type Access = "open" | "restricted" | "dismount" | "closed";

/** From the most generous down. Any other value closes. */
const ACCESS_VALUES: [Access, string[]][] = [
  ["open", ["yes", "permissive", "designated", "official", "public", "use_sidepath", "optional_sidepath"]],
  ["restricted", ["destination", "delivery", "customers", "private", "residents", "permit", "discouraged"]],
  ["dismount", ["dismount"]],
];

const KMH_PER_UNIT: Record<string, number> = { mph: 1.609344, knots: 1.852 };
const WALKING_PACE = 7;
const MAX_SPEED = 140;

/** A table's entry for a tag's value, which may be any text, such as `constructor`. */
export function entryFor<Entry>(table: Record<string, Entry>, value: string | undefined): Entry | undefined {
  return value !== undefined && Object.hasOwn(table, value) ? table[value] : undefined;
}

export function valuesOf(list: string | undefined): string[] {
  return list?.split(";").map((value) => value.trim()) ?? [];
}

/** What the first of these keys that is present allows. */
export function accessBy(tags: Tags, keys: string[]): Access | undefined {
  const key = keys.find((key) => tags[key] && tags[key] !== "unknown");
  if (key === undefined) return undefined;
  const values = valuesOf(tags[key]);
  return ACCESS_VALUES.find(([, known]) => values.some((value) => known.includes(value)))?.[0] ?? "closed";
}

/** A `maxspeed` in km/h. Values with no number, such as `none` and `DE:urban`, give none. */
export function parseSpeed(value: string | undefined): number | undefined {
  if (value === "walk") return WALKING_PACE;
  const [, number, unit] = /^(\d+(?:\.\d+)?)\s*(mph|knots)?/.exec(value ?? "") ?? [];
  const speed = Number(number) * (KMH_PER_UNIT[unit] ?? 1);
  return speed >= 1 ? Math.min(speed, MAX_SPEED) : undefined;
}

/** A `duration` in seconds: `MM`, `H:MM`, `H:MM:SS` or ISO 8601's `PT1H30M`. */
export function parseDuration(value = ""): number | undefined {
  const [, hours = 0, minutes = 0, seconds = 0] =
    /^()(\d{1,4})$/.exec(value) ??
    /^(\d{1,3}):(\d\d?)(?::(\d\d?))?$/.exec(value) ??
    /^PT(?:(\d{1,3})H)?(?:(\d{1,4})M)?(?:(\d{1,5})S)?$/.exec(value) ??
    [];
  return Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds) || undefined;
}
