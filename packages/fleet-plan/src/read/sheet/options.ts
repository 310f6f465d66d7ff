import { InputError, quote } from "@karakuri/core";
import { BREAKS, type VehicleTerms } from "./fleet-table.ts";
import type { Loads } from "./loads.ts";
import { type Clock, HOUR, MINUTE, parseDuration } from "./times.ts";

/** The vehicles for a sheet of stops, as the command line has them. They fill the blanks of a fleet table. */
export interface SheetOptions {
  /** A place's name or id, or `lat,lon`. */
  depot?: string | number;
  vehicles?: number;
  /** By the load's heading; or one number, for a sheet with one load. */
  capacity?: number | Record<string, number>;
  /** Such as `8:00-17:00`. */
  shift?: string;
  maxHours?: number | string;
  maxStops?: number;
  /** Such as `30@11:30-13:30`; several are parted by semicolons. */
  break?: string;
  /** Minutes to load again at the depot. Without it, a vehicle makes one trip. */
  reload?: number | string;
  /** Whether routes end at their last stop. */
  open?: boolean;
  /** Minutes at a stop whose cell is blank. */
  service?: number | string;
  /** Whether a window bounds the start of the work, which is the default, or its finish. */
  window?: "start" | "finish";
  /** `points` vouches that x and y are no degrees. */
  inputFormat?: string;
  onWarning?(message: string): void;
}

function parsed<Value>(
  name: string,
  given: string | number | undefined,
  parse: (text: string) => Value | undefined,
  expected: string,
): Value | undefined {
  if (given === undefined) return undefined;
  const value = parse(String(given));
  if (value === undefined) throw new InputError(`--${name} is ${quote(String(given))}; expected ${expected}`);
  return value;
}

/** The options that are times, in seconds. */
export function timesOf(
  options: SheetOptions,
  clock: Clock,
): Pick<VehicleTerms, "shift" | "breaks" | "maxDuration" | "reloadTime"> & { service?: number } {
  const minutes = (text: string): number | undefined => parseDuration(text, MINUTE);
  return {
    shift: parsed("shift", options.shift, (text) => clock.window(text), "clear times, such as 8:00-17:00"),
    breaks: parsed("break", options.break, (text) => clock.breaks(text), BREAKS),
    maxDuration: parsed(
      "max-hours",
      options.maxHours,
      (text) => parseDuration(text, HOUR),
      "hours, such as 8 or 7:30",
    ),
    reloadTime: parsed("reload", options.reload, minutes, "minutes"),
    service: parsed("service", options.service, minutes, "minutes"),
  };
}

export function capacitiesOf({ capacity = {} }: SheetOptions, loads: Loads): (number | undefined)[] {
  const capacities: number[] = [];
  for (const [name, most] of Object.entries(typeof capacity === "number" ? { "": capacity } : capacity)) {
    if (!(most >= 0)) throw new InputError(`--capacity is ${most}; expected a number of 0 or more`);
    const [load, amount] = loads.named(name, most);
    capacities[load] = amount;
  }
  return capacities;
}
