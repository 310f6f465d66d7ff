import { type Camera, Raycaster, Vector2 } from "three";
import type { Cable } from "../../scene/scene.ts";
import { chooser, make, oncePerFrame } from "../dom.ts";
import type { Mount } from "../stage.ts";
import type { CableMesh } from "./cable-mesh.ts";

/** A pointer that moves further than this while down is turning the scene, not tapping. */
const TAP_PIXELS = 5;

export interface Picking {
  cables: Cable[];
  mesh: CableMesh;
  camera: Camera;
  onChange(): void;
}

/** Pointing at a cable picks it out. A click, a tap or a choice from the list keeps it so. */
export function addPicker(
  { cables, mesh, camera, onChange }: Picking,
  { area, controls, signal }: Mount,
): void {
  const list = chooser("Cable", ["All cables", ...cables.map(({ name }) => name)]);
  const detail = make("output");
  const [pointer, pressedAt] = [new Vector2(), new Vector2()];
  let kept: number | undefined;
  let shown: number | undefined;

  function show(cable: number | undefined): void {
    if (cable === shown) return;
    shown = cable;
    mesh.pick(cable);
    list.selectedIndex = (cable ?? -1) + 1;
    detail.textContent = cable === undefined ? "" : cables[cable].detail;
    onChange();
  }

  function keep(cable: number | undefined): void {
    kept = cable;
    show(cable);
  }

  function cableUnderPointer(): number | undefined {
    const { left, top, width, height } = area.getBoundingClientRect();
    const caster = new Raycaster();
    caster.setFromCamera(
      new Vector2((2 * (pointer.x - left)) / width - 1, 1 - (2 * (pointer.y - top)) / height),
      camera,
    );
    return mesh.cableOn(caster.ray);
  }

  const hover = oncePerFrame(() => show(kept ?? cableUnderPointer()), signal);
  area.onpointermove = area.onpointerleave = ({ clientX, clientY, buttons, pointerType }): void => {
    pointer.set(clientX, clientY);
    if (buttons === 0 && pointerType !== "touch") hover();
  };
  area.onpointerdown = ({ clientX, clientY }): void => void pressedAt.set(clientX, clientY);
  area.onpointerup = ({ clientX, clientY }): void => {
    if (pointer.set(clientX, clientY).distanceTo(pressedAt) > TAP_PIXELS) return;
    const cable = cableUnderPointer();
    keep(cable === kept ? undefined : cable);
  };
  list.onchange = (): void => keep(list.selectedIndex > 0 ? list.selectedIndex - 1 : undefined);
  controls.append(make("div", { className: "setting" }, list, detail));
}
