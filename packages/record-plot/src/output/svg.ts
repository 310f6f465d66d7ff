import type { Figure } from "../album.ts";
import { statedFacts } from "../drawing/caption.ts";
import { MARGIN } from "../drawing/chart.ts";
import { element, group, type Markup, tooltip } from "../drawing/markup.ts";
import { pane, rectangle } from "../drawing/shapes.ts";
import { FONT_FAMILY, label, TEXT_SIZE, textWidth, wrap } from "../drawing/text.ts";
import { THEMES, type Theme } from "../drawing/theme.ts";
import type { PlotOptions } from "../options.ts";
import type { Canvas, Caption, Fact } from "../view.ts";

/** Runs a long synchronous job. The command line's lets Ctrl-C end it. */
type Runner = <Result>(job: () => Result) => Result;

export const runPlainly: Runner = (job) => job();

interface Sheet {
  width: number;
  height: number;
  columns: number;
  rows: number;
}

const DEFAULT_WIDTH = 1200;
const DEFAULT_FIGURE_WIDTH = 600;
const DEFAULT_ASPECT = 3 / 2;
/** As a multiple of the width. */
const TALLEST_DEFAULT = 2;
const TITLE = { size: 20, top: 34, line: 26, mostLines: 2 };
const NOTE = { line: 21, gap: 20, mostLines: 3 };

/** Sets facts in lines of a width. */
function factLines(facts: Fact[], width: number): [string, string][][] {
  const lines: [string, string][][] = [];
  let used = Infinity;
  for (const fact of statedFacts(facts)) {
    const own = textWidth(fact.join(" "));
    used += NOTE.gap + own;
    if (used > width) {
      lines.push([]);
      used = own;
    }
    lines[lines.length - 1].push(fact);
  }
  return lines;
}

function drawCaption(
  { title, facts, alert }: Caption,
  width: number,
  theme: Theme,
): { markup: Markup; height: number } {
  const maxWidth = width - 2 * MARGIN;
  const parts: Markup[] = [];
  let y = TITLE.top;
  for (const line of wrap(title, maxWidth, TITLE.size, TITLE.mostLines)) {
    parts.push(label(line, [MARGIN, y], { fill: theme.ink, size: TITLE.size, bold: true }));
    y += TITLE.line;
  }
  for (const line of factLines(facts, maxWidth)) {
    const spans = line.map(([name, value], i) => {
      const figure = element("tspan", { fill: theme.ink, "font-weight": 600 }, value);
      return element("tspan", { dx: i > 0 ? NOTE.gap : undefined }, `${name} `, figure);
    });
    parts.push(element("text", { x: MARGIN, y: y + 5, fill: theme.muted, "font-size": TEXT_SIZE }, spans));
    y += NOTE.line;
  }
  for (const line of alert === undefined ? [] : wrap(alert, maxWidth, TEXT_SIZE, NOTE.mostLines)) {
    parts.push(label(line, [MARGIN, y], { fill: theme.alert }));
    y += NOTE.line;
  }
  return { markup: group(parts), height: y - 3 };
}

function heightFor({ view, subject }: Figure, width: number, { caption = true }: PlotOptions): number {
  const wanted = view.height?.(subject, width);
  if (wanted === undefined) return width / DEFAULT_ASPECT;
  const above = caption ? drawCaption(view.caption(subject), width, THEMES.light).height : 0;
  return Math.min(wanted + above, TALLEST_DEFAULT * width);
}

export function layOut(figures: Figure[], options: PlotOptions): Sheet {
  const count = figures.length;
  const columns = Math.min(options.columns ?? Math.ceil(Math.sqrt(count)), count);
  const rows = Math.ceil(count / columns);
  const { width = Math.max(DEFAULT_WIDTH, columns * DEFAULT_FIGURE_WIDTH) } = options;
  const each = count === 1 ? heightFor(figures[0], width, options) : width / columns / DEFAULT_ASPECT;
  return { width, height: options.height ?? Math.ceil(rows * each), columns, rows };
}

async function drawFigure({ view, subject }: Figure, canvas: Canvas): Promise<Markup> {
  if (!canvas.captioned) return view.draw(subject, canvas);
  const { markup, height: y } = drawCaption(view.caption(subject), canvas.width, canvas.theme);
  const height = Math.max(canvas.height - y, 1);
  const body = await view.draw(subject, { ...canvas, height });
  return group(markup, pane({ x: 0, y, width: canvas.width, height }, body));
}

/** The figures as one picture: several stand in a grid. */
export async function toSvg(figures: Figure[], options: PlotOptions, run = runPlainly): Promise<string> {
  const { columns, rows, ...size } = layOut(figures, options);
  const [width, height] = [size.width / columns, size.height / rows];
  const theme = THEMES[options.theme ?? "light"];
  const panes: Markup[] = [];
  for (const [i, figure] of figures.entries()) {
    const canvas = {
      width,
      height,
      theme,
      captioned: options.caption ?? true,
      step: options.step,
    };
    const area = { x: (i % columns) * width, y: Math.floor(i / columns) * height, width, height };
    panes.push(pane(area, await run(() => drawFigure(figure, canvas))));
  }
  const root = { xmlns: "http://www.w3.org/2000/svg", ...size, viewBox: `0 0 ${size.width} ${size.height}` };
  const title = tooltip(figures.map(({ view, subject }) => view.caption(subject).title).join(", "));
  const paper = rectangle({ x: 0, y: 0, ...size }, { fill: theme.paper });
  return `${element("svg", { ...root, role: "img", "font-family": FONT_FAMILY }, title, paper, panes).source}\n`;
}
