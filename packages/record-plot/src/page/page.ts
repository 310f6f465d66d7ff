import { isNarrow } from "../drawing/chart.ts";
import { FONT_FAMILY } from "../drawing/text.ts";
import { unpackJson } from "../packing.ts";
import type { Panel, View } from "../view.ts";
import { VIEWS } from "../views/index.ts";
import type { PageData } from "./data.ts";
import { chooser, factList, iconButton, make } from "./dom.ts";
import { Appearance } from "./mount.ts";
import { type OpenSpace, PageStage } from "./stage.ts";
import { offerTable } from "./table.ts";

/** A picture fills its area. It scrolls if it is a list, or if the screen is narrow and it wants more room. */
function stillPanel(view: View, subject: unknown, area: HTMLElement): Panel {
  return {
    draw: (canvas) => view.draw(subject, canvas),
    height: (width) =>
      ((view.scrolls || isNarrow(width)) && view.height?.(subject, width)) || area.clientHeight,
  };
}

/** The frame around the figures: their selector and caption, and the choice of theme. */
class Page {
  private readonly caption = make("div", { className: "caption" });
  private readonly main = make("main");
  private readonly footer = make("footer");
  private readonly selector: HTMLSelectElement;
  private readonly appearance: Appearance;
  /** Ends the listeners and animations of the figure on show. */
  private showing = new AbortController();

  constructor(
    private readonly data: PageData,
    private readonly openSpace: OpenSpace,
  ) {
    this.appearance = new Appearance(data.theme);
    this.selector = chooser(
      "Figure",
      data.figures.map(({ title }) => title),
    );
    for (const option of this.selector.options) option.prepend(`${option.index + 1}. `);
    this.selector.onchange = this.refresh;
    const browser = [
      iconButton("previous", "Previous figure", () => this.turn(-1)),
      this.selector,
      iconButton("next", "Next figure", () => this.turn(1)),
    ];
    const toggle = iconButton("theme", "Light or dark", () => this.appearance.toggle());
    const tools = make("nav", {}, ...(data.figures.length > 1 ? browser : []), toggle);
    document.body.style.fontFamily = FONT_FAMILY;
    document.body.append(make("header", {}, this.caption, tools), this.main, this.footer);
  }

  readonly refresh = (): void => void this.show();

  private turn(by: number): void {
    const { selectedIndex, length } = this.selector;
    this.selector.selectedIndex = (selectedIndex + by + length) % length;
    this.refresh();
  }

  private async show(): Promise<void> {
    this.showing.abort();
    this.showing = new AbortController();
    const { signal } = this.showing;
    const { main, footer, appearance } = this;
    main.ariaBusy = "true";
    const figure = this.data.figures[this.selector.selectedIndex];
    const subject = await unpackJson(figure.subject);
    if (signal.aborted) return;
    const view = VIEWS.get(figure.type) as View;
    this.showCaption(view, subject);
    // Fresh parents, so that a figure that is still loading cannot add to its successor.
    const [area, controls] = [make("div", { className: "area" }), make("div", { className: "controls" })];
    main.replaceChildren(area);
    footer.replaceChildren(controls);
    const stage = new PageStage({ area, controls, appearance, signal, step: this.data.step }, this.openSpace);
    if (view.perform) await view.perform(subject, stage);
    else stage.drawing(stillPanel(view, subject, area));
    if (view.figures) offerTable(view.figures.bind(view, subject), area, controls);
    main.ariaBusy = "false";
  }

  private showCaption(view: View, subject: unknown): void {
    const { title, facts, alert } = view.caption(subject);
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
