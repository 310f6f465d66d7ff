import { statedFacts } from "../drawing/caption.ts";
import type { Fact } from "../view.ts";

type Tags = HTMLElementTagNameMap;

/** Makes an element. Strings among its children are text. */
export function make<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Tags[Tag]> = {},
  ...children: (Node | string)[]
): Tags[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function factList(facts: Fact[]): HTMLElement[] {
  return statedFacts(facts).map(([name, value]) => make("span", {}, `${name} `, make("b", {}, value)));
}

export function slider(name: string, min: number, max: number, value: number): HTMLInputElement {
  return make("input", { type: "range", ariaLabel: name, min: `${min}`, max: `${max}`, value: `${value}` });
}

export function chooser(name: string, choices: string[]): HTMLSelectElement {
  const select = make("select", { ariaLabel: name });
  for (const choice of choices) select.add(new Option(choice));
  return select;
}

const ICONS = {
  play: "M5 3l9 5-9 5z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  previous: "M11 3L4 8l7 5z",
  next: "M5 3l7 5-7 5z",
  theme: "M8 1a7 7 0 1 0 0 14A7 7 0 0 0 8 1zm0 1.5a5.5 5.5 0 0 1 0 11z",
};

export function setIcon(button: HTMLButtonElement, icon: keyof typeof ICONS, name: string): void {
  button.innerHTML = `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${ICONS[icon]}"/></svg>`;
  button.ariaLabel = name;
  button.title = name;
}

export function iconButton(icon: keyof typeof ICONS, name: string, onclick: () => void): HTMLButtonElement {
  const button = make("button", { type: "button", onclick });
  setIcon(button, icon, name);
  return button;
}

/** Returns a function that has `work` done once before the next frame, however often it is called. */
export function oncePerFrame(work: () => void, signal: AbortSignal): () => void {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      if (!signal.aborted) work();
    });
  };
}

/** Calls back now, and whenever an element changes size. */
export function watchSize(target: Element, onResize: () => void, signal: AbortSignal): void {
  const observer = new ResizeObserver(onResize);
  observer.observe(target);
  signal.addEventListener("abort", () => observer.disconnect());
}

/** The direction of each arrow key, with y down. */
export const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
export const ZOOM_KEYS: Record<string, number | undefined> = { "+": 1.25, "=": 1.25, "-": 0.8 };

/** Offers `use` each key that no control wants. It returns whether it took the key. */
export function watchKeys(use: (key: string) => boolean, signal: AbortSignal): void {
  const listener = (event: KeyboardEvent): void => {
    const { target, key } = event;
    const isClaimed =
      target instanceof Element && target.matches(key === " " ? "button, select" : "input, select");
    if (!isClaimed && !event.ctrlKey && !event.metaKey && !event.altKey && use(key)) event.preventDefault();
  };
  addEventListener("keydown", listener, { signal });
}
