import { THEMES, type Theme, type ThemeName } from "../drawing/theme.ts";

const STYLED_COLOURS = ["paper", "panel", "rule", "ink", "muted", "alert"] as const;

/** The page's colours: the system's light or dark, until one is chosen. */
export class Appearance {
  private readonly prefersDark = matchMedia("(prefers-color-scheme: dark)");
  private readonly changes = new EventTarget();

  constructor(private chosen?: ThemeName) {
    this.prefersDark.onchange = (): void => this.apply();
    this.apply();
  }

  get theme(): Theme {
    return THEMES[this.name];
  }

  toggle(): void {
    this.chosen = this.name === "dark" ? "light" : "dark";
    this.apply();
  }

  watch(onChange: () => void, signal: AbortSignal): void {
    this.changes.addEventListener("change", onChange, { signal });
  }

  private get name(): ThemeName {
    return this.chosen ?? (this.prefersDark.matches ? "dark" : "light");
  }

  private apply(): void {
    const { style } = document.documentElement;
    for (const name of STYLED_COLOURS) style.setProperty(`--${name}`, this.theme[name]);
    style.setProperty("--accent", this.theme.series[0]);
    style.colorScheme = this.name;
    this.changes.dispatchEvent(new Event("change"));
  }
}

/** The part of the page that one figure has, until `signal` ends its turn. */
export interface Mount {
  area: HTMLElement;
  controls: HTMLElement;
  appearance: Appearance;
  signal: AbortSignal;
  /** The moment at which an animation waits. Otherwise it plays from the start. */
  step?: number;
}
