// What each traveller makes of each kind of road. Routes are chosen by weight, which is seconds with
// preferences added; the seconds reported are without them. The car's figures follow Valhalla's.
import type { ProfileName, StreetClass } from "../options.ts";

/** In km/h, in the country and in town. */
export type Speeds = readonly [country: number, town: number];

/** Stretches that cost something to enter, and nothing to stay in. */
export const ZONES = ["ferry", "restricted", "service", "track", "livingStreet"] as const;
export type Zone = (typeof ZONES)[number];

/** What a node does to those who pass it. */
export const CONTROLS = ["none", "signals", "booth", "gate", "restricted", "closed"] as const;
export type Control = (typeof CONTROLS)[number];

interface Delay {
  seconds: number;
  weight: number;
}

export interface Highway {
  drawn: StreetClass;
  /** From 0, a motorway, downwards. Traffic gives way to a lower number. */
  rank: number;
  zone?: Zone;
}

export interface Profile {
  /** The keys that grant access, the most specific first. */
  modes: string[];
  /** The kinds of highway that are open unless their tags say otherwise. */
  speeds: Record<string, Speeds>;
  /** The kinds that only a tag for this traveller opens. */
  speedsIfAllowed: Record<string, Speeds>;
  /** Tags that close a way, unless a tag for this traveller opens it. */
  closedBy: Record<string, string[]>;
  /** Weight for each second, by kind of highway. The default is 1. */
  dislikes: Record<string, number>;
  /** The most km/h on a surface. */
  surfaceSpeeds: Record<string, number>;
  /** Whether posted limits, roundabouts, junctions and towns set the pace. */
  isMotor: boolean;
  /** Whether one-way streets and turn restrictions apply. */
  isVehicle: boolean;
  /** The km/h at which it can be pushed where only walkers may go. */
  pushingSpeed?: number;
  barriers: Record<string, Control>;
  otherBarriers: Control;
  controls: Partial<Record<Control, Delay>>;
  entries: Partial<Record<Zone, Delay>>;
  /** The seconds that the sharpest turn takes at a junction. */
  sharpTurnSeconds: number;
  uTurnSeconds: number;
}

export const RANKS = { tertiary: 4, unclassified: 5, residential: 6, other: 7 };

function each<Value>(names: string, value: Value): Record<string, Value> {
  return Object.fromEntries(names.split(" ").map((name) => [name, value]));
}

export const HIGHWAYS: Record<string, Highway> = {
  ...each("motorway motorway_link", { drawn: "major", rank: 0 }),
  ...each("trunk trunk_link", { drawn: "major", rank: 1 }),
  ...each("primary primary_link", { drawn: "major", rank: 2 }),
  ...each("secondary secondary_link", { drawn: "major", rank: 3 }),
  ...each("tertiary tertiary_link", { drawn: "minor", rank: RANKS.tertiary }),
  unclassified: { drawn: "minor", rank: RANKS.unclassified },
  residential: { drawn: "minor", rank: RANKS.residential },
  road: { drawn: "minor", rank: RANKS.other },
  living_street: { drawn: "minor", rank: RANKS.other, zone: "livingStreet" },
  service: { drawn: "service", rank: RANKS.other, zone: "service" },
  track: { drawn: "service", rank: RANKS.other, zone: "track" },
  ...each("pedestrian busway", { drawn: "service", rank: RANKS.other }),
  ...each("footway path cycleway bridleway steps corridor platform elevator pier", {
    drawn: "path",
    rank: RANKS.other,
  }),
};

const STREETS =
  "trunk trunk_link primary primary_link secondary secondary_link tertiary tertiary_link " +
  "unclassified residential road living_street service";
const UNPAVED = "unpaved gravel fine_gravel pebblestone compacted dirt earth ground grass mud sand";
const COBBLES = "cobblestone unhewn_cobblestone";
const CLIMBS = [
  "demanding_mountain_hiking",
  "alpine_hiking",
  "demanding_alpine_hiking",
  "difficult_alpine_hiking",
];
const WALLS = each<Control>("wall fence debris", "closed");
const BOARDING: Delay = { seconds: 300, weight: 300 };
const RESTRICTED: Delay = { seconds: 0, weight: 600 };

