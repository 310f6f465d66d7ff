import { type Camera, type Ray, Raycaster, Vector2 } from "three";
import type { Pixel } from "../../drawing/shapes.ts";
import { oncePerFrame } from "../dom.ts";
import { watchTaps } from "../input.ts";
import type { Mount } from "../mount.ts";
import type { CableList } from "./cable-list.ts";

/** Pointing at a cable picks it out. A click or a tap keeps it so. */
export function addPicker(
  list: CableList,
  camera: Camera,
  cableOn: (ray: Ray) => number | undefined,
  { area, signal }: Mount,
): void {
  let pointer: Pixel = [0, 0];

  function cableAt([x, y]: Pixel): number | undefined {
    const { left, top, width, height } = area.getBoundingClientRect();
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height), camera);
    return cableOn(caster.ray);
  }

  const hover = oncePerFrame(() => list.show(list.chosen ?? cableAt(pointer)), signal);
  area.onpointermove = area.onpointerleave = ({ clientX, clientY, buttons, pointerType }): void => {
    pointer = [clientX, clientY];
    if (buttons === 0 && pointerType !== "touch") hover();
  };
  watchTaps(area, (at) => {
    const cable = cableAt(at);
    list.choose(cable === list.chosen ? undefined : cable);
  });
}
