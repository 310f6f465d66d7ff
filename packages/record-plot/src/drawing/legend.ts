import { group, type Markup, shifted } from "./markup.ts";
import { tellApart } from "./names.ts";
import { circle } from "./shapes.ts";
import { label, textWidth } from "./text.ts";
import type { Theme } from "./theme.ts";

export type Key = [name: string, colour: string];

export interface Legend {
  height: number;
  /** Draws it with its top left corner here. */
  at(x: number, y: number): Markup;
}

const KEY = { indent: 16, gap: 16, line: 20 };

/** Coloured dots and their names, in as many lines as they need. */
export function legend(keys: Key[], width: number, theme: Theme): Legend {
  const names = tellApart(
    keys.map(([name]) => name),
    width - KEY.indent,
  );
  let [x, y] = [0, KEY.line / 2];
  const parts = names.map((name, i) => {
    const own = KEY.indent + textWidth(name);
    if (x > 0 && x + own > width) [x, y] = [0, y + KEY.line];
    const part = group(
      circle([x + 5, y], 5, { fill: keys[i][1] }),
      label(name, [x + KEY.indent, y], { fill: theme.ink }),
    );
    x += own + KEY.gap;
    return part;
  });
  return { height: y + KEY.line / 2, at: (left, top) => shifted(left, top, parts) };
}
