import type { Canvas, Table, View } from "../view.ts";
import { MARGIN, noteOfRest, rowsThatFit, shareOut } from "./chart.ts";
import { group, type Markup } from "./markup.ts";
import { tellApart } from "./names.ts";
import { extent, inset, rectangle } from "./shapes.ts";
import { label, textWidth } from "./text.ts";

const ROW_HEIGHT = 32;
const SIZE = 14;
const PADDING = 12;

function drawTable({ columns, rows: all }: Table, canvas: Canvas): Markup {
  const { theme } = canvas;
  const area = inset(canvas, MARGIN);
  const rows = rowsThatFit(all, area.height - ROW_HEIGHT, ROW_HEIGHT);
  const lines: Table["rows"] = [{ cells: columns.map(({ heading }) => heading) }, ...rows];
  const wanted = columns.map((_, i) => extent(lines.map(({ cells }) => textWidth(cells[i], SIZE)))[1]);
  const widths = shareOut(wanted, area.width - 2 * PADDING * columns.length);
  const texts = widths.map((width, i) =>
    tellApart(
      lines.map(({ cells }) => cells[i]),
      width,
      SIZE,
    ),
  );
  const drawn = lines.map(({ alert }, row) => {
    const y = area.y + row * ROW_HEIGHT;
    const fill = row === 0 ? theme.muted : alert ? theme.alert : theme.ink;
    let right = area.x - PADDING;
    const labels = columns.map((_, i) => {
      right += widths[i] + 2 * PADDING;
      const [x, anchor] = columns[i].numeric ? [right, "end" as const] : [right - widths[i], undefined];
      return label(texts[i][row], [x, y + ROW_HEIGHT / 2], { fill, size: SIZE, anchor });
    });
    return [
      row % 2 === 1 && rectangle({ ...area, y, height: ROW_HEIGHT }, { fill: theme.panel, rx: 6 }),
      labels,
    ];
  });
  const below = area.y + (lines.length + 0.5) * ROW_HEIGHT;
  return group(drawn, noteOfRest(all.length - rows.length, area.x + PADDING, below, theme));
}

/** The half of a view that shows its subject as a table. A picture has the first rows; a page has them all. */
export function asTable<Subject>(
  tableOf: (subject: Subject) => Table,
): Pick<View<never, Subject>, "height" | "draw" | "perform"> {
  return {
    height: (subject) => (tableOf(subject).rows.length + 1) * ROW_HEIGHT + 2 * MARGIN,
    draw: (subject, canvas) => drawTable(tableOf(subject), canvas),
    perform: (subject, stage) => stage.table(tableOf(subject)),
  };
}
