// Applies a profile to the tags of a way, a node or a relation.
import type { StreetClass, Travel } from "../options.ts";
import type { Tags } from "../pbf/block.ts";
import {
  type Control,
  HIGHWAYS,
  PROFILES,
  type Profile,
  RANKS,
  type Speeds,
  ZONES,
  type Zone,
} from "./profiles.ts";
import { type Access, accessBy, entryFor, parseDuration, parseSpeed, valuesOf } from "./values.ts";

const FERRY_SPEEDS: Speeds = [20, 20];
const DRIVEWAY_SPEEDS: Record<string, number> = { driveway: 10, "drive-through": 10, parking_aisle: 15 };
const ROUNDABOUT_SLOWING = 0.5;
const MOUNTAIN_DISLIKE = 5;
const PUSHING_DISLIKE = 1.5;

type Direction = "forward" | "backward";

/** How a way is travelled in one direction. */
export interface Passage {
  speeds: Speeds;
  /** Weight for each second. */
  dislike: number;
  /** A bit for each of `ZONES`. */
  zones: number;
}

/** All that matters about a way's tags. One that is closed both ways is only drawn. */
export interface WayKind {
  drawn: StreetClass;
  rank: number;
  forward?: Passage;
  backward?: Passage;
  /** Whether a place may be put on it. */
  hasStops?: boolean;
  isRoundabout?: boolean;
  isLink?: boolean;
  /** A ferry's seconds from end to end. */
  duration?: number;
}

/** Every key that the rules below read. */
export const RULE_KEYS: ReadonlySet<string> = new Set([
  ..."highway man_made route waterway natural junction service surface tunnel toll duration".split(" "),
  ..."oneway cycleway cycleway:left cycleway:right cycleway:left:oneway cycleway:right:oneway".split(" "),
  ..."maxspeed maxspeed:forward maxspeed:backward barrier bollard locked type restriction except".split(" "),
  ...Object.values(PROFILES).flatMap(({ modes, closedBy }) => [
    ...Object.keys(closedBy),
    ...modes.flatMap((mode) => [mode, `${mode}:forward`, `${mode}:backward`]),
    ...modes.flatMap((mode) => [`oneway:${mode}`, `restriction:${mode}`, `toll:${mode}`]),
  ]),
]);

export function zoneBit(zone: Zone | undefined): number {
  return zone ? 1 << ZONES.indexOf(zone) : 0;
}

/** The value of `key:MODE` for the traveller's most specific mode, or else of `key`. */
function forMode(tags: Tags, key: string, { modes }: Profile): string | undefined {
  return modes.map((mode) => tags[`${key}:${mode}`]).find(Boolean) ?? tags[key];
}

/** What the tags allow, and whether they name this traveller, which plain `access` does not. */
function accessOf(
  tags: Tags,
  { modes }: Profile,
  direction: Direction,
): { access: Access; isNamed: boolean } {
  const keys = modes.flatMap((mode) => [`${mode}:${direction}`, mode]);
  const named = accessBy(tags, keys.slice(0, -2));
  return { access: named ?? accessBy(tags, keys) ?? "open", isNamed: named !== undefined };
}

function isRoundabout({ junction }: Tags): boolean {
  return junction === "roundabout" || junction === "circular";
}

function isMountainTrail({ sac_scale }: Tags): boolean {
  return sac_scale !== undefined && sac_scale !== "strolling" && sac_scale !== "hiking";
}

function hasContraflowLane(tags: Tags): boolean {
  return ["cycleway", "cycleway:left", "cycleway:right"].some(
    (key) => tags[key]?.startsWith("opposite") || ["-1", "no"].includes(tags[`${key}:oneway`] ?? ""),
  );
}

function isWrongWay(tags: Tags, profile: Profile, direction: Direction): boolean {
  if (!profile.isVehicle || (!profile.isMotor && hasContraflowLane(tags))) return false;
  const implied = isRoundabout(tags) || tags.highway === "motorway" ? "yes" : "no";
  const oneway = forMode(tags, "oneway", profile) ?? implied;
  const closing = direction === "forward" ? ["-1", "reverse"] : ["yes", "1", "true"];
  return oneway === "reversible" || closing.includes(oneway);
}

function speedsOn(tags: Tags, profile: Profile, direction: Direction, usual: Speeds): Speeds {
  const most = entryFor(profile.surfaceSpeeds, tags.surface) ?? Infinity;
  const capped = ([country, town]: Speeds): Speeds => [Math.min(country, most), Math.min(town, most)];
  if (!profile.isMotor) return capped(usual);
  const posted = parseSpeed(tags[`maxspeed:${direction}`] ?? tags.maxspeed);
  if (posted) return [posted, posted];
  const driveway = entryFor(DRIVEWAY_SPEEDS, tags.service);
  if (driveway) return [driveway, driveway];
  const slowing = isRoundabout(tags) ? ROUNDABOUT_SLOWING : 1;
  return capped([usual[0] * slowing, usual[1] * slowing]);
}

function ride(tags: Tags, highway: string, profile: Profile, direction: Direction): Passage | undefined {
  const { access, isNamed } = accessOf(tags, profile, direction);
  if (access === "closed" || access === "dismount" || isWrongWay(tags, profile, direction)) return undefined;
  const isBarred = Object.entries(profile.closedBy).some(([key, values]) => values.includes(tags[key] ?? ""));
  const usual = profile.speeds[highway] ?? (isNamed ? profile.speedsIfAllowed[highway] : undefined);
  if (!usual || (isBarred && !isNamed)) return undefined;
  const isDriveway = profile.isMotor && entryFor(DRIVEWAY_SPEEDS, tags.service) !== undefined;
  return {
    speeds: speedsOn(tags, profile, direction, usual),
    dislike: isMountainTrail(tags) ? MOUNTAIN_DISLIKE : (profile.dislikes[highway] ?? 1),
    zones:
      zoneBit(HIGHWAYS[highway].zone) | (access === "restricted" || isDriveway ? zoneBit("restricted") : 0),
  };
}

