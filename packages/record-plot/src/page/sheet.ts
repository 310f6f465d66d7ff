import { element } from "../drawing/markup.ts";
import type { Panel } from "../view.ts";
import { make, oncePerFrame, watchSize } from "./dom.ts";
import { watchTaps } from "./input.ts";
import type { Mount } from "./mount.ts";

const MAX_HEIGHT = 30_000;

/** Keeps a drawing in an element, at its size and in the page's colours. Returns a function that asks for it anew. */
export function addSheet(panel: Panel, { area, appearance, signal }: Mount): () => void {
  const sheet = area.appendChild(make("div", { className: panel.height ? "sheet scroller" : "sheet" }));
  if (panel.height) sheet.tabIndex = 0;
  const paint = async (): Promise<void> => {
    const width = sheet.clientWidth;
    if (width === 0) return;
    const size = { width, height: Math.min(panel.height?.(width) ?? area.clientHeight, MAX_HEIGHT) };
    const drawn = await panel.draw({ ...size, theme: appearance.theme, captioned: true });
    sheet.innerHTML = element("svg", size, drawn).source;
  };
  const redraw = oncePerFrame(() => void paint(), signal);
  watchSize(sheet, redraw, signal);
  appearance.watch(redraw, signal);
  return redraw;
}

/** A finger cannot rest on a shape, so a tap shows its tooltip. */
export function showTooltipsOnTap(area: HTMLElement): void {
  const tip = area.appendChild(make("output", { className: "tip" }));
  watchTaps(area, (at) => {
    const under = document.elementsFromPoint(...at);
    // A table of figures may lie over the drawing.
    const shapes = under[0] instanceof SVGElement ? under : [];
    const titles = shapes.map((shape) => shape.querySelector(":scope > title"));
    tip.textContent = titles.find((title) => title)?.textContent ?? "";
  });
}
