import { toDecibels } from "@karakuri/audio";
import { counted } from "@karakuri/core";
import type { ChannelLevel, Level } from "@karakuri/core/records/level";
import { type Cell, csvLine } from "@karakuri/table";

const COLUMN_WIDTH = 11;
const CSV_DECIMALS = 3;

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

function title({ name, channels, sampleRate }: Level): string {
  return `${name ? `${name}: ` : ""}${counted(channels, "channel")}, ${sampleRate} Hz`;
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
    const line = row(level.start.toFixed(3), figures(level)) + (level.pass === false ? "  FAIL" : "");
    return level.start > 0 ? line : [title(level), row("Seconds", headings), line].join("\n");
  }
  return [
    `${title(level)}, ${level.duration?.toFixed(3)} s`,
    row("Channel", headings),
    ...(level.channels > 1 ? level.perChannel.map((channel, i) => row(`${i + 1}`, figures(channel))) : []),
    row("all", figures(level)),
    ...loudnessLines(level),
    ...verdictLines(level),
  ].join("\n");
}

function loudnessLines({ lufs, loudnessRange, maxMomentaryLufs, maxShortTermLufs }: Level): string[] {
  if (lufs === undefined) return [];
  if (lufs === null) return ["Loudness   none (it needs 400 ms above -70 LUFS)"];
  const maxima = `max momentary ${show(maxMomentaryLufs)}, max short-term ${show(maxShortTermLufs)}`;
  return [`Loudness   ${show(lufs, "LUFS")}, range ${show(loudnessRange, "LU")}, ${maxima}`];
}

function verdictLines({ pass, targetLufs, gainDb, headroomDb }: Level): string[] {
  if (pass === undefined) return [];
  const facts = [];
  if (gainDb === null) facts.push(`no gain reaches ${targetLufs} LUFS`);
  if (typeof gainDb === "number") facts.push(`${showSigned(gainDb)} to reach ${targetLufs} LUFS`);
  if (typeof headroomDb === "number") facts.push(`${showSigned(headroomDb)} to the true-peak limit`);
  return [`${(pass ? "PASS" : "FAIL").padEnd(COLUMN_WIDTH)}${facts.join(", ")}`.trimEnd()];
}

/** One row, under a header if it is the first. The options fix the columns, so all rows have the same. */
export function levelToCsv(level: Level, isFirst: boolean): string {
  const { name, start, duration, channels, sampleRate, frames, rms, peak, rmsDb, peakDb, truePeakDb } = level;
  const { lufs, loudnessRange, maxMomentaryLufs, maxShortTermLufs, gainDb, headroomDb, pass } = level;
  const loudness = {
    lufs,
    loudnessRange,
    truePeakDb,
    maxMomentaryLufs,
    maxShortTermLufs,
    gainDb,
    headroomDb,
  };
  const decibels = Object.entries({ rmsDb, peakDb, crestDb: crestDb(level), ...loudness });
  const fields: [string, Cell][] = [
    ...Object.entries({ name: name ?? null, start, duration, channels, sampleRate, frames, rms, peak }),
    ...decibels.map(([key, figure]): [string, Cell] => [key, figure && Number(figure.toFixed(CSV_DECIMALS))]),
    ["pass", pass],
  ];
  const present = fields.filter(([, cell]) => cell !== undefined);
  return (isFirst ? csvLine(present.map(([key]) => key)) : "") + csvLine(present.map(([, cell]) => cell));
}
