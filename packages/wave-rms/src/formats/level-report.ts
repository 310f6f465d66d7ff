import { toDecibels } from "@karakuri/audio";
import { counted } from "@karakuri/core";
import {
  type ChannelLevel,
  type Check,
  describeCheck,
  describeFault,
  type Level,
} from "@karakuri/core/records/level";
import { type Cell, csvLine } from "@karakuri/table";
import type { SetOptions } from "../file-set.ts";

const COLUMN_WIDTH = 11;
const CSV_DECIMALS = 3;
/** The JSON record has them all. */
const MAX_FAULTS_SHOWN = 20;

/** A heading, and how to get the figure under it: undefined if it was not asked for, null if there is none. */
type Column = [heading: string, figure: (level: ChannelLevel & Partial<Level>) => number | null | undefined];

const crestDb = ({ crest }: ChannelLevel): number | null => toDecibels(crest ?? 0);

const CHANNEL_COLUMNS: Column[] = [
  ["RMS dBFS", (level) => level.rmsDb],
  ["Peak dBFS", (level) => level.peakDb],
  ["Crest dB", crestDb],
  ["True dBTP", (level) => level.truePeakDb],
];

const WINDOW_COLUMNS: Column[] = [
  ...CHANNEL_COLUMNS,
  ["LUFS", (level) => level.lufs],
  ["Max M", (level) => level.maxMomentaryLufs],
  ["Max S", (level) => level.maxShortTermLufs],
];

function show(figure: number | null | undefined, unit = ""): string {
  if (typeof figure !== "number") return "-";
  return `${figure.toFixed(2).replace(/^-(?=0\.00)/, "")}${unit && ` ${unit}`}`;
}

function showSigned(decibels: number): string {
  const text = show(decibels, "dB");
  return text.startsWith("-") ? text : `+${text}`;
}

function row(label: string, cells: string[]): string {
  return label.padEnd(COLUMN_WIDTH) + cells.map((cell) => cell.padStart(COLUMN_WIDTH)).join("");
}

/** Lines under one label. */
function labelled(label: string, lines: string[]): string[] {
  return lines.map((line, i) => ((i === 0 ? label : "").padEnd(COLUMN_WIDTH) + line).trimEnd());
}

const failures = ({ checks = [] }: Level): Check[] => checks.filter(({ pass }) => !pass);
const failedRules = (level: Level): string =>
  failures(level)
    .map(({ rule }) => rule)
    .join(" ");

function title({ name, tracks, channels, sampleRate, track, codec }: Level): string {
  const layout = tracks ? counted(tracks, "file") : `${counted(channels, "channel")}, ${sampleRate} Hz`;
  return `${name ? `${name}: ` : ""}${layout}${track ? `, ${codec} track ${track} by ffmpeg` : ""}`;
}

/** A table for a whole recording, or one line for a window. */
export function describeLevel(level: Level): string {
  const isWindow = level.start !== undefined;
  const columns = (isWindow ? WINDOW_COLUMNS : CHANNEL_COLUMNS).filter(
    ([, figure]) => figure(level) !== undefined,
  );
  const headings = columns.map(([heading]) => heading);
  const figures = (part: ChannelLevel): string[] => columns.map(([, figure]) => show(figure(part)));
  if (level.start !== undefined) {
    const line =
      row(level.start.toFixed(3), figures(level)) +
      (level.pass === false ? `  FAIL ${failedRules(level)}` : "");
    return level.start > 0 ? line : [title(level), row("Seconds", headings), line].join("\n");
  }
  return [
    `${title(level)}, ${level.duration?.toFixed(3)} s${level.truncated ? ", cut short" : ""}`,
    row("Channel", headings),
    ...(level.channels > 1 ? level.perChannel.map((channel, i) => row(`${i + 1}`, figures(channel))) : []),
    row("all", figures(level)),
    ...loudnessLines(level),
    ...faultLines(level),
    ...replayGainLines(level),
    ...verdictLines(level),
  ].join("\n");
}

function loudnessLines({ lufs, loudnessRange, maxMomentaryLufs, maxShortTermLufs }: Level): string[] {
  if (lufs === undefined) return [];
  if (lufs === null) return ["Loudness   none (it needs 400 ms above -70 LUFS)"];
  const maxima = `max momentary ${show(maxMomentaryLufs)}, max short-term ${show(maxShortTermLufs)}`;
  return [`Loudness   ${show(lufs, "LUFS")}, range ${show(loudnessRange, "LU")}, ${maxima}`];
}

