import type { Canvas } from "../view.ts";
import { MARGIN, noteOfRest, rowsThatFit } from "./chart.ts";
import { group, type Markup } from "./markup.ts";
import { tellApart } from "./names.ts";
import { extent, inset, rectangle } from "./shapes.ts";
import { label, textWidth } from "./text.ts";

export interface Bar {
  name: string;
  /** Of the whole track, from 0 to 1. */
  share: number;
  value: string;
  colour: string;
}

const ROW = { least: 24, most: 44 };
const SIZE = 15;
const GAP = 14;

export function barsHeight(count: number): number {
  return count * ROW.most + 2 * MARGIN;
}

/** A named bar a row, from the top. */
export function drawBars(all: Bar[], canvas: Canvas): Markup {
  const { theme } = canvas;
  const area = inset(canvas, MARGIN);
  const bars = rowsThatFit(all, area.height, ROW.least);
  const pitch = bars.length < all.length ? ROW.least : Math.min(area.height / bars.length, ROW.most);
  const widest = (texts: string[]): number => extent(texts.map((text) => textWidth(text, SIZE)))[1];
  const nameWidth = Math.min(widest(bars.map(({ name }) => name)), area.width / 3);
  const x = area.x + nameWidth + GAP;
  const width = area.width - nameWidth - widest(bars.map(({ value }) => value)) - 2 * GAP;
  const names = tellApart(
    bars.map(({ name }) => name),
    nameWidth,
    SIZE,
  );
  const rows = bars.map(({ share, value, colour }, i) => {
    const middle = area.y + (i + 0.5) * pitch;
    const track = { x, y: middle - 0.3 * pitch, width, height: 0.6 * pitch };
    return [
      label(names[i], [area.x, middle], { fill: theme.ink, size: SIZE }),
      rectangle(track, { fill: theme.panel, rx: 4 }),
      rectangle({ ...track, width: width * Math.min(share, 1) }, { fill: colour, rx: 4 }),
      label(value, [area.x + area.width, middle], { fill: theme.ink, size: SIZE, anchor: "end" }),
    ];
  });
  return group(rows, noteOfRest(all.length - bars.length, x, area.y + (bars.length + 0.5) * pitch, theme));
}
