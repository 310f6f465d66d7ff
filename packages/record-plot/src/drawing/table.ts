import type { Canvas, View } from "../view.ts";
import { MARGIN, noteOfRest, rowsThatFit } from "./chart.ts";
import { group, type Markup } from "./markup.ts";
import { extent, inset, rectangle } from "./shapes.ts";
import { label, textWidth } from "./text.ts";

export interface Table {
  columns: { heading: string; numeric?: boolean }[];
  rows: { cells: string[]; alert?: boolean }[];
}

const ROW_HEIGHT = 32;
const SIZE = 14;
const PADDING = 12;

/** Narrow columns get what they want, and wide ones share the rest. */
function columnWidths(wanted: number[], total: number): number[] {
  const widths = [...wanted];
  let room = total;
  for (const [done, i] of [...wanted.keys()].sort((a, b) => wanted[a] - wanted[b]).entries()) {
    widths[i] = Math.min(wanted[i], room / (wanted.length - done));
    room -= widths[i];
  }
  return widths;
}

function drawTable({ columns, rows: all }: Table, canvas: Canvas): Markup {
  const { theme } = canvas;
  const area = inset(canvas, MARGIN);
  const rows = rowsThatFit(all, area.height - ROW_HEIGHT, ROW_HEIGHT);
  const lines: Table["rows"] = [{ cells: columns.map(({ heading }) => heading) }, ...rows];
  const wanted = columns.map((_, i) => extent(lines.map(({ cells }) => textWidth(cells[i], SIZE)))[1]);
  const widths = columnWidths(wanted, area.width - 2 * PADDING * columns.length);
  const drawn = lines.map(({ cells, alert }, row) => {
    const y = area.y + row * ROW_HEIGHT;
    const fill = row === 0 ? theme.muted : alert ? theme.alert : theme.ink;
    let right = area.x - PADDING;
    const texts = cells.map((cell, i) => {
      right += widths[i] + 2 * PADDING;
      const [x, anchor] = columns[i].numeric ? [right, "end" as const] : [right - widths[i], undefined];
      return label(cell, [x, y + ROW_HEIGHT / 2], { fill, size: SIZE, anchor, maxWidth: widths[i] });
    });
    return [
      row % 2 === 1 && rectangle({ ...area, y, height: ROW_HEIGHT }, { fill: theme.panel, rx: 6 }),
      texts,
    ];
  });
  const below = area.y + (lines.length + 0.5) * ROW_HEIGHT;
  return group(drawn, noteOfRest(all.length - rows.length, area.x + PADDING, below, theme));
}

/** The half of a view that shows its subject as a table. A picture has the first rows; a page has them all. */
export function asTable<Subject>(
  tableOf: (subject: Subject) => Table,
): Pick<View<never, Subject>, "draw" | "perform"> {
  return {
    draw: (subject, canvas) => drawTable(tableOf(subject), canvas),
    perform: (subject, stage) => stage.table(tableOf(subject)),
  };
}
