import { type Key, MARGIN } from "../../drawing/chart.ts";
import { group, type Markup } from "../../drawing/markup.ts";
import { circle } from "../../drawing/shapes.ts";
import { label, textWidth, wrap } from "../../drawing/text.ts";
import type { Theme } from "../../drawing/theme.ts";

const KEY = { top: 22, indent: 16, gap: 16, line: 20 };

/** A legend that takes as many lines as its keys need, from the top of the canvas. */
export function wholeLegend(keys: Key[], width: number, theme: Theme): { markup: Markup; bottom: number } {
  let [x, y] = [MARGIN, KEY.top];
  const parts = keys.map(([name, fill]) => {
    const lines = wrap(name, width - 2 * MARGIN - KEY.indent);
    const own = KEY.indent + textWidth(name);
    if (x > MARGIN && x + own > width - MARGIN) [x, y] = [MARGIN, y + KEY.line];
    const part = [
      circle([x + 5, y], 5, { fill }),
      lines.map((line, i) => label(line, [x + KEY.indent, y + i * KEY.line], { fill: theme.ink })),
    ];
    x += own + KEY.gap;
    y += (lines.length - 1) * KEY.line;
    return part;
  });
  return { markup: group(parts), bottom: y + KEY.line };
}
