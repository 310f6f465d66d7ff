import { group, type Markup, rounded } from "../drawing/markup.ts";
import { besideLine, type Pixel, polyline, stroke } from "../drawing/shapes.ts";
import { along, type Theme } from "../drawing/theme.ts";
import type { Track } from "./chart.ts";
import type { Viewport } from "./viewport.ts";

export interface TrackStyle {
  /** From its start to its end. */
  colours: string[];
  width: number;
  hasArrows: boolean;
  /** How many pixels to the right of its true line it is drawn. */
  aside: number;
}

/** A route changes colour from start to end, in this many stretches. */
const STRETCHES = 64;
const ARROW = { spacing: 84, length: 5, halfWidth: 3.6 };

export const linesOf = ({ points, lines }: Track): Pixel[][] => lines ?? [points];

/** Cuts lines into stretches, and says how far along the whole each begins. */
function stretchesOf(lines: Pixel[][], count: number): { line: Pixel[]; fraction: number }[] {
  const total = lines.reduce((sum, line) => sum + line.length - 1, 0);
  const stride = Math.max(1, Math.ceil(total / count));
  const stretches: { line: Pixel[]; fraction: number }[] = [];
  let done = 0;
  for (const line of lines) {
    for (let i = 0; i < line.length - 1; i += stride) {
      stretches.push({ line: line.slice(i, i + stride + 1), fraction: (done + i) / total });
    }
    done += line.length - 1;
  }
  return stretches;
}

function arrowHead([x, y]: Pixel, [dx, dy]: Pixel): string {
  const corner = (ahead: number, aside: number): string =>
    `${rounded(x + ahead * dx - aside * dy)} ${rounded(y + ahead * dy + aside * dx)}`;
  const { length, halfWidth } = ARROW;
  return `M${corner(length, 0)} ${corner(-length / 2, halfWidth)} ${corner(-length / 2, -halfWidth)}z`;
}

/** Path data for arrowheads at even distances along a route, for each of its stretches. */
function arrowsOn(stretches: Pixel[][]): string[] {
  let untilNext = ARROW.spacing / 2;
  return stretches.map((line) => {
    let path = "";
    for (let i = 1; i < line.length; i++) {
      const [[x, y], [toX, toY]] = [line[i - 1], line[i]];
      const length = Math.hypot(toX - x, toY - y);
      const heading: Pixel = [(toX - x) / length, (toY - y) / length];
      for (; untilNext < length; untilNext += ARROW.spacing) {
        path += arrowHead([x + untilNext * heading[0], y + untilNext * heading[1]], heading);
      }
      untilNext -= length;
    }
    return path;
  });
}

export function drawTrack(track: Track, style: TrackStyle, view: Viewport, { muted }: Theme): Markup {
  const { colours, width, hasArrows, aside } = style;
  const stretches = stretchesOf(linesOf(track), colours.length > 1 ? STRETCHES : 1);
  const lines = stretches.map(({ line }) =>
    aside > 0 ? besideLine(view.lineOf(line), aside) : view.lineOf(line),
  );
  const paths = lines.map(polyline);
  const shades = stretches.map(({ fraction }) =>
    colours.length > 1 ? along(colours, fraction) : colours[0],
  );
  return group(
    track.approaches && stroke(view.pathOf(track.approaches), muted, 1.2, { "stroke-dasharray": "1 3" }),
    paths.map((path, i) => path !== "" && stroke(path, shades[i], width)),
    hasArrows &&
      arrowsOn(lines).map(
        (heads, i) => heads !== "" && stroke(heads, shades[i], 1.5, { fill: shades[i], class: "arrows" }),
      ),
  );
}
