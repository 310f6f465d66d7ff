// A recording as a card: its name, its figures in words over a meter, what it failed, and its faults in time.
// Everything is stacked, so that a phone shows all of it.
import {
  type Check,
  describeCheck,
  describeFault,
  type Fault,
  type Level,
} from "@karakuri/core/records/level";
import { scaleLinear } from "d3-scale";
import { MARGIN, noteOfRest, type Scale, xAxis } from "../../drawing/chart.ts";
import { type Key, legend } from "../../drawing/legend.ts";
import { group, type Markup, rounded, shifted } from "../../drawing/markup.ts";
import { tellApart } from "../../drawing/names.ts";
import { circle, rectangle, stroke } from "../../drawing/shapes.ts";
import { BOLD, label, showClock, showNumber, type TextStyle, wrap } from "../../drawing/text.ts";
import { mix, THEMES, type Theme } from "../../drawing/theme.ts";
import type { Canvas } from "../../view.ts";
import { type Reading, rangeOf, showDb } from "./reading.ts";

export interface Card {
  name: string;
  meters: (Reading & { label?: string })[];
  pass?: boolean;
  target?: number;
  ceiling?: number;
  failures: string[];
  notes: string[];
  timeline?: { duration: number; faults: Fault[] };
}

const LINE = 19;
const BAR = 14;
const GAP = 18;
const AXIS = 30;
const VERDICT_WIDTH = 44;
/** A name is shortened to the length of this many lines. */
const NAME_LINES = 2;
const MAX_FAULTS_NAMED = 4;

/** The parts of a card that its checks and its faults give. */
export function findingsOf(
  checks: Check[] = [],
  level?: Level,
): Pick<Card, "ceiling" | "failures" | "timeline"> {
  const ceiling = checks.find(({ rule }) => rule === "true-peak" || rule === "peak")?.limit;
  const faults = level?.faults ?? [];
  return {
    ceiling: typeof ceiling === "number" ? ceiling : undefined,
    failures: checks.filter(({ pass }) => !pass).map(describeCheck),
    timeline: level && faults.length > 0 ? { duration: level.frames / level.sampleRate, faults } : undefined,
  };
}

const faultColour = (kind: Fault["kind"], theme: Theme): string =>
  kind === "silence" ? theme.muted : kind === "clipping" ? theme.alert : mix(theme.alert, theme.paper, 0.7);

/** Draws down the canvas, and keeps count of how far it has come. */
class Column {
  y = 0;
  readonly parts: Markup[] = [];
  private readonly width: number;
  private readonly theme: Theme;
  private readonly level: Scale;

  constructor(card: Card, level: Scale, width: number, theme: Theme) {
    this.width = width - 2 * MARGIN;
    this.theme = theme;
    this.level = level;
    this.heading(card);
    for (const meter of card.meters) this.meter(meter, card);
    for (const failure of card.failures) this.text(`× ${failure}`, { fill: theme.alert });
    for (const note of card.notes) this.text(note, { fill: theme.muted });
    if (card.timeline) this.timeline(card.timeline);
    this.y += GAP;
  }

  private lines(lines: string[], style: TextStyle): void {
    for (const line of lines) {
      this.parts.push(label(line, [MARGIN, this.y + LINE / 2], style));
      this.y += LINE;
    }
  }

  private text(text: string, style: TextStyle): void {
    this.lines(wrap(text, this.width), style);
  }

  private heading({ name, pass }: Card): void {
    const { theme } = this;
    if (pass !== undefined) {
      const style = { fill: pass ? theme.ink : theme.alert, bold: true, anchor: "end" } as const;
      this.parts.push(label(pass ? "PASS" : "FAIL", [MARGIN + this.width, LINE / 2], style));
    }
    this.lines(wrap(name, (this.width - VERDICT_WIDTH) / BOLD), {
      fill: theme.ink,
      bold: true,
    });
  }

  private meter(
    { label: name, rms, peak, truePeak, lufs }: Card["meters"][number],
    { target, ceiling }: Card,
  ): void {
    const { theme, level, width } = this;
    const figures = [
      lufs !== undefined && `${showDb(lufs)}\u00a0LUFS`,
      truePeak === undefined ? `peak\u00a0${showDb(peak)}` : `${showDb(truePeak)}\u00a0dBTP`,
      `RMS\u00a0${showDb(rms)}`,
    ];
    this.text(`${name ? `${name}: ` : ""}${figures.filter(Boolean).join(", ")}`, { fill: theme.ink });
    const top = this.y + 3;
    const [colour, loudness] = theme.series;
    const bar = (end: number, fill: string): Markup =>
      rectangle({ x: MARGIN, y: top, width: end - MARGIN, height: BAR }, { rx: 3, fill });
    const mark = (db: number, ink: string): Markup =>
      stroke(`M${rounded(level(db))} ${top - 2}v${BAR + 4}`, ink, 2);
    this.parts.push(
      group(
        bar(MARGIN + width, theme.panel),
        bar(level(truePeak ?? peak), mix(colour, theme.paper, 0.7)),
        bar(level(rms), colour),
        lufs !== undefined &&
          circle([level(lufs), top + BAR / 2], 6, { fill: loudness, stroke: theme.paper, "stroke-width": 2 }),
        target !== undefined && lufs !== undefined && mark(target, theme.ink),
        ceiling !== undefined && mark(ceiling, theme.alert),
      ),
    );
    this.y += BAR + 8;
  }

