import { checkLimit, InputError, quote } from "@karakuri/core";
import { MOST_BREAKS, MOST_VEHICLES, Numbering, type SkillLabel, type VehicleLabel } from "../../instance.ts";
import { NOWHERE } from "../../metric.ts";
import { ANY_TIME, type Break, FREE, type Vehicle, vehicleWith, type Window } from "../../problem.ts";
import { loosely } from "./columns.ts";
import type { Depots } from "./depots.ts";
import type { VehicleTerms } from "./fleet-table.ts";
import type { SheetOptions } from "./options.ts";
import type { Order } from "./orders.ts";
import { DAY, mayBeAfternoon } from "./times.ts";

const NO_END = /^(?:open|none|any|anywhere|last stop|-)$/;
const DEFAULT_NAME = "Van";

/** Turns the options and the fleet table into vehicles. */
export class FleetBuilder {
  readonly vehicles: Vehicle[] = [];
  readonly labels: VehicleLabel[] = [];
  readonly skills = new Numbering<SkillLabel>();
  readonly modes = new Numbering<{ speed?: number; speedFactor: number }>();
  /** The vehicles that stops name, by the name's loose form. */
  private readonly wanted = new Map<string, string>();
  private readonly found = new Set<string>();
  private defaultDepots: number[] | undefined;

  /** @param defaults The options' terms, which fill the blanks of the others. */
  constructor(
    private readonly orders: Order[],
    private readonly depots: Depots,
    private readonly defaults: VehicleTerms,
    private readonly dimensions: number,
    private readonly options: SheetOptions,
  ) {
    for (const { vehicle } of orders)
      if (vehicle && !this.wanted.has(loosely(vehicle))) this.wanted.set(loosely(vehicle), vehicle);
    if (options.depot !== undefined) this.defaultDepots = [depots.find(options.depot, "--depot")];
  }

  /** The skills that a stop asks for, among which is that of being the vehicle that it names. */
  skillsFor({ skills, vehicle }: Order): number[] {
    return [...skills.map((skill) => this.skill(skill)), ...(vehicle ? [this.binding(vehicle)] : [])];
  }

  knows(vehicle: string): boolean {
    return this.found.has(loosely(vehicle));
  }

  addTable(table: VehicleTerms[]): void {
    const names = new Set<string>();
    for (const terms of table) {
      const { name, count = this.options.vehicles ?? 1 } = terms;
      checkLimit(this.vehicles.length + count, MOST_VEHICLES, "vehicles");
      const place = (text: string, subject: string): number => {
        try {
          return this.depots.find(text, subject);
        } catch (error) {
          throw error instanceof InputError ? terms.fault(error.message) : error;
        }
      };
      const start = terms.start === undefined ? this.homes()[0] : place(terms.start, "start");
      const end =
        terms.end === undefined
          ? undefined
          : NO_END.test(loosely(terms.end))
            ? NOWHERE
            : place(terms.end, "end");
      const vehicle = this.vehicleOf(terms, start, end);
      for (let i = 1; i <= count; i++) {
        const own =
          name && count === 1 ? name : `${name ?? DEFAULT_NAME} ${name ? i : this.vehicles.length + 1}`;
        if (names.has(loosely(own)))
          throw terms.fault(`${quote(own)} names two vehicles; expected a count, or two names`);
        names.add(loosely(own));
        this.add(vehicle, { name: own }, name);
      }
    }
    if (this.vehicles.length === 0) throw table[0].fault("count is 0 on every row; expected a vehicle");
  }

  /** Without a table: the vehicles that the stops name, then as many more as are allowed, dealt among the depots. */
  addAlike(): void {
    const homes = this.homes();
    const { vehicles, depot } = this.options;
    const stops = this.orders.length - this.depots.rows.size;
    const count = vehicles ?? Math.min(MOST_VEHICLES, Math.max(1, stops * homes.length, this.wanted.size));
    if (!(Number.isInteger(count) && count > 0))
      throw new InputError(`--vehicles is ${count}; expected 1 or more`);
    checkLimit(count, MOST_VEHICLES, "vehicles");
    if (this.wanted.size > count)
      throw new InputError(`names ${this.wanted.size} vehicles, but --vehicles is ${count}`);
    if (vehicles && homes.length > 1)
      this.options.onWarning?.("the vehicles are dealt among the depots in turn; --fleet places each");
    const kinds = homes.map((home) => this.vehicleOf(this.defaults, home, undefined));
    const next = (): Vehicle => kinds[this.vehicles.length % kinds.length];
    for (const name of [...this.wanted.values()].sort((a, b) =>
      a.localeCompare(b, "en", { numeric: true }),
    )) {
      const start = depot === undefined ? this.depots.ofPlan(name, "start") : undefined;
      const end = this.options.open ? undefined : (this.depots.ofPlan(name, "end") ?? NOWHERE);
      this.add(start === undefined ? next() : this.vehicleOf(this.defaults, start, end), { name });
    }
    for (let number = 1; this.vehicles.length < count; number++) {
      const name = `${DEFAULT_NAME} ${number}`;
      if (!this.wanted.has(loosely(name))) this.add(next(), { name, isUnnamed: true });
    }
  }