function faultLines({
  faults,
  noiseFloorDb,
  digitalSilenceSeconds,
  correlation,
  monoLossLu,
}: Level): string[] {
  if (!faults) return [];
  const zeros = digitalSilenceSeconds ? `, and ${show(digitalSilenceSeconds, "s")} of digital silence` : "";
  const stereo = `correlation ${show(correlation)}, ${monoLossLu === null ? "all" : show(monoLossLu, "LU")} lost in mono`;
  const shown = faults.slice(0, MAX_FAULTS_SHOWN).map(describeFault);
  if (faults.length > shown.length) shown.push(`and ${faults.length - shown.length} more`);
  return [
    ...labelled("Noise", [`floor ${show(noiseFloorDb, "dBFS")}${zeros}`]),
    ...labelled("Stereo", typeof correlation === "number" ? [stereo] : []),
    ...labelled("Faults", shown.length > 0 ? shown : ["none"]),
  ];
}

function replayGainLines({ replayGain }: Level): string[] {
  if (!replayGain) return [];
  const { trackGainDb, trackPeak, albumGainDb, albumPeak, r128TrackGain, r128AlbumGain, dualMono } =
    replayGain;
  const part = (gainDb: number | null, peak: number): string =>
    `${gainDb === null ? "-" : showSigned(gainDb)}, peak ${peak.toFixed(6)}`;
  return labelled("ReplayGain", [
    `track ${part(trackGainDb, trackPeak)}; album ${part(albumGainDb, albumPeak)}${dualMono ? "; as dual mono" : ""}`,
    ...(r128TrackGain === undefined
      ? []
      : [`R128 track ${r128TrackGain ?? "-"}; album ${r128AlbumGain ?? "-"}`]),
  ]);
}

function verdictLines(level: Level): string[] {
  const { pass, preset, targetLufs, gainDb, headroomDb } = level;
  if (pass === undefined) return [];
  const facts = [];
  if (gainDb === null) facts.push(`no gain reaches ${targetLufs} LUFS`);
  if (typeof gainDb === "number") facts.push(`${showSigned(gainDb)} to reach ${targetLufs} LUFS`);
  if (typeof headroomDb === "number") facts.push(`${showSigned(headroomDb)} to the true-peak limit`);
  const advice = facts.join(", ");
  if (pass) return labelled("PASS", [advice || (preset ?? "")]);
  return [
    ...failures(level).flatMap((check) => labelled("FAIL", [describeCheck(check)])),
    ...labelled("", advice ? [advice] : []),
  ];
}

type Field = [heading: string, cell: Cell];

function rounded(figures: Record<string, number | null | undefined>): Field[] {
  return Object.entries(figures).map(([key, figure]) => [
    key,
    figure && Number(figure.toFixed(CSV_DECIMALS)),
  ]);
}

function faultFields({
  noiseFloorDb = null,
  correlation = null,
  monoLossLu = null,
  faults = [],
}: Level): Field[] {
  const kinds = new Set(faults.map(({ kind }) => kind));
  return [...rounded({ noiseFloorDb, correlation, monoLossLu }), ["faults", [...kinds].join(" ")]];
}

function replayGainFields({ replayGain }: Level): Field[] {
  const { trackGainDb = null, albumGainDb = null, albumPeak = null, dualMono = null } = replayGain ?? {};
  const { r128TrackGain = null, r128AlbumGain = null } = replayGain ?? {};
  return [
    ...rounded({ trackGainDb, albumGainDb }),
    ...Object.entries({ albumPeak, r128TrackGain, r128AlbumGain, dualMono }),
  ];
}

/** One row, under a header if it is the first. The options fix the columns, so all rows have the same. */
export function levelToCsv(
  level: Level,
  options: Pick<SetOptions, "faults" | "preset" | "replaygain">,
  isFirst: boolean,
): string {
  const { name, start, duration, channels, sampleRate, frames, rms, peak, rmsDb, peakDb, truePeakDb } = level;
  const { lufs, loudnessRange, maxMomentaryLufs, maxShortTermLufs, gainDb, headroomDb, pass } = level;
  const fields: Field[] = [
    ...Object.entries({ name: name ?? null, start, duration, channels, sampleRate, frames, rms, peak }),
    ...rounded({ rmsDb, peakDb, crestDb: crestDb(level), lufs, loudnessRange, truePeakDb }),
    ...rounded({ maxMomentaryLufs, maxShortTermLufs, gainDb, headroomDb }),
    ...Object.entries(pass === undefined ? {} : { pass, failed: failedRules(level) }),
    ...(options.faults || options.preset ? faultFields(level) : []),
    ...(options.replaygain ? replayGainFields(level) : []),
  ];
  const present = fields.filter(([, cell]) => cell !== undefined);
  return (isFirst ? csvLine(present.map(([key]) => key)) : "") + csvLine(present.map(([, cell]) => cell));
}
