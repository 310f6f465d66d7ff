import { showNumber } from "../../drawing/text.ts";
import { inkOn } from "../../drawing/theme.ts";
import { type Focus, markOf, type Pin, pinColour, type RouteMap, showName } from "../../map/route-map.ts";
import { make } from "../dom.ts";
import type { Appearance, Mount } from "../mount.ts";

/** The rest are found by searching. */
const MAX_LISTED = 1000;

const folded = (text: string): string => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** A map's stops in order, under their routes, with a box to search them by name or number. */
export class StopList {
  readonly element: HTMLElement;
  private readonly search = make("input", {
    type: "search",
    ariaLabel: "Find a stop",
    placeholder: "Find a stop",
  });
  private readonly entries = make("div", { className: "entries" });
  private readonly appearance: Appearance;
  private readonly buttons = new Map<HTMLElement, Focus>();
  private focus: Focus = {};

  constructor(
    private readonly map: RouteMap,
    { appearance, signal }: Mount,
    private readonly onChoose: (focus: Focus) => void,
  ) {
    this.appearance = appearance;
    this.element = make("aside", { ariaLabel: "Stops" }, this.search, this.entries);
    this.search.oninput = (): void => this.fill();
    this.search.onkeydown = ({ key }): void => {
      const first = [...this.buttons.values()].find(({ pin }) => pin !== undefined);
      if (key === "Enter" && first) onChoose(first);
    };
    appearance.watch(() => this.fill(), signal);
    this.fill();
  }

  /** Marks the entry of what is picked out, and returns it. */
  mark(focus: Focus): HTMLElement | undefined {
    this.focus = focus;
    for (const [button, own] of this.buttons) button.ariaPressed = `${this.isFocused(own)}`;
    return [...this.buttons.keys()].find(({ ariaPressed }) => ariaPressed === "true");
  }

  private isFocused({ pin, route }: Focus): boolean {
    return pin === this.focus.pin && route === this.focus.route;
  }

  private matches(): number[] {
    const { pins } = this.map;
    const wanted = folded(this.search.value.trim());
    const all = [...pins.keys()];
    if (wanted === "") return all;
    const numbered = all.filter((i) => markOf(pins[i]) === wanted);
    return [...new Set([...numbered, ...all.filter((i) => folded(showName(pins[i].name)).includes(wanted))])];
  }

  private fill(): void {
    const { pins, routes = [], describe } = this.map;
    const matches = this.matches();
    this.buttons.clear();
    const entries = matches.slice(0, MAX_LISTED).flatMap((pin, i) => {
      const { route, name } = pins[pin];
      const entry = this.entry({ pin, route }, showName(name), describe(pin));
      entry.prepend(this.badge(pins[pin]));
      if (route === undefined || route === pins[matches[i - 1]]?.route) return [entry];
      const heading = this.entry({ route }, routes[route].name, routes[route].summary);
      heading.className = "route";
      return [heading, entry];
    });
    const rest = matches.length - MAX_LISTED;
    const note = rest > 0 ? `and ${showNumber(rest)} more; search by name or number` : "No stop matches";
    this.entries.replaceChildren(
      ...entries,
      ...(rest > 0 || matches.length === 0 ? [make("p", {}, note)] : []),
    );
    this.mark(this.focus);
  }

  private entry(focus: Focus, name: string, detail: string): HTMLElement {
    const onclick = (): void => this.onChoose(this.isFocused(focus) ? {} : focus);
    const words = make("span", {}, make("span", { className: "name" }, name), make("small", {}, detail));
    const button = make("button", { type: "button", onclick }, words);
    this.buttons.set(button, focus);
    return button;
  }

  private badge(pin: Pin): HTMLElement {
    const badge = make("b", { className: "badge" }, markOf(pin));
    const background = pinColour(pin, this.appearance.theme);
    Object.assign(badge.style, { background, color: inkOn(background) });
    return badge;
  }
}