function push(tags: Tags, highway: string, profile: Profile, direction: Direction): Passage | undefined {
  const { pushingSpeed, dislikes } = profile;
  if (!pushingSpeed || isMountainTrail(tags)) return undefined;
  const walk = ride(tags, highway, PROFILES.foot, direction);
  const dislike = PUSHING_DISLIKE * (dislikes[highway] ?? 1);
  return walk && { speeds: [pushingSpeed, pushingSpeed], dislike, zones: walk.zones };
}

function sail(tags: Tags, profile: Profile, direction: Direction): Passage | undefined {
  const { access, isNamed } = accessOf(tags, profile, direction);
  // A ferry that lists its passengers and leaves out cars does not carry them.
  const isForOthers = profile.isMotor && !isNamed && Boolean(tags.foot ?? tags.bicycle);
  if (access === "closed" || isForOthers || isWrongWay(tags, profile, direction)) return undefined;
  const zones = zoneBit("ferry") | (access === "restricted" ? zoneBit("restricted") : 0);
  return { speeds: FERRY_SPEEDS, dislike: 1, zones };
}

/** A quick test, by one tag at a time, of whether `wayKind` could want a way. */
export function mayBeWanted(way: { tag(key: string): string | undefined }): boolean {
  return Boolean(
    way.tag("highway") ??
      way.tag("route") ??
      way.tag("waterway") ??
      way.tag("natural") ??
      way.tag("man_made"),
  );
}

/** Undefined for a way that is neither travelled nor drawn. */
export function wayKind(tags: Tags, travel: Travel): WayKind | undefined {
  const profile = PROFILES[travel.profile];
  const avoidsToll = travel.avoid.includes("toll") && forMode(tags, "toll", profile) === "yes";
  if (!tags.highway && (tags.route === "ferry" || tags.route === "shuttle_train")) {
    if (avoidsToll || travel.avoid.includes("ferry")) return undefined;
    const [forward, backward] = [sail(tags, profile, "forward"), sail(tags, profile, "backward")];
    if (!forward && !backward) return undefined;
    return {
      drawn: "ferry",
      rank: RANKS.tertiary,
      forward,
      backward,
      duration: parseDuration(tags.duration),
    };
  }
  const highway = tags.highway ?? (tags.man_made === "pier" ? "pier" : "");
  const known = entryFor(HIGHWAYS, highway);
  if (!known) {
    const isWater = tags.natural === "coastline" || tags.waterway === "river" || tags.waterway === "canal";
    return isWater && !tags.tunnel ? { drawn: "water", rank: RANKS.other } : undefined;
  }
  const { drawn, rank } = known;
  const isMotorway = highway.startsWith("motorway");
  if (avoidsToll || (isMotorway && travel.avoid.includes("motorway"))) return { drawn, rank };
  const [forward, backward] = (["forward", "backward"] as const).map(
    (direction) => ride(tags, highway, profile, direction) ?? push(tags, highway, profile, direction),
  );
  if (!forward && !backward) return drawn === "path" ? undefined : { drawn, rank };
  const isUnderground =
    tags.tunnel !== undefined && tags.tunnel !== "no" && tags.tunnel !== "building_passage";
  return {
    drawn,
    rank,
    forward,
    backward,
    // A square is walked round its edge, which would be a long way from a door on the wrong side.
    hasStops: !isMotorway && !isUnderground && tags.area !== "yes",
    isRoundabout: isRoundabout(tags),
    isLink: highway.endsWith("_link"),
  };
}

export function nodeControl(tags: Tags, travel: Travel): Control {
  const profile = PROFILES[travel.profile];
  if (!tags.barrier)
    return tags.highway === "traffic_signals" && profile.controls.signals ? "signals" : "none";
  if (tags.barrier === "toll_booth" && profile.isMotor && travel.avoid.includes("toll")) return "closed";
  const barrier = tags.bollard === "rising" ? "gate" : tags.barrier;
  const usual = entryFor(profile.barriers, barrier) ?? profile.otherBarriers;
  const access = accessBy(tags, profile.modes);
  if (access === undefined) return usual === "gate" && tags.locked === "yes" ? "closed" : usual;
  if (access === "closed" || access === "restricted") return access;
  return usual === "booth" ? usual : "none";
}

/** Whether a relation forbids a turn to this traveller (`no`), or every other turn (`only`). */
export function restrictionKind(tags: Tags, travel: Travel): "no" | "only" | undefined {
  const profile = PROFILES[travel.profile];
  const [type, mode] = tags.type?.split(":") ?? [];
  if (!profile.isVehicle || type !== "restriction" || (mode && !profile.modes.includes(mode)))
    return undefined;
  if (valuesOf(tags.except).some((excepted) => profile.modes.includes(excepted))) return undefined;
  const value = forMode(tags, "restriction", profile) ?? "";
  // No turn on red still allows the turn.
  if (value.endsWith("_on_red")) return undefined;
  return (["no", "only"] as const).find((kind) => value.startsWith(`${kind}_`));
}
