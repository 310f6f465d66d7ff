import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { host, type OptionValues, option, type Run } from "@karakuri/cli";
import { type Input, InputError } from "@karakuri/core";
import { AVOIDABLE, type Avoidable, DEFAULT_MAX_SNAP_METRES, PROFILE_NAMES } from "@karakuri/roads/options";
import type { MapCosts } from "../map.ts";
import type { Places } from "../places.ts";

function parseAvoided(text: string): Avoidable[] {
  return text.split(",").map((word) => {
    const plain = word.trim().toLowerCase().replace(/ies$/, "y").replace(/s$/, "");
    const kind = AVOIDABLE.find((each) => each === plain);
    if (!kind) throw new InputError(`expected any of ${AVOIDABLE.join(", ")}, with commas between`);
    return kind;
  });
}

export const mapOptions = {
  map: option.file("Follow the streets of this OpenStreetMap extract (.osm.pbf)"),
  profile: option.choice("How to travel on the map (default: car)", PROFILE_NAMES),
  avoid: option.repeated(
    option.custom(`Keep off any of ${AVOIDABLE.join(",")}`, parseAvoided, { placeholder: "KINDS" }),
  ),
  speedFactor: option.number("Multiply the map's speeds, which are an empty road's; 0.7 is slower", {
    min: 0.1,
    max: 10,
  }),
  maxSnap: option.number(`Refuse a place this far from a street (default: ${DEFAULT_MAX_SNAP_METRES})`, {
    placeholder: "METRES",
    above: 0,
  }),
  cache: option.flag("Neither use nor keep a prepared copy of the map", { default: true }),
};

export type MapValues = OptionValues<typeof mapOptions> & { threads?: number };

/** Refuses an option that would do nothing, as the result would pass for one that heeds it. */
export function checkMapOptions({ map, profile, avoid, speedFactor, maxSnap }: MapValues): void {
  const given = { profile, avoid: avoid[0], "speed-factor": speedFactor, "max-snap": maxSnap };
  const idle = Object.entries(given).find(([, value]) => value !== undefined);
  if (!map && idle) throw new InputError(`--${idle[0]} needs --map`);
  if (map && map.name === undefined)
    throw new InputError("--map needs a file, as it is read twice; stdin will not do");
}

/** The XDG base directory specification has relative paths ignored. */
function cacheFolder(): string {
  const stated = host.env.XDG_CACHE_HOME ?? "";
  return join(isAbsolute(stated) ? stated : join(homedir(), ".cache"), "karakuri", "roads");
}

export async function costsOnMap(
  places: Places,
  map: Input,
  options: MapValues,
  run: Run,
): Promise<MapCosts> {
  const { mapCosts } = await import("../map.ts");
  return mapCosts(places, map.name ?? "", {
    profile: options.profile,
    avoid: options.avoid.flat(),
    speedFactor: options.speedFactor,
    maxSnapMetres: options.maxSnap,
    threads: options.threads,
    cacheFolder: options.cache ? cacheFolder() : undefined,
    onProgress: (fraction, label) => run.progress(fraction, label),
    onWarning: (message) => run.warn(message),
  });
}
