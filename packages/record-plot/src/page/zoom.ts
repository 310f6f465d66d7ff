import type { Pixel } from "../drawing/shapes.ts";
import type { Zoom } from "../view.ts";
import { ARROWS, watchKeys, ZOOM_KEYS } from "./dom.ts";
import type { Mount } from "./stage.ts";

const MAX_SCALE = 2000;
const WHEEL_PIXELS_TO_DOUBLE = 300;
const ARROW_PIXELS = 60;

/** Follows drags, pinches, the wheel and keys. The zoom that it returns changes in place. */
export function watchZoom({ area, signal }: Mount, onChange: () => void): Zoom {
  const zoom: Zoom = { scale: 1, x: 0, y: 0 };
  const pointers = new Map<number, Pixel>();

  /** Magnifies, and carries what was at `from` to `to`. */
  function move(from: Pixel, to: Pixel, factor: number): void {
    const growth = Math.min(Math.max(zoom.scale * factor, 1), MAX_SCALE) / zoom.scale;
    zoom.x = to[0] - (from[0] - zoom.x) * growth;
    zoom.y = to[1] - (from[1] - zoom.y) * growth;
    zoom.scale *= growth;
    onChange();
  }

  function pixelOf({ clientX, clientY }: MouseEvent): Pixel {
    const { left, top } = area.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  function grip(): { centre: Pixel; spread: number } {
    const [a, b = a] = pointers.values();
    return {
      centre: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2],
      spread: Math.hypot(a[0] - b[0], a[1] - b[1]) || 1,
    };
  }

  area.classList.add("movable");
  area.onpointerdown = (event): void => {
    area.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event));
  };
  area.onlostpointercapture = (event): void => void pointers.delete(event.pointerId);
  area.onpointermove = (event): void => {
    if (!pointers.has(event.pointerId)) return;
    const before = grip();
    pointers.set(event.pointerId, pixelOf(event));
    const after = grip();
    move(before.centre, after.centre, after.spread / before.spread);
  };
  area.onwheel = (event): void => {
    event.preventDefault();
    move(pixelOf(event), pixelOf(event), 2 ** (-event.deltaY / WHEEL_PIXELS_TO_DOUBLE));
  };
  area.ondblclick = (): void => {
    Object.assign(zoom, { scale: 1, x: 0, y: 0 });
    onChange();
  };
  watchKeys((key) => {
    if (!ARROWS[key] && !ZOOM_KEYS[key]) return false;
    const [dx, dy] = ARROWS[key] ?? [0, 0];
    const [x, y] = [area.clientWidth / 2, area.clientHeight / 2];
    move([x + dx * ARROW_PIXELS, y + dy * ARROW_PIXELS], [x, y], ZOOM_KEYS[key] ?? 1);
    return true;
  }, signal);
  return zoom;
}
