import type { Cable } from "../../scene/scene.ts";
import { chooser, make } from "../dom.ts";
import type { Mount } from "../mount.ts";

/** The choice of a cable to pick out, with what there is to say of it. It needs no WebGL. */
export class CableList {
  /** The cable that is picked out: the one that was chosen, or else the one under the pointer. */
  shown?: number;
  chosen?: number;
  private readonly list: HTMLSelectElement;
  private readonly detail = make("output");

  constructor(
    private readonly cables: Cable[],
    { controls }: Mount,
    private readonly onChange: () => void,
  ) {
    const list = chooser("Cable", ["All cables", ...cables.map(({ name }) => name)]);
    list.onchange = (): void => this.choose(list.selectedIndex > 0 ? list.selectedIndex - 1 : undefined);
    this.list = list;
    if (cables.length > 0) controls.append(make("div", { className: "setting cables" }, list, this.detail));
  }

  choose(cable: number | undefined): void {
    this.chosen = cable;
    this.show(cable);
  }

  show(cable: number | undefined): void {
    if (cable === this.shown) return;
    this.shown = cable;
    this.list.selectedIndex = (cable ?? -1) + 1;
    this.detail.textContent = cable === undefined ? "" : this.cables[cable].detail;
    this.onChange();
  }
}