const steady = (speed: number): Speeds => [speed, speed];

const car: Profile = {
  modes: ["motorcar", "motor_vehicle", "vehicle", "access"],
  speeds: {
    motorway: [105, 89],
    motorway_link: [89, 84],
    trunk: [90, 73],
    trunk_link: [77, 72],
    primary: [75, 57],
    primary_link: [64, 60],
    secondary: [60, 49],
    secondary_link: steady(51),
    tertiary: [50, 40],
    tertiary_link: steady(43),
    unclassified: [40, 35],
    residential: [35, 30],
    ...each("road service", [25, 20]),
    living_street: steady(20),
    track: steady(10),
  },
  speedsIfAllowed: each("pedestrian busway footway path cycleway bridleway pier", steady(15)),
  closedBy: {
    area: ["yes"],
    hov: ["designated"],
    impassable: ["yes"],
    service: ["emergency_access"],
    smoothness: ["impassable"],
  },
  dislikes: { living_street: 2.6, track: 4 },
  surfaceSpeeds: { ...each(UNPAVED, 20), ...each(COBBLES, 20) },
  isMotor: true,
  isVehicle: true,
  barriers: {
    ...each("no kerb cattle_grid entrance height_restrictor sally_port arch", "none"),
    ...each("toll_booth border_control", "booth"),
    ...each("yes gate lift_gate swing_gate sliding_gate sliding_beam bump_gate hampshire_gate", "gate"),
  },
  otherBarriers: "closed",
  controls: {
    signals: { seconds: 2, weight: 0 },
    booth: { seconds: 15, weight: 15 },
    gate: { seconds: 30, weight: 330 },
    restricted: { seconds: 0, weight: 450 },
  },
  entries: {
    ferry: BOARDING,
    restricted: RESTRICTED,
    service: { seconds: 0, weight: 75 },
    track: { seconds: 0, weight: 300 },
    livingStreet: { seconds: 0, weight: 400 },
  },
  sharpTurnSeconds: 7.5,
  uTurnSeconds: 20,
};

const bike: Profile = {
  modes: ["bicycle", "vehicle", "access"],
  speeds: {
    ...each(`${STREETS} cycleway`, steady(17)),
    ...each("living_street track path", steady(12)),
  },
  speedsIfAllowed: {
    ...each("motorway motorway_link busway", steady(17)),
    ...each("pedestrian footway bridleway pier", steady(12)),
  },
  closedBy: { impassable: ["yes"], motorroad: ["yes"], sac_scale: ["mountain_hiking", ...CLIMBS] },
  dislikes: {
    ...each("trunk trunk_link", 2),
    ...each("primary primary_link", 1.3),
    ...each("secondary secondary_link service", 1.15),
    cycleway: 0.9,
    steps: 5,
  },
  surfaceSpeeds: { ...each(`${UNPAVED} sett`, 12), ...each(`${COBBLES} grass mud sand`, 8) },
  isMotor: false,
  isVehicle: true,
  pushingSpeed: 5,
  barriers: WALLS,
  otherBarriers: "none",
  controls: { signals: { seconds: 2, weight: 2 }, restricted: RESTRICTED },
  entries: { ferry: BOARDING, restricted: RESTRICTED },
  sharpTurnSeconds: 4,
  uTurnSeconds: 5,
};

const foot: Profile = {
  modes: ["foot", "access"],
  speeds: each(`${STREETS} track pedestrian footway path steps corridor platform elevator pier`, steady(5.1)),
  speedsIfAllowed: each("motorway motorway_link busway cycleway bridleway", steady(5.1)),
  closedBy: { impassable: ["yes"], motorroad: ["yes"], sac_scale: CLIMBS },
  dislikes: { steps: 2 },
  surfaceSpeeds: {},
  isMotor: false,
  isVehicle: false,
  barriers: WALLS,
  otherBarriers: "none",
  controls: { restricted: RESTRICTED },
  entries: { ferry: BOARDING, restricted: RESTRICTED },
  sharpTurnSeconds: 0,
  uTurnSeconds: 0,
};

export const PROFILES: Record<ProfileName, Profile> = { car, bike, foot };
