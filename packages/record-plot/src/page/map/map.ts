import { drawMap } from "../../map/draw.ts";
import type { Focus, RouteMap } from "../../map/route-map.ts";
import { Viewport } from "../../map/viewport.ts";
import type { Panel } from "../../view.ts";
import { iconButton, make, textButton } from "../dom.ts";
import { watchTaps } from "../input.ts";
import type { Mount } from "../mount.ts";
import { addSheet, showTooltipsOnTap } from "../sheet.ts";
import { StopList } from "./stop-list.ts";
import { ZoomControl } from "./zoom.ts";

const BUTTON_FACTOR = 2;
/** A stop that is looked for is magnified until the nearest other is this many pixels off, within bounds. */
const FOUND = { clearance: 60, leastScale: 2, mostScale: 500 };

/** Shows a map that can be moved and magnified, with the list of its stops. */
export function addMap(map: RouteMap, below: Panel | undefined, mount: Mount): void {
  const surface = make("div", { className: "sheet" });
  const onSurface = { ...mount, area: surface };
  let focus: Focus = {};
  const zoom = new ZoomControl(onSurface, () => redraw());
  const list = new StopList(map, mount, (chosen) => {
    setFocus(chosen);
    if (chosen.pin !== undefined) find(chosen.pin);
    else if (chosen.route !== undefined) zoom.reset();
  });
  const tools = make(
    "div",
    { className: "tools" },
    iconButton("minus", "Zoom out", () => zoom.magnify(1 / BUTTON_FACTOR)),
    iconButton("plus", "Zoom in", () => zoom.magnify(BUTTON_FACTOR)),
    textButton("Show all", () => {
      setFocus({});
      zoom.reset();
    }),
  );
  const draw: Panel["draw"] = (canvas) => {
    const covered = {
      x: tools.offsetLeft,
      y: tools.offsetTop,
      width: tools.offsetWidth,
      height: tools.offsetHeight,
    };
    return drawMap(map, canvas, { zoom, focus, covered });
  };
  const redraw = addSheet({ draw }, onSurface);

  function setFocus(chosen: Focus): void {
    focus = chosen;
    list.mark(focus)?.scrollIntoView({ block: "nearest" });
    redraw();
  }

  function find(pin: number): void {
    const view = new Viewport(map.chart, { width: surface.clientWidth, height: surface.clientHeight }, zoom);
    const [x, y] = view.pixelOf(map.pins[pin].at);
    const nearest = map.pins.reduce((least, { at }) => {
      const [otherX, otherY] = view.pixelOf(at);
      return Math.min(least, Math.hypot(otherX - x, otherY - y) || Infinity);
    }, Infinity);
    const scale = Math.min(
      Math.max((zoom.scale * FOUND.clearance) / nearest, FOUND.leastScale),
      FOUND.mostScale,
    );
    zoom.centre([x, y], scale / zoom.scale);
  }

  watchTaps(surface, (at) => {
    const badge = document.elementFromPoint(...at)?.closest<SVGElement>("[data-pin]");
    const pin = badge ? Number(badge.dataset.pin) : undefined;
    setFocus(pin === undefined ? {} : { pin, route: map.pins[pin].route });
  });

  const details = make("div", { className: "details" });
  if (below) {
    const area = details.appendChild(make("div", { className: "below" }));
    addSheet(below, { ...mount, area });
    showTooltipsOnTap(area);
  }
  details.append(list.element);
  mount.area.classList.add("atlas");
  mount.area.append(make("div", { className: "map" }, surface, tools), details);
}
