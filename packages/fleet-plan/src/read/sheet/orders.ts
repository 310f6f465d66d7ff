import { quote } from "@karakuri/core";
import type { Window } from "../../problem.ts";
import {
  type Column,
  type Columns,
  faultAt,
  hasDigits,
  headed,
  listOf,
  loosely,
  type Rows,
} from "./columns.ts";
import { type Clock, MINUTE } from "./times.ts";
import { WindowColumns } from "./windows.ts";

/** The last four are the steps of a plan that is read back. */
const KINDS = {
  depot: /^(?:depot|warehouse|hub|base|倉庫|拠点|デポ)$/,
  delivery: /^(?:delivery|deliver|d|drop ?-?off|drop|job|stop|customer|service|visit|task|t|配達|配送|納品)$/,
  pickup: /^(?:pick ?-?up|p|collection|collect|集荷|引取|回収)$/,
  start: /^start$/,
  end: /^end$/,
  break: /^break$/,
  reload: /^reload$/,
};

export type RowKind = keyof typeof KINDS;

/** From the lowest. A blank among words is `normal`. */
const PRIORITY_WORDS = [
  /^(?:low|l|低)$/,
  /^(?:normal|medium|standard|m|中|通常)$/,
  /^(?:high|h|高)$/,
  /^(?:critical|urgent|c|至急|緊急)$/,
];

const WINDOW = "(?:delivery)?(?:timewindow|window|tw|timeslot|slot)#";
const WINDOW_HEADINGS = {
  meaning: "the window",
  whole: [
    WINDOW,
    "windows",
    "timewindows",
    "(?:opening|business|delivery)hours",
    "時間指定",
    "指定時間",
    "時間帯",
    "配達時間帯?",
  ],
  opens: [
    `${WINDOW}(?:from|start|open|begin)`,
    "(?:timewindow|window|tw)(?:from|start)",
    "earliest(?:time|arrival|start)?",
    "open(?:s|ing)?(?:time)?",
    "ready(?:time)?",
    "(?:start|from)time",
    "time(?:from|start)",
    "notbefore",
    "開始(?:時刻|時間)?",
  ],
  closes: [
    `${WINDOW}(?:to|end|close|until)`,
    "(?:timewindow|window|tw)(?:to|end)",
    "latest(?:time|arrival|start)?",
    "clos(?:e|es|ing)(?:time)?",
    "duetime",
    "(?:end|to)time",
    "time(?:to|end)",
    "notafter",
    "deadline",
    "deliverby",
    "終了(?:時刻|時間)?",
  ],
  vague: {
    whole: [
      "(?:delivery|preferred|requested)?times?",
      "hours",
      "when",
      "open",
      "appointment",
      "availability",
    ],
    opens: ["(?:deliver|delivery|arrive|open|available)?(?:from|after|start)"],
    closes: ["(?:deliver|delivery|arrive|open|available|due)?(?:to|until|before|by|end)", "due"],
  },
};

export const VEHICLE_HEADING =
  /^(?:vehicle|driver|assignedto|(?:assignedto|assigned)(?:vehicle|driver)|van|truck|vehicle(?:name|id)|drivername|車両|担当|担当者|ドライバー)$/;
export const KIND_HEADING = /^(?:type|kind|(?:order|stop|task|job)type|種別|区分)$/;
export const SKILLS_HEADING =
  /^(?:(?:required)?skills?(?:required|needed)?|requires|vehiclefeatures|requirements|スキル)$/;

/** One row of the sheet, but for its place and loads. */
export interface Order {
  kind: RowKind | undefined;
  windows: Window[];
  service: number | undefined;
  skills: string[];
  vehicle: string;
  shipment: string;
  priority: number;
}

export function kindOf(cell: string): RowKind | undefined {
  return (Object.keys(KINDS) as RowKind[]).find((kind) => KINDS[kind].test(loosely(cell)));
}

/** Whether a column, whatever its heading, marks some rows as pickups and the others as deliveries. */
function tellsPickups(cells: string[]): boolean {
  return (
    cells.every(kindOf) && ["pickup", "delivery"].every((kind) => cells.some((cell) => kindOf(cell) === kind))
  );
}

/** The columns of a sheet of stops that say when, by whom and in what order of importance. */
export class OrderColumns {
  readonly windows: WindowColumns;
  private readonly kind: Column | undefined;
  private readonly service: Column | undefined;
  private readonly skills: Column | undefined;
  private readonly vehicle: Column | undefined;
  private readonly shipment: Column | undefined;
  private readonly priority: Column | undefined;

