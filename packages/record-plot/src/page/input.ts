import type { Pixel } from "../drawing/shapes.ts";

/** The direction of each arrow key, with y down. */
export const ARROWS: Record<string, Pixel | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
export const ZOOM_KEYS: Record<string, number | undefined> = { "+": 1.25, "=": 1.25, "-": 0.8 };

/** A pointer that moves further than this while down is dragging, not tapping. */
const TAP_PIXELS = 6;

/** The controls that need a key for themselves. A list leaves left and right to the picture. */
function claimantsOf(key: string): string {
  if (key === " ") return "button, select, [type=search]";
  return key === "ArrowUp" || key === "ArrowDown" ? "input, select, .scroller" : "input";
}

/** Offers `use` each key that no control wants. It returns whether it took the key. */
export function watchKeys(use: (key: string) => boolean, signal: AbortSignal): void {
  const listener = (event: KeyboardEvent): void => {
    const { target, key } = event;
    const isClaimed = target instanceof Element && target.matches(claimantsOf(key));
    if (!isClaimed && !event.ctrlKey && !event.metaKey && !event.altKey && use(key)) event.preventDefault();
  };
  addEventListener("keydown", listener, { signal });
}

/** Calls back for a click or a tap, with its place in the window. A drag that comes back is none, nor is a pinch. */
export function watchTaps(target: HTMLElement, onTap: (at: Pixel) => void): void {
  let pressedAt: Pixel | undefined;
  const follow = ({ clientX, clientY }: PointerEvent): void => {
    if (pressedAt && Math.hypot(clientX - pressedAt[0], clientY - pressedAt[1]) > TAP_PIXELS)
      pressedAt = undefined;
  };
  target.addEventListener("pointerdown", ({ isPrimary, button, clientX, clientY }) => {
    pressedAt = isPrimary && button === 0 ? [clientX, clientY] : undefined;
  });
  target.addEventListener("pointermove", follow);
  target.addEventListener("pointerup", (event) => {
    follow(event);
    if (pressedAt) onTap(pressedAt);
    pressedAt = undefined;
  });
}
