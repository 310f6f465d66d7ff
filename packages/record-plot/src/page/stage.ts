import type { RouteMap } from "../map/route-map.ts";
import { drawScene } from "../scene/isometric.ts";
import type { Marker, Scene } from "../scene/scene.ts";
import type { Panel, Space, Stage, Table, Timeline } from "../view.ts";
import { make } from "./dom.ts";
import { addMap } from "./map/map.ts";
import type { Mount } from "./mount.ts";
import { addSheet, showTooltipsOnTap } from "./sheet.ts";
import { CableList } from "./space/cable-list.ts";
import { makeTable } from "./table.ts";
import { addTimeline } from "./timeline.ts";

/** Gives undefined if the browser cannot draw in 3D. */
export type OpenSpace = (scene: Scene, mount: Mount) => Space | undefined;

export class PageStage implements Stage {
  constructor(
    private readonly mount: Mount,
    private readonly openSpace: OpenSpace,
  ) {}

  drawing(panel: Panel): () => void {
    showTooltipsOnTap(this.mount.area);
    return addSheet(panel, this.mount);
  }

  map(map: RouteMap, below?: Panel): void {
    addMap(map, below, this.mount);
  }

  space(scene: Scene): Space {
    const space = this.openSpace(scene, this.mount);
    const hint = space
      ? "Drag or use the arrow keys to turn; scroll or pinch to zoom"
      : "Turning it needs WebGL";
    this.mount.area.append(make("p", { className: "hint" }, hint));
    return space ?? this.stillSpace(scene);
  }

  table(table: Table): void {
    this.mount.area.append(makeTable(table));
  }

  timeline(timeline: Timeline): void {
    addTimeline(timeline, this.mount);
  }

  private stillSpace(scene: Scene): Space {
    let markers: Marker[] = [];
    const list = new CableList(scene.cables ?? [], this.mount, () => redraw());
    const redraw = this.drawing({ draw: (canvas) => drawScene({ ...scene, markers }, canvas, list.shown) });
    return {
      touch: redraw,
      setMarkers(moved: Marker[]): void {
        markers = moved;
        redraw();
      },
    };
  }
}