  constructor(
    private readonly rows: Rows,
    columns: Columns,
  ) {
    this.kind =
      columns.take("the kind of stop", KIND_HEADING, (cells) => cells.some(kindOf)) ??
      columns.take("the kind of stop", /^/, tellsPickups);
    this.windows = new WindowColumns(rows, columns, WINDOW_HEADINGS);
    const service = headed(
      "service(?:time|duration)?",
      "duration",
      "time(?:at|on|per)(?:stop|site)",
      "stop(?:time|duration)",
      "(?:dwell|unload(?:ing)?)(?:time)?",
      "作業時間",
      "滞在時間",
    );
    this.service = columns.take("the time at the stop", service, hasDigits);
    this.skills = columns.take("the skills needed", SKILLS_HEADING);
    this.vehicle = columns.take("the vehicle that must serve it", VEHICLE_HEADING);
    this.shipment = columns.take(
      "what pairs a pickup with a delivery",
      /^(?:shipment|pair)(?:id|no|number)?$/,
    );
    this.priority = columns.take(
      "the priority (the higher, the surer to be served)",
      /^(?:priority|優先度)$/,
    );
  }

  read(clock: Clock): Order[] {
    const priorities = this.priorities();
    return this.rows.cells.map((_, row) => ({
      kind: this.kind?.read(row, kindOf, "depot, delivery or pickup"),
      windows: this.windows.read(row, clock),
      service: this.service?.duration(row, MINUTE, "15, 0:15 or 90 s"),
      skills: listOf(this.skills?.name(row) ?? ""),
      vehicle: this.vehicle?.name(row) ?? "",
      shipment: this.shipment?.name(row) ?? "",
      priority: priorities[row],
    }));
  }

  /** Numbers add up. Words rank: each is worth more than all the stops below it together. */
  private priorities(): number[] {
    const { priority: column, rows } = this;
    if (!column) return rows.cells.map(() => 0);
    if (hasDigits(column.filled().slice(0, 1))) {
      return rows.cells.map((_, row) => {
        const value = column.text(row) === "" ? 0 : column.parse(row);
        if (Number.isInteger(value) && value >= 0 && value <= 100) return value;
        throw column.error(row, "a whole number from 0 to 100, as the column begins with a number");
      });
    }
    const rankOf = (cell: string): number | undefined => {
      const rank = PRIORITY_WORDS.findIndex((word) => word.test(loosely(cell)));
      return rank < 0 ? undefined : rank;
    };
    const ranks = rows.cells.map((_, row) => column.read(row, rankOf, "low, normal, high or critical") ?? 1);
    const worth = [0];
    for (let rank = 1, below = 0; rank < PRIORITY_WORDS.length; rank++) {
      below += worth[rank - 1] * ranks.filter((each) => each === rank - 1).length;
      worth[rank] = below + 1;
    }
    return ranks.map((rank) => worth[rank]);
  }
}

/** The rows, among `stops`, that share a shipment: the pickup, then the delivery. */
export function pairedRows(
  rows: Rows,
  orders: Order[],
  stops: number[],
  warn: (message: string) => void,
): [number, number][] {
  const groups = new Map<string, number[]>();
  for (const row of stops) {
    const { shipment } = orders[row];
    if (shipment) groups.set(shipment, [...(groups.get(shipment) ?? []), row]);
  }
  const lone = [...groups.values()].filter((group) => group.length === 1).flat();
  const pickup = lone.find((row) => orders[row].kind === "pickup");
  const delivery = lone.find((row) => orders[row].kind !== "pickup");
  if (pickup !== undefined && delivery !== undefined) {
    const [picked, delivered] = [pickup, delivery].map((row) => quote(orders[row].shipment));
    const fault = `shipment ${delivered} has no pickup, and ${picked} no delivery`;
    throw faultAt(rows, delivery, `${fault}; spell them alike, or clear the cell of one that uses the depot`);
  }
  if (lone.length > 0) {
    const more = lone.length > 1 ? ` and ${lone.length - 1} more` : "";
    warn(`shipment ${quote(orders[lone[0]].shipment)}${more}: one row only, so to or from the depot`);
  }
  return [...groups]
    .filter(([, group]) => group.length > 1)
    .map(([shipment, group]) => {
      const [first, second] = group.map((row) => orders[row].kind);
      if (group.length === 2 && first !== second && (first === "pickup" || second === "pickup"))
        return first === "pickup" ? [group[0], group[1]] : [group[1], group[0]];
      if (group.length === 2 && !first && !second) return [group[0], group[1]];
      const fault = `shipment ${quote(shipment)} is on ${group.length} rows; expected one pickup and one delivery`;
      throw faultAt(rows, group[group.length - 1], fault);
    });
}
