import { LabelPlacer, MAX_LABEL_WIDTH } from "../drawing/labels.ts";
import { group, type Markup } from "../drawing/markup.ts";
import type { Pixel } from "../drawing/shapes.ts";
import { label } from "../drawing/text.ts";
import type { Canvas } from "../view.ts";
import { project } from "./lattice.ts";
import { type Cable, lineOf } from "./scene.ts";

/** With more cables than this, the labels would hide them. */
const MAX_LABELLED_CABLES = 12;
const END_PIXELS = 6;
const LABEL_SIZE = 11;

/** Writes each terminal's coordinates beside it, where there is room. `frame` takes the lattice to pixels. */
export function drawEndLabels(
  cables: Cable[],
  frame: { scale: number; x: number; y: number },
  canvas: Canvas,
): Markup {
  if (cables.length > MAX_LABELLED_CABLES || !canvas.captioned) return group();
  const placer = new LabelPlacer(canvas);
  const ends = cables.flatMap((cable) => {
    const line = lineOf(cable)
      .map((point) => project(...point))
      .map(([x, y]): Pixel => [frame.x + frame.scale * x, frame.y + frame.scale * y]);
    placer.avoid(line);
    return (cable.ends ?? []).map((text, end) => ({ text, at: line[end * (line.length - 1)] }));
  });
  for (const { at } of ends) {
    placer.reserve({
      x: at[0] - END_PIXELS,
      y: at[1] - END_PIXELS,
      width: 2 * END_PIXELS,
      height: 2 * END_PIXELS,
    });
  }
  const { ink, paper } = canvas.theme;
  const style = {
    fill: ink,
    halo: paper,
    anchor: "middle",
    size: LABEL_SIZE,
    maxWidth: MAX_LABEL_WIDTH,
  } as const;
  return group(
    ends.map(({ text, at }) => {
      const middle = placer.placeText(text, at, 2 * END_PIXELS);
      return middle && label(text, middle, style);
    }),
  );
}
