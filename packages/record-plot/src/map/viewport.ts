import {
  type Area,
  areaAround,
  clipped,
  fit,
  holds,
  inset,
  type Pixel,
  polyline,
  type Size,
} from "../drawing/shapes.ts";
import type { Chart } from "./chart.ts";
import type { Zoom } from "./route-map.ts";

const NO_ZOOM: Zoom = { scale: 1, x: 0, y: 0 };

/** Of the canvas's shorter side. It has room for a pin at the edge. */
const MARGIN = { share: 0.06, least: 26 };
const OVERHANG = 20;
const ASPECT = { least: 0.55, most: 1 };
const LEAST_HEIGHT = 300;

/** What the whole map shows: its routes, or the world if they span it. */
function contentOf({ tracks, earth, metresPerUnit }: Chart): Area {
  if (earth && metresPerUnit === undefined) return areaAround(earth.sea.flat());
  return areaAround(tracks.flatMap(({ points, lines = [] }) => [points, ...lines]).flat());
}

/** The height that suits a map of this width. */
export function mapHeight(chart: Chart, width: number): number {
  const content = contentOf(chart);
  const aspect = content.height / content.width || 0;
  return Math.max(width * Math.min(Math.max(aspect, ASPECT.least), ASPECT.most), LEAST_HEIGHT);
}

/** Takes a chart's units to a canvas's pixels. */
export class Viewport {
  readonly metresPerPixel?: number;
  private readonly transform: Zoom;
  /** What lies far outside the canvas costs time, and makes the rasteriser lose part of the picture. */
  private readonly bounds: Area;

  constructor(
    chart: Chart,
    private readonly canvas: Size,
    zoom = NO_ZOOM,
  ) {
    const side = Math.min(canvas.width, canvas.height);
    const { scale, x, y } = fit(contentOf(chart), inset(canvas, Math.max(side * MARGIN.share, MARGIN.least)));
    this.transform = { scale: scale * zoom.scale, x: x * zoom.scale + zoom.x, y: y * zoom.scale + zoom.y };
    this.metresPerPixel = chart.metresPerUnit && chart.metresPerUnit / this.transform.scale;
    this.bounds = inset(canvas, -OVERHANG);
  }

  readonly pixelOf = (point: Pixel): Pixel => {
    const { scale, x, y } = this.transform;
    return [point[0] * scale + x, point[1] * scale + y];
  };

  shows(pixel: Pixel): boolean {
    return holds(inset(this.canvas, 0), pixel);
  }

  /** A line in pixels, cut to just outside the canvas. */
  lineOf(line: Pixel[]): Pixel[] {
    return clipped(line.map(this.pixelOf), this.bounds);
  }

  pathOf(lines: Pixel[][]): string {
    return lines.map((line) => polyline(this.lineOf(line))).join("");
  }
}