  private timeline({ duration, faults }: NonNullable<Card["timeline"]>): void {
    const { theme, width } = this;
    const time = scaleLinear([0, duration || 1], [MARGIN, MARGIN + width]).clamp(true);
    const area = { x: MARGIN, y: this.y + 4, width, height: BAR / 2 };
    const marks = faults.map(({ kind, start, end }) =>
      rectangle(
        { ...area, x: time(start), width: Math.max(2, time(end) - time(start)) },
        { fill: faultColour(kind, theme) },
      ),
    );
    const clock = (seconds: number, anchor: TextStyle["anchor"]): Markup =>
      label(showClock(Math.round(10 * seconds) / 10), [time(seconds), area.y + LINE], {
        fill: theme.muted,
        size: 12,
        anchor,
      });
    this.parts.push(
      group(rectangle(area, { fill: theme.rule }), marks, clock(0, "start"), clock(duration, "end")),
    );
    this.y += 4 + BAR + LINE;
    const named = faults.slice(0, MAX_FAULTS_NAMED).map(describeFault);
    if (faults.length > named.length) named.push(`and ${faults.length - named.length} more`);
    this.text(named.join("; "), { fill: theme.muted });
  }
}

function keysOf(cards: Card[], theme: Theme): Key[] {
  const meters = cards.flatMap((card) => card.meters);
  const [colour, loudness] = theme.series;
  const marks = (field: "target" | "ceiling", unit: string, ink: string): Key[] => {
    const values = [...new Set(cards.flatMap((card) => card[field] ?? []))].map((value) => showNumber(value));
    return values.length > 0 ? [[`${field} ${values.slice(0, 3).join(", ")} ${unit}`, ink]] : [];
  };
  const faultKinds = new Set(cards.flatMap((card) => card.timeline?.faults.map(({ kind }) => kind) ?? []));
  return [
    ["RMS", colour],
    [
      meters.some(({ truePeak }) => truePeak !== undefined) ? "true peak" : "peak",
      mix(colour, theme.paper, 0.7),
    ],
    ...(meters.some(({ lufs }) => lufs !== undefined) ? [["loudness", loudness] as Key] : []),
    ...marks("target", "LUFS", theme.ink),
    ...marks("ceiling", "dB", theme.alert),
    ...(["silence", "clipping"] as const)
      .filter((kind) => faultKinds.has(kind))
      .map((kind): Key => [kind, faultColour(kind, theme)]),
  ];
}

function layOut(
  cards: Card[],
  width: number,
  maxHeight: number,
  theme: Theme,
): { markup: Markup; height: number } {
  const marks = cards.flatMap(({ target, ceiling }) => [target ?? 0, ceiling ?? 0]);
  const level = scaleLinear(
    rangeOf(
      cards.flatMap((card) => card.meters),
      marks,
    ),
    [MARGIN, width - MARGIN],
  ).clamp(true);
  const key = legend(keysOf(cards, theme), width - 2 * MARGIN, theme);
  const names = tellApart(
    cards.map(({ name }) => name),
    NAME_LINES * (width - 2 * MARGIN - VERDICT_WIDTH),
  );
  const ruler = xAxis(
    { x: MARGIN, y: key.height + GAP, width: width - 2 * MARGIN, height: 4 },
    { scale: level },
    theme,
  );
  const shown: Markup[] = [];
  let y = key.height + GAP + AXIS;
  for (const [i, card] of cards.entries()) {
    const column = new Column({ ...card, name: names[i] }, level, width, theme);
    if (i > 0 && y + column.y + (i < cards.length - 1 ? LINE : 0) > maxHeight) break;
    shown.push(shifted(0, y, column.parts));
    y += column.y;
  }
  const rest = noteOfRest(cards.length - shown.length, MARGIN, y + LINE / 2, theme);
  return { markup: group(key.at(MARGIN, GAP / 2), ruler, shown, rest), height: y + LINE };
}

export function cardsHeight(cards: Card[], width: number): number {
  return layOut(cards, width, Infinity, THEMES.light).height;
}

export function drawCards(cards: Card[], { width, height, theme }: Canvas): Markup {
  return layOut(cards, width, height, theme).markup;
}
