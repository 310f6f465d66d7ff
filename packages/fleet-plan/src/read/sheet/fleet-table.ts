import { InputError, quote } from "@karakuri/core";
import { headingKey, layOut, looksNumeric, type Row, type Table } from "@karakuri/table";
import type { Break, Rates, Window } from "../../problem.ts";
import { type Column, Columns, faultAt, hasDigits, headed, listOf, type Rows } from "./columns.ts";
import { type Loads, namesCapacity } from "./loads.ts";
import { SKILLS_HEADING, VEHICLE_HEADING } from "./orders.ts";
import { type Clock, HOUR, MINUTE } from "./times.ts";
import { KILOMETRE, unitIn } from "./units.ts";
import { WindowColumns } from "./windows.ts";

export const BREAKS = "minutes and a span that holds them, such as 30@11:30-13:30";
/** With no unit, a longer day is likelier in minutes. */
const LONGEST_CLEAR_DUTY = 48 * HOUR;

const NAME = /^(?:name|名前|車両名)$/;
const PLATE = /^(?:reg|registration|plate|(?:licen[cs]e|number)plate)$/;
const LIMIT = /^(?:shift|capacity|payload|max)/;
const POSITION = /^(?:lat(?:itude|lon|lng)?|coordinates|gps|wkt|y|緯度)$/;
const COUNT = /^(?:count|vehicles|numberofvehicles|howmany|台数)$/;
const START = /^(?:start|depot|home|base|start(?:location|place|depot)|from|出発地)$/;
const END = /^(?:end|finish|end(?:location|place|depot)|to|帰着地)$/;
const SHIFT_HEADINGS = {
  meaning: "the shift",
  whole: ["shift", "workinghours", "timewindow", "勤務時間"],
  opens: ["shift(?:start|from|begin)", "(?:start|from)time", "earliest(?:start|time)?", "開始(?:時刻|時間)?"],
  closes: ["shift(?:end|to|finish)", "(?:end|to|finish)time", "latest(?:end|time)?", "終了(?:時刻|時間)?"],
  vague: {
    whole: ["(?:driver|work|shift)?(?:hours|times?)", "available", "availability"],
    opens: ["(?:available)?(?:start|from)"],
    closes: ["(?:available)?(?:end|finish|to|until)"],
  },
};
const HARMLESS =
  /note|comment|remark|plate|registration|phone|mail|colou?r|model|make|description|driver(?:name)?$|type|^id$|備考/;

/** What is known of one kind of vehicle, from a row of the fleet table or from the options. */
export interface VehicleTerms {
  name?: string;
  count?: number;
  /** A place's name, or `lat,lon`. */
  start?: string;
  end?: string;
  /** By the load's number. */
  capacity: (number | undefined)[];
  shift?: Window;
  breaks?: Break[];
  skills?: string[];
  maxDuration?: number;
  maxStops?: number;
  maxDistance?: number;
  reloadTime?: number;
  speed?: number;
  speedFactor?: number;
  rates?: Partial<Rates>;
  /** Words a fault in these terms. */
  fault(message: string): InputError;
}

function isFleetHeader({ cells }: Row): boolean {
  const known = [NAME, VEHICLE_HEADING, PLATE, COUNT, START, SKILLS_HEADING, LIMIT];
  const keys = cells.map(headingKey).filter(Boolean);
  return (
    (keys.length > 1 || cells.length === 1) && keys.some((key) => known.some((heading) => heading.test(key)))
  );
}

/** Picks out a workbook's sheet of vehicles. Its sheet of stops has names too, but with positions and no limits. */
export function headsVehicles(row: Row): boolean {
  const has = (heading: RegExp): boolean => row.cells.some((cell) => heading.test(headingKey(cell)));
  return isFleetHeader(row) && !row.cells.some(looksNumeric) && (has(LIMIT) || !has(POSITION));
}

