import { element, type Markup } from "../drawing/markup.ts";
import type { Table } from "../drawing/table.ts";
import type { Theme } from "../drawing/theme.ts";
import { drawScene } from "../scene/isometric.ts";
import type { Marker, Scene } from "../scene/scene.ts";
import type { Canvas, Space, Stage, Timeline, Zoom } from "../view.ts";
import { make, oncePerFrame, watchSize } from "./dom.ts";
import { addTimeline } from "./timeline.ts";
import { watchZoom } from "./zoom.ts";

/** The part of the page that one figure has, until `signal` ends its turn. */
export interface Mount {
  area: HTMLElement;
  controls: HTMLElement;
  theme: Theme;
  signal: AbortSignal;
  /** The moment at which an animation waits. Otherwise it plays from the start. */
  step?: number;
}

/** Gives undefined if the browser cannot draw in 3D. */
export type OpenSpace = (scene: Scene, mount: Mount) => Space | undefined;

const MAX_HEIGHT = 30_000;

export class PageStage implements Stage {
  constructor(
    private readonly mount: Mount,
    private readonly openSpace: OpenSpace,
  ) {}

  /** With `heightAt`, a drawing that wants more room than there is gets it, and scrolls. */
  drawing(
    draw: (canvas: Canvas) => Markup | Promise<Markup>,
    heightAt?: (width: number) => number,
  ): () => void {
    const { area, theme, signal } = this.mount;
    const sheet = area.appendChild(make("div", { className: heightAt ? "sheet long" : "sheet" }));
    const paint = async (): Promise<void> => {
      const width = sheet.clientWidth;
      const size = {
        width,
        height: Math.max(Math.min(heightAt?.(width) ?? 0, MAX_HEIGHT), area.clientHeight),
      };
      const drawn = await draw({ ...size, theme, id: "figure", captioned: true });
      sheet.innerHTML = element("svg", size, drawn).source;
    };
    const redraw = oncePerFrame(() => void paint(), signal);
    watchSize(area, redraw, signal);
    return redraw;
  }

  map(draw: (canvas: Canvas, zoom: Zoom) => Markup): void {
    const zoom = watchZoom(this.mount, () => redraw());
    const redraw = this.drawing((canvas) => draw(canvas, zoom));
    this.hint("Drag to move; scroll, pinch or + − to zoom");
  }

  space(scene: Scene): Space {
    const space = this.openSpace(scene, this.mount);
    this.hint(space ? "Drag or use the arrow keys to turn; scroll to zoom" : "Turning it needs WebGL");
    if (space) return space;
    let markers: Marker[] = [];
    const redraw = this.drawing((canvas) => drawScene({ ...scene, markers }, canvas));
    return {
      touch: redraw,
      setMarkers(moved: Marker[]): void {
        markers = moved;
        redraw();
      },
    };
  }

  table({ columns, rows }: Table): void {
    const cellsOf = (tag: "th" | "td", texts: string[]): HTMLElement[] =>
      texts.map((text, i) => make(tag, { className: columns[i].numeric ? "numeric" : "" }, text));
    const head = make(
      "thead",
      {},
      make(
        "tr",
        {},
        ...cellsOf(
          "th",
          columns.map(({ heading }) => heading),
        ),
      ),
    );
    const body = make("tbody");
    for (const { cells, alert } of rows) {
      body.append(make("tr", { className: alert ? "alert" : "" }, ...cellsOf("td", cells)));
    }
    this.mount.area.append(make("div", { className: "scroller" }, make("table", {}, head, body)));
  }

  timeline(timeline: Timeline): void {
    addTimeline(timeline, this.mount);
  }

  private hint(text: string): void {
    this.mount.area.append(make("p", { className: "hint" }, text));
  }
}
