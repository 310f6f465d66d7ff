import { type Attributes, type Child, element, type Markup, rounded } from "./markup.ts";

export type Pixel = [x: number, y: number];

export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

export type Size = Pick<Area, "width" | "height">;

/** A point nearer than this to the one before adds nothing that can be seen. */
const LEAST_STEP_PIXELS = 0.7;

/** A line without the points that are less than a step from the one before. It keeps its end. */
function thinned(points: Pixel[], step: number): Pixel[] {
  let [lastX, lastY] = [Infinity, Infinity];
  return points.filter(([x, y], i) => {
    if (i < points.length - 1 && Math.abs(x - lastX) + Math.abs(y - lastY) < step) return false;
    [lastX, lastY] = [x, y];
    return true;
  });
}

/** Path data through the points, without those too close to tell apart. */
export function polyline(points: Pixel[]): string {
  return thinned(points, LEAST_STEP_PIXELS)
    .map(([x, y], i) => `${i === 0 ? "M" : " "}${rounded(x)} ${rounded(y)}`)
    .join("");
}

/** Keeps the part of a line that does not pass `limit` towards `side`. A ring stays closed. */
function clipToEdge(points: Pixel[], axis: number, side: number, limit: number): Pixel[] {
  const excess = (point: Pixel): number => side * (point[axis] - limit);
  const kept: Pixel[] = [];
  for (const [i, to] of points.entries()) {
    const from = points[i - 1] ?? to;
    if (excess(from) > 0 !== excess(to) > 0) {
      const share = excess(from) / (excess(from) - excess(to));
      kept.push([from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])]);
    }
    if (excess(to) <= 0) kept.push(to);
  }
  const isClosed = kept.length > 0 && `${points[0]}` === `${points.at(-1)}`;
  return isClosed && excess(points[0]) > 0 ? [...kept, kept[0]] : kept;
}

export function holds({ x, y, width, height }: Area, point: Pixel): boolean {
  return point[0] >= x && point[1] >= y && point[0] <= x + width && point[1] <= y + height;
}

/** Cuts a line or a ring to an area (Sutherland and Hodgman). Where it was outside, it follows the edge. */
export function clipped(points: Pixel[], { x, y, width, height }: Area): Pixel[] {
  if (points.every((point) => holds({ x, y, width, height }, point))) return points;
  const across = clipToEdge(clipToEdge(points, 0, -1, x), 0, 1, x + width);
  return clipToEdge(clipToEdge(across, 1, -1, y), 1, 1, y + height);
}

/** A line beside another, this far to its right. */
export function besideLine(line: Pixel[], distance: number): Pixel[] {
  // A bend smaller than the distance would come out as a loop.
  const points = thinned(line, 2 * distance);
  const headingOf = ([x, y]: Pixel, [toX, toY]: Pixel): Pixel => {
    const length = Math.hypot(toX - x, toY - y) || 1;
    return [(toX - x) / length, (toY - y) / length];
  };
  return points.map((point, i) => {
    const before = headingOf(points[i - 1] ?? point, point);
    const after = headingOf(point, points[i + 1] ?? point);
    // A mitre, which is cut short where the line turns by more than a right angle.
    const reach = distance / Math.max(1 + before[0] * after[0] + before[1] * after[1], 1);
    return [point[0] - (before[1] + after[1]) * reach, point[1] + (before[0] + after[0]) * reach];
  });
}

export function stroke(d: string, colour: string, width: number, more: Attributes = {}): Markup {
  return element("path", {
    d,
    fill: "none",
    stroke: colour,
    "stroke-width": width,
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
    ...more,
  });
}

/** Many round dots as one element. */
export function dots(points: Pixel[], radius: number, colour: string): Markup {
  return stroke(points.map(([x, y]) => `M${rounded(x)} ${rounded(y)}h.01`).join(""), colour, 2 * radius);
}

export function circle([cx, cy]: Pixel, r: number, paint: Attributes, ...children: Child[]): Markup {
  return element("circle", { cx, cy, r, ...paint }, ...children);
}

export function rectangle({ x, y, width, height }: Area, paint: Attributes, ...children: Child[]): Markup {
  const size = { width: Math.max(width, 0), height: Math.max(height, 0) };
  return element("rect", { x, y, ...size, ...paint }, ...children);
}

/** A viewport of its own, which clips what is drawn in it. */
export function pane(area: Area, ...children: Child[]): Markup {
  return element("svg", { ...area }, children);
}

/** The least area that holds the points. */
export function areaAround(points: Pixel[]): Area {
  const [left, right] = extent(points.map(([x]) => x));
  const [top, bottom] = extent(points.map(([, y]) => y));
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** The least and the greatest value, or 0 for both if there are none. */
export function extent(values: number[]): [number, number] {
  let [least = 0] = values;
  let greatest = least;
  for (const value of values) {
    least = Math.min(least, value);
    greatest = Math.max(greatest, value);
  }
  return [least, greatest];
}

export function inset({ width, height }: Size, margin: number): Area {
  return { x: margin, y: margin, width: width - 2 * margin, height: height - 2 * margin };
}

/** The scale and shift that centre `content` in `frame`, as large as it goes. */
export function fit(
  content: Area,
  frame: Area,
  maxScale = Infinity,
): { scale: number; x: number; y: number } {
  const largest = Math.min(frame.width / content.width, frame.height / content.height, maxScale);
  const scale = Number.isFinite(largest) && largest > 0 ? largest : 1;
  return {
    scale,
    x: frame.x + frame.width / 2 - (content.x + content.width / 2) * scale,
    y: frame.y + frame.height / 2 - (content.y + content.height / 2) * scale,
  };
}

/** Draws children that have their own units, fitted to a frame. */
export function fitted(content: Area, frame: Area, ...children: Child[]): Markup {
  const { scale, x, y } = fit(content, frame);
  const transform = `translate(${rounded(x)} ${rounded(y)}) scale(${scale.toPrecision(6)})`;
  return element("g", { transform }, children);
}
