import { InputError } from "@karakuri/core";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { assets, type Figure } from "../album.ts";
import { showNumber } from "../drawing/text.ts";
import type { PlotOptions } from "../options.ts";
import { layOut, runPlainly, toSvg } from "./svg.ts";

const MAX_PIXELS = 64_000_000;
const FONTS = ["sans.ttf", "sans-bold.ttf", "japanese.ttf"];

let rasteriser: Promise<void> | undefined;

export async function toPng(figures: Figure[], options: PlotOptions, run = runPlainly): Promise<Uint8Array> {
  const { scale = 1 } = options;
  const { width, height } = layOut(figures, options);
  if (width * height * scale ** 2 > MAX_PIXELS) {
    const size = [width, height].map((side) => Math.round(side * scale)).join(" × ");
    throw new InputError(`the picture would be ${size}; expected at most ${showNumber(MAX_PIXELS)} pixels`);
  }
  const svg = await toSvg(figures, options, run);
  rasteriser ??= initWasm(assets.bytes("resvg.wasm"));
  await rasteriser;
  const font = { fontBuffers: FONTS.map(assets.bytes), defaultFontFamily: "Noto Sans" };
  try {
    const renderer = run(() => new Resvg(svg, { font, fitTo: { mode: "zoom", value: scale } }));
    const image = run(() => renderer.render());
    const png = run(() => image.asPng());
    image.free();
    renderer.free();
    return png;
  } catch (error) {
    // A trap is all that the rasteriser says when it can get no more memory.
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    throw new InputError(
      "drawing the PNG failed, most likely for want of memory; make it smaller, or write SVG",
    );
  }
}
