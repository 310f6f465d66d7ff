import { interruptible, keepNurserySmall, type Run } from "@karakuri/cli";
import { counted, type Input, InputError, quote } from "@karakuri/core";
import type { Fleet } from "@karakuri/core/records/fleet";
import { type Costs, degreesOf, type ReadOptions } from "@karakuri/places";
import { CostSource, readNetworks } from "@karakuri/places/cli";
import { isWorkbook, readTable, type TableOptions } from "@karakuri/table";
import type { Instance } from "./instance.ts";
import type { Options } from "./options.ts";
import { evaluateRoutes, planFleet } from "./plan.ts";
import { isPlanHeader, isTabular, matchPlan, planOfTable, readPlan, type WrittenPlan } from "./read/plan.ts";
import { readWhole, wholeFormatOf } from "./read/read.ts";
import type { Rows } from "./read/sheet/columns.ts";
import { fleetRows, headsVehicles } from "./read/sheet/fleet-table.ts";
import { type SheetOptions, timesOf } from "./read/sheet/options.ts";
import { sheetInstance } from "./read/sheet/sheet.ts";
import { Clock } from "./read/sheet/times.ts";
import { checkHasNodes } from "./write/sol.ts";
import { balanceText } from "./write/steps.ts";

const MAP_FORMATS = ["geojson", "gpx", "kml"];
/** These have no place for the unserved stops and broken limits, which then go to stderr in full. */
const BARE_FORMATS = [...MAP_FORMATS, "sol"];
const LISTED_FAULTS = 10;
const PEEKED_CHARACTERS = 20_000;

export interface Result {
  fleet: Fleet;
  instance: Instance;
}

/** What all the inputs of a run share. */
interface Shared {
  source: CostSource;
  fleetTable: Rows | undefined;
  plan: WrittenPlan | undefined;
}

function sheetOptionsOf(options: Options, run: Run): SheetOptions {
  return {
    ...options,
    capacity: options.capacity.length > 0 ? Object.fromEntries(options.capacity.flat()) : undefined,
    break: options.break.join(";") || undefined,
    onWarning: (message) => run.warn(message),
  };
}

export async function prepareJob(options: Options, run: Run): Promise<Shared> {
  keepNurserySmall();
  timesOf(sheetOptionsOf(options, run), new Clock());
  const table: TableOptions = { decimal: options.decimal, onWarning: (message) => run.warn(message) };
  return {
    source: await CostSource.open({ ...options, distance: undefined }),
    fleetTable: await options.fleet?.read(async (input) => ({
      ...fleetRows(await readTable(input, table, { isHeader: headsVehicles })),
      source: input.name,
    })),
    plan: await options.evaluate?.read(async (input) =>
      (await isWorkbook(input)) || isTabular(await input.peekText(PEEKED_CHARACTERS))
        ? planOfTable(await readTable(input, table, { isHeader: isPlanHeader }))
        : readPlan(await input.text()),
    ),
  };
}

/** Does what the command line asks for one input. */
export async function* runJob(
  input: Input,
  options: Options,
  run: Run,
  shared: Shared,
): AsyncGenerator<Result> {
  const sheetOptions = sheetOptionsOf(options, run);
  const plan = (instance: Instance): Promise<Result> =>
    planOne({ ...instance, name: instance.name ?? input.name }, options, run, shared);
  const format = (await isWorkbook(input))
    ? undefined
    : wholeFormatOf(await input.peekText(PEEKED_CHARACTERS), options);
  if (format) {
    const text = await input.text();
    yield await plan(interruptible(() => readWhole(text, format, { ...options, ...sheetOptions })));
    return;
  }
  const needsDegrees = options.map !== undefined || options.osrm !== undefined;
  const networks = readNetworks(input, {
    ...options,
    needsDegrees,
    onWarning: sheetOptions.onWarning,
  } as ReadOptions);
  yield* run.forEach(networks, (network) => plan(sheetInstance(network, sheetOptions, shared.fleetTable)));
}

async function planOne(
  given: Instance,
  options: Options,
  run: Run,
  { source, plan }: Shared,
): Promise<Result> {
  if (MAP_FORMATS.includes(run.format)) degreesOf(given.places, `the ${run.format} format`);
  if (run.format === "sol") checkHasNodes(given);
  const instance = await withTravel(given, options, run, source);
  const terms = { ...options, onWarning: (message: string): void => run.warn(message) };
  let fleet: Fleet;
  if (plan) {
    const matched = await options.evaluate?.read(() => matchPlan(instance, plan));
    fleet = await evaluateRoutes(matched?.instance ?? instance, matched?.routes ?? [], terms);
  } else {
    const search = run.search();
    fleet = await planFleet(instance, {
      ...terms,
      ...search,
      startedAt: source.isSlow ? undefined : search.startedAt,
    });
  }
  report(fleet, options, run);
  return { fleet, instance };
}

/** The map's profile for one of VROOM's routing engines'. Undefined for any motor vehicle. */
function mapProfileOf(profile = ""): Options["profile"] {
  if (/^(?:bike|bicycle|cycling)/.test(profile)) return "bike";
  return /^(?:foot|pedestrian|walk)/.test(profile) ? "foot" : undefined;
}

/** Gets the costs that the command line names, for each way to travel that has no matrix of its own. */
async function withTravel(
  instance: Instance,
  options: Options,
  run: Run,
  source: CostSource,
): Promise<Instance> {
  const found = new Map<Options["profile"], Costs>();
  const modes = [...instance.modes];
  if (source.isNamed && modes.every((mode) => mode.hasMatrix))
    throw new InputError("has its own travel times, so a map, server or matrix would do nothing");
  const profiles = [...new Set(modes.filter((mode) => !mode.hasMatrix).map((mode) => mode.profile))];
  if (source.isNamed && !options.map && new Set(profiles.map(mapProfileOf)).size > 1)
    throw new InputError(
      `has the profiles ${profiles.join(", ")}, which cannot share travel times; give --map, or a matrix for each`,
    );
  if (!source.isNamed && profiles.length > 1)
    run.warn(`the profiles ${profiles.join(", ")} all get one estimated speed`);
  for (const [i, mode] of modes.entries()) {
    if (mode.hasMatrix && options.saveMatrix === undefined) continue;
    const profile = options.map && mapProfileOf(mode.profile);
    const own = profile ? await CostSource.open({ ...options, distance: undefined, profile }) : source;
    const costs =
      found.get(profile) ?? (await own.costsFor({ places: instance.places, costs: mode.costs }, run));
    found.set(profile, costs);
    if (!mode.hasMatrix) modes[i] = { ...mode, costs };
  }
  return { ...instance, modes };
}

function report(fleet: Fleet, { allowUnserved }: Options, run: Run): void {
  const balance = balanceText(fleet);
  if (balance && run.format !== "text") run.warn(balance);
  const list = (faults: string[], noun: string, say: (message: string) => void): void => {
    const listed = BARE_FORMATS.includes(run.format) ? faults : faults.slice(0, LISTED_FAULTS);
    for (const fault of listed) say(fault);
    if (listed.length < faults.length)
      say(`and ${counted(faults.length - listed.length, noun)}, listed in the output`);
  };
  const answerNo = (message: string): void => run.answerNo(message);
  const unserved = fleet.unserved.map(
    ({ name, reason, detail }) => `${quote(name)} is not served (${reason}): ${detail}`,
  );
  list(unserved, "more unserved stop", allowUnserved ? (message): void => run.warn(message) : answerNo);
  list(fleet.violations?.map(({ detail }) => detail) ?? [], "more broken limit", answerNo);
}
