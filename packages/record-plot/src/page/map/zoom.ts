import type { Pixel } from "../../drawing/shapes.ts";
import type { Zoom } from "../../map/route-map.ts";
import { ARROWS, watchKeys, ZOOM_KEYS } from "../input.ts";
import type { Mount } from "../mount.ts";

const MAX_SCALE = 2000;
const WHEEL_PIXELS_TO_DOUBLE = 300;
const ARROW_PIXELS = 60;

/** A map's zoom, which follows drags, pinches, the wheel and keys. */
export class ZoomControl implements Zoom {
  scale = 1;
  x = 0;
  y = 0;
  private readonly area: HTMLElement;
  private readonly pointers = new Map<number, Pixel>();

  constructor(
    { area, signal }: Mount,
    private readonly onChange: () => void,
  ) {
    this.area = area;
    area.classList.add("movable");
    area.onpointerdown = (event): void => {
      area.setPointerCapture(event.pointerId);
      this.pointers.set(event.pointerId, this.pixelOf(event));
    };
    area.onpointerup = area.onpointercancel = (event): void => void this.pointers.delete(event.pointerId);
    area.onpointermove = (event): void => this.drag(event);
    area.onwheel = (event): void => {
      event.preventDefault();
      this.move(this.pixelOf(event), this.pixelOf(event), 2 ** (-event.deltaY / WHEEL_PIXELS_TO_DOUBLE));
    };
    area.ondblclick = (): void => this.reset();
    watchKeys((key) => this.useKey(key), signal);
  }

  reset(): void {
    Object.assign(this, { scale: 1, x: 0, y: 0 });
    this.onChange();
  }

  /** Brings what is at a pixel to the middle, and magnifies. */
  centre(pixel: Pixel, factor: number): void {
    this.move(pixel, this.middle, factor);
  }

  magnify(factor: number): void {
    this.centre(this.middle, factor);
  }

  private get middle(): Pixel {
    return [this.area.clientWidth / 2, this.area.clientHeight / 2];
  }

  /** Magnifies, and carries what was at `from` to `to`. */
  private move(from: Pixel, to: Pixel, factor: number): void {
    const growth = Math.min(Math.max(this.scale * factor, 1), MAX_SCALE) / this.scale;
    this.scale *= growth;
    // The middle of the screen never leaves the map, and zooming all the way out shows all of it.
    const slack = factor < 1 ? Math.min(this.scale - 1, 1) : 1;
    [this.x, this.y] = [this.x, this.y].map((shift, axis) => {
      const half = this.middle[axis];
      const wanted = to[axis] - (from[axis] - shift) * growth;
      return Math.min(Math.max(wanted, 2 * half * (1 - this.scale) - slack * half), slack * half);
    });
    this.onChange();
  }

  private pixelOf({ clientX, clientY }: MouseEvent): Pixel {
    const { left, top } = this.area.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  private grip(): { centre: Pixel; spread: number } {
    const [a, b = a] = this.pointers.values();
    return {
      centre: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2],
      spread: Math.hypot(a[0] - b[0], a[1] - b[1]) || 1,
    };
  }

  private drag(event: PointerEvent): void {
    if (!this.pointers.has(event.pointerId)) return;
    const before = this.grip();
    this.pointers.set(event.pointerId, this.pixelOf(event));
    const after = this.grip();
    this.move(before.centre, after.centre, after.spread / before.spread);
  }

  private useKey(key: string): boolean {
    if (!ARROWS[key] && !ZOOM_KEYS[key]) return false;
    const [dx, dy] = ARROWS[key] ?? [0, 0];
    const [x, y] = this.middle;
    this.centre([x + dx * ARROW_PIXELS, y + dy * ARROW_PIXELS], ZOOM_KEYS[key] ?? 1);
    return true;
  }
}
