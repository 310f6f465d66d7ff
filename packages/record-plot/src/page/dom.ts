import { statedFacts } from "../drawing/caption.ts";
import { tellApart } from "../drawing/names.ts";
import type { Fact } from "../view.ts";

type Tags = HTMLElementTagNameMap;

/** What a closed list has room for, on a phone too. */
const CHOICE_WIDTH = 190;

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
  for (const choice of tellApart(choices, CHOICE_WIDTH)) select.add(new Option(choice));
  // After a choice by mouse or touch, the keys are for the picture again.
  let isByKey = false;
  select.onkeydown =
    select.onkeyup =
    select.onblur =
      ({ type }: Event): void => {
        isByKey = type === "keydown";
      };
  select.addEventListener("change", () => isByKey || select.blur());
  return select;
}

const ICONS = {
  play: "M5 3l9 5-9 5z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  previous: "M11 3L4 8l7 5z",
  next: "M5 3l7 5-7 5z",
  minus: "M2 7h12v2H2z",
  plus: "M2 7h5V2h2v5h5v2H9v5H7V9H2z",
  theme: "M8 1a7 7 0 1 0 0 14A7 7 0 0 0 8 1zm0 1.5a5.5 5.5 0 0 1 0 11z",
};

export function setIcon(button: HTMLButtonElement, icon: keyof typeof ICONS, name: string): void {
  button.innerHTML = `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${ICONS[icon]}"/></svg>`;
  button.ariaLabel = name;
  button.title = name;
}

export function iconButton(icon: keyof typeof ICONS, name: string, onclick: () => void): HTMLButtonElement {
  const button = make("button", { type: "button", className: "icon", onclick });
  setIcon(button, icon, name);
  return button;
}

export function textButton(text: string, onclick: () => void): HTMLButtonElement {
  return make("button", { type: "button", onclick }, text);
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
