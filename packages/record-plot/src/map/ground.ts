import { distanceText } from "@karakuri/core/records/fleet-wording";
import { MARGIN } from "../drawing/chart.ts";
import type { LabelPlacer } from "../drawing/labels.ts";
import { element, group, type Markup } from "../drawing/markup.ts";
import { stroke } from "../drawing/shapes.ts";
import { label, textWidth } from "../drawing/text.ts";
import type { Theme } from "../drawing/theme.ts";
import type { Canvas } from "../view.ts";
import type { Chart } from "./chart.ts";
import type { Viewport } from "./viewport.ts";

/**
 * In the order of painting. A line is as wide as the real thing, within bounds in pixels, and is left out where a
 * pixel spans more metres than `upTo`.
 */
const STREETS = [
  { kind: "water", colour: "water", metres: 16, pixels: [1.5, 6], upTo: Infinity },
  { kind: "ferry", colour: "water", metres: 4, pixels: [1.2, 2], upTo: Infinity, dashes: "5 5" },
  { kind: "path", colour: "street", metres: 2, pixels: [0.8, 2], upTo: 15 },
  { kind: "service", colour: "street", metres: 3, pixels: [0.6, 5], upTo: 25 },
  { kind: "minor", colour: "street", metres: 8, pixels: [0.8, 9], upTo: Infinity },
  { kind: "major", colour: "road", metres: 14, pixels: [1.4, 12], upTo: Infinity },
] as const;

const NOTE = { size: 12, height: 22, scaleBar: 110 };

/** The streets, or else the sea and the land. */
export function drawGround({ earth, streets }: Chart, view: Viewport, theme: Theme): Markup {
  if (earth) {
    const { sea, graticule, land } = earth;
    return group(
      sea.length > 0 && element("path", { d: view.pathOf(sea), fill: theme.sea }),
      graticule.length > 0 && stroke(view.pathOf(graticule), theme.rule, 0.7, { opacity: 0.7 }),
      land.length > 0 && stroke(view.pathOf(land), theme.coast, 0.7, { fill: theme.land }),
    );
  }
  const { metresPerPixel = Infinity } = view;
  const layers = STREETS.map((style) => {
    const { kind, colour, metres, pixels, upTo } = style;
    const lines = streets?.[kind] ?? [];
    if (lines.length === 0 || metresPerPixel > upTo) return undefined;
    const width = Math.min(Math.max(metres / metresPerPixel, pixels[0]), pixels[1]);
    const dashes = "dashes" in style ? style.dashes : undefined;
    return stroke(view.pathOf(lines), theme[colour], width, { "stroke-dasharray": dashes });
  });
  return group(layers);
}

function drawScaleBar(metresPerPixel: number, { width, height, theme }: Canvas, placer: LabelPlacer): Markup {
  const most = Math.min(NOTE.scaleBar, width / 6) * metresPerPixel;
  const power = 10 ** Math.floor(Math.log10(most));
  const metres = power * ([5, 2].find((digit) => digit * power <= most) ?? 1);
  const [length, y] = [Math.round(metres / metresPerPixel), height - NOTE.height / 2];
  const text = metres < 1 ? `${metres * 100} cm` : distanceText(metres, { clock: "day", unit: "m" });
  placer.reserve({
    x: MARGIN,
    y: y - NOTE.height,
    width: Math.max(length, textWidth(text)),
    height: NOTE.height,
  });
  return group(
    stroke(`M${MARGIN} ${y - 4}v4h${length}v-4`, theme.muted, 1.2),
    label(text, [MARGIN + 4, y - 13], { fill: theme.muted, size: NOTE.size, halo: theme.paper }),
  );
}

function drawCredit(credit: string, { width, height, theme }: Canvas, placer: LabelPlacer): Markup {
  const [right, own] = [width - NOTE.height / 2, textWidth(credit, NOTE.size)];
  placer.reserve({ x: right - own, y: height - NOTE.height, width: own, height: NOTE.height });
  const style = { fill: theme.muted, size: NOTE.size, anchor: "end", halo: theme.paper } as const;
  return label(credit, [right, height - NOTE.height / 2], style);
}

/** The scale, and the credit, which even a bare picture must have. */
export function drawNotes(
  { credit }: Chart,
  { metresPerPixel }: Viewport,
  canvas: Canvas,
  placer: LabelPlacer,
): Markup {
  return group(
    metresPerPixel !== undefined && canvas.captioned && drawScaleBar(metresPerPixel, canvas, placer),
    credit !== undefined && drawCredit(credit, canvas, placer),
  );
}