  private homes(): number[] {
    this.defaultDepots ??= this.depots.defaults((message) => this.options.onWarning?.(message));
    return this.defaultDepots;
  }

  /** A stop may name a vehicle, or the row that it is one of. */
  private add(vehicle: Vehicle, label: Omit<VehicleLabel, "id">, rowName?: string): void {
    const names = [label.name, rowName ?? ""].filter((name) => this.wanted.has(loosely(name)));
    for (const name of names) this.found.add(loosely(name));
    const skills = [...vehicle.skills, ...names.map((name) => this.binding(name))];
    this.vehicles.push(names.length > 0 ? { ...vehicle, skills } : vehicle);
    this.labels.push({ id: this.vehicles.length, ...label });
  }

  private vehicleOf(terms: VehicleTerms, start: number, end: number | undefined): Vehicle {
    const { defaults, dimensions } = this;
    const finish = end ?? (this.options.open ? NOWHERE : start);
    const [from, to] = terms.shift ?? defaults.shift ?? ANY_TIME;
    // A depot's own window is when vehicles may leave it and must be back.
    const opens = this.orders[start]?.windows.at(0)?.[0] ?? 0;
    const closes = this.orders[finish]?.windows.at(-1)?.[1] ?? Infinity;
    const shift: Window = [Math.max(from, opens), Math.min(to, closes)];
    if (shift[0] > shift[1]) throw terms.fault("the shift lies outside the depot's window");
    const breaks = terms.breaks ?? defaults.breaks ?? [];
    if (
      to <= DAY &&
      breaks.some(({ windows: [[open, close]] }) => close < from && mayBeAfternoon(open, shift))
    )
      throw terms.fault("a break lies before the shift; write 13:00 or 1 pm for the afternoon");
    const reloadTime = terms.reloadTime ?? defaults.reloadTime ?? Infinity;
    const { fixed = 0, duty = 0, distance = 0 } = terms.rates ?? {};
    return vehicleWith(dimensions, {
      start,
      end: finish,
      travel: this.modes.numberOf({ speed: terms.speed, speedFactor: terms.speedFactor ?? 1 }),
      capacity: Array.from(
        { length: dimensions },
        (_, d) => terms.capacity[d] ?? defaults.capacity[d] ?? Infinity,
      ),
      shift,
      breaks: breaksWithin(breaks, shift),
      skills: terms.skills?.map((skill) => this.skill(skill)),
      maxStops: terms.maxStops ?? defaults.maxStops,
      maxDuration: terms.maxDuration ?? defaults.maxDuration,
      maxDistance: terms.maxDistance,
      ...(reloadTime < Infinity && { reloadTime, reloadPlaces: [this.reloadPlace(start)] }),
      rates: terms.rates && { ...FREE, fixed, duty, distance },
    });
  }

  /** A vehicle reloads where it starts, unless `--depot` says where the goods are. */
  private reloadPlace(start: number): number {
    return this.options.depot === undefined ? start : this.homes()[0];
  }

  private skill(name: string): number {
    return this.skills.numberOf({ name }, loosely(name));
  }

  private binding(name: string): number {
    return this.skills.numberOf({ name, isVehicle: true }, `\n${loosely(name)}`);
  }
}

/** The breaks that fall in a shift, in order. One in the small hours of a night shift is the next day's. */
function breaksWithin(breaks: Break[], [from, to]: Window): Break[] {
  checkLimit(breaks.length, MOST_BREAKS, "breaks");
  return breaks
    .map((rest): Break => {
      const [[open, close]] = rest.windows;
      return close + rest.duration <= from && to < Infinity
        ? { ...rest, windows: [[open + DAY, close + DAY]] }
        : rest;
    })
    .filter(({ windows: [[open, close]] }) => close >= from && open < to)
    .sort((a, b) => a.windows[0][0] - b.windows[0][0]);
}