/** The rows of a table whose header passes `isHeader`. */
export function rowsOfTable(table: Table, isHeader: (row: Row) => boolean, wanted: string): Rows {
  const layout = layOut(table, { isHeader, holdsWords: true });
  if (!layout.isKnown) throw new InputError(`has no header; expected ${wanted}`);
  if (layout.rows.length === 0) throw new InputError("has a header but no rows");
  return {
    cells: layout.rows.map((row) =>
      Object.fromEntries(layout.columns.map((column) => [column.name, column.text(row)])),
    ),
    sheet: { lines: layout.rows.map((row) => row.line), numbers: table.numbers },
  };
}

export function fleetRows(table: Table): Rows {
  return rowsOfTable(table, isFleetHeader, "headings such as name, count, capacity and shift");
}

/** The columns of a fleet table, which has a row for each vehicle or kind of vehicle. */
export class FleetColumns {
  readonly shifts: WindowColumns;
  private readonly columns: Columns;

  constructor(private readonly rows: Rows) {
    this.columns = new Columns(rows);
    this.shifts = new WindowColumns(rows, this.columns, SHIFT_HEADINGS);
  }

  read(loads: Loads, clock: Clock, defaults: VehicleTerms, warn: (message: string) => void): VehicleTerms[] {
    const { columns, rows } = this;
    const name =
      columns.take("the name", NAME) ??
      columns.take("the name", VEHICLE_HEADING) ??
      columns.take("the name", /^(?:id|type)$/) ??
      columns.take("the name", PLATE);
    const count = columns.take("how many", COUNT);
    const available = columns.take("whether it may be used", /^(?:available|active|inservice)$/, (cells) =>
      cells.some((cell) => yesOrNo(cell) !== undefined),
    );
    this.checkEndsArePlaces();
    const start = this.placeColumns("start", START);
    const end = this.placeColumns("end", END);
    const breaks = columns.take("the breaks", /^(?:breaks?|lunch|休憩)$/);
    const skills = columns.take("the skills", SKILLS_HEADING);
    const hours = columns.take(
      "the most hours on duty",
      headed("max(?:imum)?(?:working|work)?(?:hours|duration|time)"),
    );
    const stops = columns.take("the most stops", /^max(?:imum)?(?:stops|orders|tasks|jobs)$/);
    const range = columns.take(
      "the longest distance",
      /^(?:max(?:imum)?(?:km|miles|distance(?:km|m|mi|miles)?)|range(?:km|mi|miles)?)$/,
    );
    const reload = columns.take("the time to reload", headed("reload(?:time)?"));
    const speed = columns.take("the speed", /^speed(?:kmh|kph|mph)?$/);
    const factor = columns.take("a factor on the speed", /^speedfactor$/);
    const fixed = columns.take("the cost of using it", /^(?:fixed(?:cost)?|costperday|固定費)$/);
    const hourly = columns.take(
      "the cost of an hour on duty",
      /^(?:(?:cost)?perhour|costhour|hourly(?:cost|rate))$/,
    );
    const perLength = columns.take("the cost of distance", /^(?:(?:cost)?per|cost)(?:km|mile)$/);
    const capacities: Column[] = [];
    const figures = columns.free.filter((each) => hasDigits(each.filled()));
    for (const column of new Set([...figures.filter(namesCapacity), ...figures])) {
      const load = loads.limitedBy(column);
      if (load === undefined || capacities[load]) continue;
      columns.use(column, `the capacity for ${loads.columns[load].heading}`);
      capacities[load] = column;
    }
    const source = rows.source ?? "the fleet";
    for (const line of columns.report(source, (column) => !HARMLESS.test(column.key))) warn(line);

    return rows.cells.map((_, row): VehicleTerms => {
      const [shift, second] = this.shifts.read(row, clock, defaults.shift);
      const fault = (message: string): InputError => faultAt(rows, row, message);
      if (second) throw fault("has two shifts; expected one, with a break for the gap");
      const capacity = Array.from(capacities, (column, load) => {
        const most = column?.amount(row, loads.columns[load].measuredIn);
        if (column && most === undefined && defaults.capacity[load] === undefined)
          warn(
            `${source}: ${quote(name?.text(row) || `row ${row + 1}`)} has no ${quote(column.heading)}, so it may carry any amount`,
          );
        return most;
      });
      const rates = {
        fixed: fixed?.amount(row),
        duty: times(hourly?.amount(row), 1 / HOUR),
        distance: times(perLength?.amount(row), 1 / metresIn(perLength)),
      };
      return {
        name: name?.text(row) || undefined,
        count: available?.read(row, yesOrNo, "yes or no") === false ? 0 : whole(count, row),
        start: start(row),
        end: end(row),
        capacity,
        shift,
        breaks: breaks?.read(row, (cell) => clock.breaks(cell), BREAKS),
        skills: listOf(skills?.name(row) ?? ""),
        maxDuration: dutyIn(hours, row),
        maxStops: whole(stops, row),
        maxDistance: times(range?.amount(row, KILOMETRE), KILOMETRE.size),
        reloadTime: /^(?:no|none|-)$/i.test(reload?.text(row) ?? "")
          ? Infinity
          : reload?.duration(row, MINUTE, "20"),
        speed: times(positive(speed, row), metresIn(speed) / 1000),
        speedFactor: positive(factor, row),
        rates: (fixed ?? hourly ?? perLength) && rates,
        fault,
      };
    });
  }

