import { InputError, plainText } from "@karakuri/core";
import {
  type Fields,
  fromPlaces,
  type GivenPlace,
  looksLikeTsplib,
  type Network,
  parseJson,
  type ReadOptions,
  readNetwork,
} from "@karakuri/places";
import { parseTable } from "@karakuri/table";
import type { Instance } from "../instance.ts";
import type { Rounding } from "../metric.ts";
import type { Rows } from "./sheet/columns.ts";
import { fleetRows } from "./sheet/fleet-table.ts";
import type { SheetOptions } from "./sheet/options.ts";
import { sheetInstance } from "./sheet/sheet.ts";
import { looksLikeSolomon, readSolomon } from "./solomon.ts";
import { fromVroom } from "./vroom.ts";
import { readVrplib } from "./vrplib.ts";

/** The formats that bring their own vehicles. */
export const WHOLE_FORMATS = ["vroom", "vrplib", "solomon"] as const;

type WholeFormat = (typeof WHOLE_FORMATS)[number];

const SHEET_OPTIONS = [
  "fleet",
  "depot",
  "vehicles",
  "capacity",
  "shift",
  "maxHours",
  "maxStops",
  "break",
  "reload",
  "open",
  "service",
  "window",
] as const;

/** A key that a VROOM request has at its top, and that a list of places would not. */
const VROOM_KEY =
  /^\s*\{(?![\s\S]{0,200}"type"\s*:\s*"(?:FeatureCollection|matrix)")[\s\S]*"(?:vehicles|jobs|shipments|matrices|matrix)"\s*:\s*[[{]/;

export interface FleetOptions extends SheetOptions {
  /** A fleet table: its text, or an object for each row. */
  fleet?: string | Fields[];
}

export interface InstanceOptions extends FleetOptions, Omit<ReadOptions, "inputFormat" | "onWarning"> {
  /** Found from the text if left out. */
  inputFormat?: ReadOptions["inputFormat"] | WholeFormat;
  /** How a benchmark's legs are rounded. The default is the custom for its kind. */
  round?: Rounding;
}

/** Which of those formats a text is in, by its start, if any. */
export function wholeFormatOf(
  start: string,
  { inputFormat }: Pick<InstanceOptions, "inputFormat">,
): WholeFormat | undefined {
  if (inputFormat)
    return inputFormat === "tsplib" ? "vrplib" : WHOLE_FORMATS.find((format) => format === inputFormat);
  if (VROOM_KEY.test(start)) return "vroom";
  return looksLikeTsplib(start) ? "vrplib" : looksLikeSolomon(start) ? "solomon" : undefined;
}

export function readWhole(
  text: string,
  format: WholeFormat,
  options: { [Key in (typeof SHEET_OPTIONS)[number]]?: unknown } & Pick<
    InstanceOptions,
    "round" | "onWarning"
  >,
): Instance {
  const idle = SHEET_OPTIONS.find((name) => options[name] !== undefined && options[name] !== false);
  if (idle) {
    const name = idle.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`);
    throw new InputError(
      `has its own vehicles and times, so --${name}, which is for a sheet, would do nothing`,
    );
  }
  if (format === "vroom") return fromVroom(parseJson(text), options);
  return format === "vrplib" ? readVrplib(text, options.round) : readSolomon(text, options.round);
}

/**
 * Reads a sheet of stops, a VROOM request, or a benchmark in VRPLIB's, Solomon's or Li and Lim's format.
 *
 * @throws InputError that says where the text is at fault.
 */
export function readInstance(source: string, options: InstanceOptions = {}): Instance {
  const text = plainText(source);
  const format = wholeFormatOf(text, options);
  return format
    ? readWhole(text, format, options)
    : fromNetwork(readNetwork(text, options as ReadOptions), options);
}

/** Takes stops as objects: each has `lat` and `lon`, and any of a sheet's headings as further keys. */
export function fromStops<Given extends GivenPlace>(
  stops: readonly Given[],
  options: FleetOptions = {},
): Instance {
  return fromNetwork(fromPlaces(stops), options);
}

function fromNetwork(network: Network, options: FleetOptions): Instance {
  const { fleet } = options;
  const rows: Rows | undefined =
    typeof fleet === "string" ? fleetRows(parseTable(fleet)) : fleet && { cells: fleet };
  if (rows?.cells.length === 0) throw new InputError("the fleet is empty; expected a vehicle");
  return sheetInstance(network, options, rows && { ...rows, source: "the fleet" });
}
