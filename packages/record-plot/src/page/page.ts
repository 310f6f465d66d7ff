import { captionOf } from "../drawing/caption.ts";
import { FONT_FAMILY } from "../drawing/text.ts";
import { THEMES, type ThemeName } from "../drawing/theme.ts";
import { unpackJson } from "../packing.ts";
import type { View } from "../view.ts";
import { VIEWS } from "../views/index.ts";
import type { PageData } from "./data.ts";
import { chooser, factList, iconButton, make } from "./dom.ts";
import { type OpenSpace, PageStage } from "./stage.ts";

const STYLED_COLOURS = ["paper", "panel", "rule", "ink", "muted", "alert"] as const;

/** The frame around the figures: their selector and caption, and the choice of theme. */
class Page {
  private readonly caption = make("div", { className: "caption" });
  private readonly main = make("main");
  private readonly footer = make("footer");
  private readonly selector: HTMLSelectElement;
  private readonly prefersDark = matchMedia("(prefers-color-scheme: dark)");
  private chosenTheme: ThemeName | undefined;
  /** Ends the listeners and animations of the figure on show. */
  private showing = new AbortController();

  constructor(
    private readonly data: PageData,
    private readonly openSpace: OpenSpace,
  ) {
    this.chosenTheme = data.theme;
    this.selector = chooser(
      "Figure",
      data.figures.map(({ title }, i) => `${i + 1}. ${title}`),
    );
    this.selector.onchange = this.refresh;
    this.prefersDark.onchange = this.refresh;
    const browser = [
      iconButton("previous", "Previous figure", () => this.turn(-1)),
      this.selector,
      iconButton("next", "Next figure", () => this.turn(1)),
    ];
    const toggle = iconButton("theme", "Light or dark", () => {
      this.chosenTheme = this.themeName === "dark" ? "light" : "dark";
      this.refresh();
    });
    const tools = make("nav", {}, ...(data.figures.length > 1 ? browser : []), toggle);
    document.body.style.fontFamily = FONT_FAMILY;
    document.body.append(make("header", {}, this.caption, tools), this.main, this.footer);
  }

  readonly refresh = (): void => void this.show();

  private get themeName(): ThemeName {
    return this.chosenTheme ?? (this.prefersDark.matches ? "dark" : "light");
  }

  private turn(by: number): void {
    const { selectedIndex, length } = this.selector;
    this.selector.selectedIndex = (selectedIndex + by + length) % length;
    this.refresh();
  }

  private async show(): Promise<void> {
    this.showing.abort();
    this.showing = new AbortController();
    const { signal } = this.showing;
    const { main, footer } = this;
    main.ariaBusy = "true";
    const figure = this.data.figures[this.selector.selectedIndex];
    const subject = await unpackJson(figure.subject);
    if (signal.aborted) return;
    const view = VIEWS.get(figure.type) as View;
    const theme = THEMES[this.themeName];
    const { style } = document.documentElement;
    for (const name of STYLED_COLOURS) style.setProperty(`--${name}`, theme[name]);
    style.setProperty("--accent", theme.series[0]);
    style.colorScheme = this.themeName;
    this.showCaption(view, subject);
    // Fresh parents, so that a figure that is still loading cannot add to its successor.
    const [area, controls] = [make("div", { className: "area" }), make("div", { className: "controls" })];
    main.replaceChildren(area);
    footer.replaceChildren(controls);
    const stage = new PageStage({ area, controls, theme, signal, step: this.data.step }, this.openSpace);
    if (view.perform) await view.perform(subject, stage);
    else
      stage.drawing(
        (canvas) => view.draw(subject, canvas),
        view.scrolls ? view.height?.bind(view, subject) : undefined,
      );
    main.ariaBusy = "false";
  }

  private showCaption(view: View, subject: unknown): void {
    const { title, facts, alert } = captionOf(view, subject);
    this.caption.replaceChildren(
      make("h1", {}, title),
      make("p", { className: "facts" }, ...factList(facts)),
    );
    if (alert !== undefined) this.caption.append(make("p", { className: "alert", role: "alert" }, alert));
  }
}

export function startPage(openSpace: OpenSpace): void {
  new Page(JSON.parse(document.getElementById("data")?.textContent ?? ""), openSpace).refresh();
}