  /** A start of 8 and an end of 17 would otherwise be the places with those ids. */
  private checkEndsArePlaces(): void {
    const [start, end] = [START, END].map((heading) =>
      this.columns.free.find(({ key }) => heading.test(key)),
    );
    const isHours = (column: Column | undefined): boolean =>
      column?.filled().every((cell) => /^(?:[01]?\d|2[0-4])$/.test(cell)) ?? false;
    if (start?.text(0) && end?.text(0) && start.text(0) !== end.text(0) && isHours(start) && isHours(end))
      throw start.error(0, "a place's name, or a time such as 8:00");
  }

  /** A place is named in one column, or has its latitude and longitude in two. */
  private placeColumns(side: string, heading: RegExp): (row: number) => string | undefined {
    const prefix = side === "start" ? "(?:start|depot|home)?" : side;
    const named = this.columns.take(`the ${side}`, heading);
    const lat = this.columns.take(`the ${side}'s latitude`, new RegExp(`^${prefix}lat(?:itude)?$`));
    const lon = this.columns.take(
      `the ${side}'s longitude`,
      new RegExp(`^${prefix}(?:lon|lng|long|longitude)$`),
    );
    return (row) =>
      lat?.text(row) || lon?.text(row)
        ? `${lat?.parse(row)},${lon?.parse(row)}`
        : named?.text(row) || undefined;
  }
}

function times(value: number | undefined, factor: number): number | undefined {
  return value === undefined ? undefined : value * factor;
}

/** Lengths are in kilometres, unless the heading says otherwise. */
function metresIn(column: Column | undefined): number {
  return (unitIn(column?.heading ?? "") ?? KILOMETRE).size;
}

function yesOrNo(cell: string): boolean | undefined {
  if (/^(?:y|yes|true|1|○)$/i.test(cell)) return true;
  return /^(?:n|no|false|0|×)$/i.test(cell) ? false : undefined;
}

function dutyIn(column: Column | undefined, row: number): number | undefined {
  const seconds = column?.duration(row, HOUR, "8 or 7:30");
  if (column && !column.seconds && /^\d+$/.test(column.text(row)) && (seconds ?? 0) > LONGEST_CLEAR_DUTY)
    throw column.error(row, "a unit, as in 480 min or 60 h");
  return seconds;
}

function whole(column: Column | undefined, row: number): number | undefined {
  const value = column?.amount(row);
  if (column && !Number.isInteger(value ?? 0)) throw column.error(row, "a whole number");
  return value;
}

function positive(column: Column | undefined, row: number): number | undefined {
  const value = column?.amount(row);
  if (column && value === 0) throw column.error(row, "a number above 0");
  return value;
}
