import { counted } from "@karakuri/core";
import { type Check, describeFault, type Level } from "@karakuri/core/records/level";
import { MIN_CORRELATION } from "../faults/inspector.ts";
import { DEFAULT_TOLERANCE_LU, type Rules, truePeakLimit } from "./presets.ts";

type Figure = number | null | undefined;

function within(rule: Check["rule"], value: Figure, limit: [number, number] | undefined): Check | undefined {
  const pass = typeof value === "number" && limit !== undefined && value >= limit[0] && value <= limit[1];
  return limit && { rule, value: value ?? null, limit, pass };
}

/** Silence is under any limit. */
function atMost(rule: Check["rule"], value: Figure, limit: number | undefined): Check | undefined {
  return limit === undefined
    ? undefined
    : { rule, value: value ?? null, limit, pass: (value ?? limit) <= limit };
}

function equal(
  rule: Check["rule"],
  value: Check["value"],
  limit: Check["limit"] | undefined,
): Check | undefined {
  return limit === undefined ? undefined : { rule, value, limit, pass: value === limit };
}

/** The rules that a change of level can meet, and that the recording is all there. */
export function levelChecks(level: Level, rules: Rules): Check[] {
  const { target, tolerance = DEFAULT_TOLERANCE_LU } = rules;
  return [
    within(
      "loudness",
      level.lufs,
      target === undefined ? undefined : [target - tolerance, target + tolerance],
    ),
    atMost("true-peak", level.truePeakDb, truePeakLimit(rules, level.lufs)),
    within("rms", level.rmsDb, rules.rms),
    atMost("peak", level.peakDb, rules.maxPeak),
    atMost("noise-floor", level.noiseFloorDb, rules.maxNoiseFloor),
    equal("complete", !level.truncated, true),
  ].filter((check) => check !== undefined);
}

/** A preset's rules for the file and what is in it. `setChannels` is that of the first file of a set. */
export function fileChecks(level: Level, rules: Rules, setChannels = level.channels): Check[] {
  if (!rules.preset || level.tracks !== undefined) return [];
  const { roomTone } = rules;
  const deadChannels = level.faults?.filter(({ kind }) => kind === "dead-channel") ?? [];
  const { correlation } = level;
  return [
    equal("sample-rate", level.sampleRate, rules.sampleRate),
    atMost("duration", level.duration, rules.maxDuration),
    ...mp3Checks(level, rules.minMp3Bitrate),
    equal("channels", level.channels, rules.hasUniformChannels ? Math.min(2, setChannels) : undefined),
    // Accounts of the rule differ for the head, so a short one only gets a warning.
    atMost("head-room-tone", level.headSeconds, roomTone?.[1]),
    within("tail-room-tone", level.tailSeconds, roomTone),
    atMost("dead-channel", deadChannels.length, 0),
    typeof correlation === "number" ? within("correlation", correlation, [MIN_CORRELATION, 1]) : undefined,
  ].filter((check) => check !== undefined);
}

function mp3Checks(
  { codec, bitrate = 0, constantBitrate }: Level,
  limit: number | undefined,
): (Check | undefined)[] {
  if (limit === undefined) return [];
  const format = equal("format", codec ?? null, "mp3");
  if (!format?.pass) return [format];
  return [
    format,
    { rule: "bitrate", value: bitrate, limit, pass: bitrate >= limit },
    equal("constant-bitrate", constantBitrate ?? false, true),
  ];
}

/** Adds the verdict to a level that has its loudness. */
export function judgeLevel(level: Level, rules: Rules, checks: Check[]): Level {
  const { perChannel, ...figures } = level;
  return {
    ...figures,
    preset: rules.preset,
    targetLufs: rules.target,
    gainDb: gap(rules.target, level.lufs),
    headroomDb: gap(truePeakLimit(rules, level.lufs), level.truePeakDb),
    pass: checks.every(({ pass }) => pass),
    checks,
    perChannel,
  };
}

/** Undefined where nothing is wanted, and null where nothing was found. */
function gap(wanted: number | undefined, found: Figure): Figure {
  if (wanted === undefined) return undefined;
  return typeof found === "number" ? wanted - found : null;
}

/** What a preset lets pass, but a producer should know of: a line for each kind. */
export function presetWarnings(
  { faults = [], headSeconds, duration }: Level,
  { preset, roomTone }: Rules,
): string[] {
  if (!preset) return [];
  const unasked = roomTone
    ? faults.filter((one) => one.kind !== "silence" || (one.start > 0 && one.end !== duration))
    : faults;
  const warnings = (["silence", "clipping", "dc"] as const).flatMap((kind) => {
    const [first, ...rest] = unasked.filter((fault) => fault.kind === kind);
    if (!first) return [];
    return describeFault(first) + (rest.length > 0 ? `, and in ${counted(rest.length, "more place")}` : "");
  });
  if (roomTone && headSeconds !== undefined && headSeconds < roomTone[0]) {
    warnings.push(
      `room tone at the head is ${headSeconds.toFixed(2)} s; ${roomTone.join(" to ")} s is asked for`,
    );
  }
  return warnings;
}
