import type { Figure } from "../album.ts";
import { captionOf, statedFacts } from "../drawing/caption.ts";
import { MARGIN } from "../drawing/chart.ts";
import { element, group, type Markup, tooltip } from "../drawing/markup.ts";
import { type Area, rectangle } from "../drawing/shapes.ts";
import { FONT_FAMILY, label, TEXT_SIZE, textWidth } from "../drawing/text.ts";
import { THEMES } from "../drawing/theme.ts";
import type { PlotOptions } from "../options.ts";
import type { Canvas, Caption } from "../view.ts";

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
const LINE = { title: 34, facts: 60, alert: 84, below: 18 };
const FACT_GAP = 20;

function captionHeight({ alert }: Caption): number {
  return (alert === undefined ? LINE.facts : LINE.alert) + LINE.below;
}

function heightFor({ view, subject }: Figure, width: number, { caption = true }: PlotOptions): number {
  const wanted = view.height?.(subject, width);
  if (wanted === undefined) return width / DEFAULT_ASPECT;
  return Math.min(wanted + (caption ? captionHeight(captionOf(view, subject)) : 0), TALLEST_DEFAULT * width);
}

export function layOut(figures: Figure[], options: PlotOptions): Sheet {
  const count = figures.length;
  const columns = Math.min(options.columns ?? Math.ceil(Math.sqrt(count)), count);
  const rows = Math.ceil(count / columns);
  const { width = Math.max(DEFAULT_WIDTH, columns * DEFAULT_FIGURE_WIDTH) } = options;
  const each = count === 1 ? heightFor(figures[0], width, options) : width / columns / DEFAULT_ASPECT;
  return { width, height: options.height ?? Math.ceil(rows * each), columns, rows };
}

function drawCaption({ title, facts, alert }: Caption, { width, theme }: Canvas): Markup {
  const maxWidth = width - 2 * MARGIN;
  let used = -FACT_GAP;
  const spans = statedFacts(facts).map(([name, value], i) => {
    used += FACT_GAP + textWidth(`${name} ${value}`);
    const figure = element("tspan", { fill: theme.ink, "font-weight": 600 }, value);
    return used <= maxWidth && element("tspan", { dx: i > 0 ? FACT_GAP : undefined }, `${name} `, figure);
  });
  return group(
    label(title, [MARGIN, LINE.title], { fill: theme.ink, size: 20, bold: true, maxWidth }),
    element("text", { x: MARGIN, y: LINE.facts + 5, fill: theme.muted, "font-size": TEXT_SIZE }, spans),
    alert !== undefined && label(alert, [MARGIN, LINE.alert], { fill: theme.alert, maxWidth }),
  );
}

/** A viewport of its own, which clips what is drawn in it. */
const pane = (area: Area, ...children: Markup[]): Markup => element("svg", { ...area }, children);

async function drawFigure({ view, subject }: Figure, canvas: Canvas): Promise<Markup> {
  if (!canvas.captioned) return view.draw(subject, canvas);
  const caption = captionOf(view, subject);
  const y = captionHeight(caption);
  const height = Math.max(canvas.height - y, 1);
  const body = await view.draw(subject, { ...canvas, height });
  return group(drawCaption(caption, canvas), pane({ x: 0, y, width: canvas.width, height }, body));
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
      id: `f${i}`,
      captioned: options.caption ?? true,
      step: options.step,
    };
    const area = { x: (i % columns) * width, y: Math.floor(i / columns) * height, width, height };
    panes.push(pane(area, await run(() => drawFigure(figure, canvas))));
  }
  const root = { xmlns: "http://www.w3.org/2000/svg", ...size, viewBox: `0 0 ${size.width} ${size.height}` };
  const title = tooltip(figures.map(({ view, subject }) => captionOf(view, subject).title).join(", "));
  const paper = rectangle({ x: 0, y: 0, ...size }, { fill: theme.paper });
  return `${element("svg", { ...root, role: "img", "font-family": FONT_FAMILY }, title, paper, panes).source}\n`;
}
