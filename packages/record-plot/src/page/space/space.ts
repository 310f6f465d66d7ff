import { type Material, Mesh, WebGLRenderer, Scene as World } from "three";
import { markerRadius, type Scene, sidesOf } from "../../scene/scene.ts";
import type { Space } from "../../view.ts";
import { make, oncePerFrame, slider, watchSize } from "../dom.ts";
import type { Mount } from "../stage.ts";
import { CableMesh } from "./cable-mesh.ts";
import { glassFinish, solidFinish } from "./finishes.ts";
import { MarkerMesh } from "./marker-mesh.ts";
import { Orbit } from "./orbit.ts";
import { addPicker } from "./picker.ts";
import { cornersOf, studioFor } from "./studio.ts";
import { VoxelMesh } from "./voxel-mesh.ts";

const OPACITY = { ghost: 0.15, walls: 0.45 };
const MAX_PIXEL_RATIO = 2;

/** Browsers allow few contexts, so all of a page's figures share one. */
let shared: WebGLRenderer | undefined;

function makeRenderer(): WebGLRenderer | undefined {
  const canvas = make("canvas", { role: "img", ariaLabel: "The scene, in 3D" });
  const context = canvas.getContext("webgl2", { antialias: true });
  if (!context) return undefined;
  const renderer = new WebGLRenderer({ canvas, context });
  renderer.localClippingEnabled = true;
  // The sun stays with the scene, so turning the camera needs no new shadows.
  Object.assign(renderer.shadowMap, { enabled: true, autoUpdate: false });
  return renderer;
}

function addLayerSlider(layers: number, { controls }: Mount, onCut: (layerCount: number) => void): void {
  const input = slider("Layers", 1, layers, layers);
  const count = make("b", {}, input.value);
  input.oninput = (): void => {
    count.textContent = input.value;
    onCut(input.valueAsNumber);
  };
  controls.append(make("label", { className: "setting layers" }, "layers", input, count));
}

/** Frees what a scene holds on the graphics card. */
function release(world: World): void {
  world.traverse((part) => {
    if (part instanceof Mesh) {
      part.geometry.dispose();
      (part.material as Material).dispose();
    }
    (part as { dispose?(): void }).dispose?.();
  });
}

/** Shows a scene with three.js. It is drawn only when something has changed. */
export function openSpace(
  { bounds, matter, ghost, walls, cables = [] }: Scene,
  mount: Mount,
): Space | undefined {
  shared ??= makeRenderer();
  const renderer = shared;
  if (!renderer) return undefined;
  const { area, theme, signal } = mount;
  const layers = sidesOf(bounds)[1];
  const solid = matter && new VoxelMesh(matter, solidFinish(theme.ramp, layers));
  const voxels = [
    solid,
    ghost && new VoxelMesh(ghost, glassFinish(theme.ramp[1], OPACITY.ghost)),
    walls && new VoxelMesh(walls, glassFinish(theme.wall, OPACITY.walls)),
  ].filter((mesh) => mesh !== undefined);
  const tubes = new CableMesh(cables, theme);
  const markers = new MarkerMesh(markerRadius(bounds), theme);
  const world = new World().add(...studioFor(bounds, theme), ...voxels, tubes, markers);

  const redraw = oncePerFrame(() => {
    for (const mesh of voxels) mesh.rebuild();
    renderer.render(world, orbit.camera);
  }, signal);
  const orbit = new Orbit(cornersOf(bounds), mount, redraw);
  const relight = (): void => {
    renderer.shadowMap.needsUpdate = true;
    redraw();
  };
  const cut = (layerCount: number): void => {
    for (const mesh of [...voxels, tubes]) mesh.cut(layerCount);
    relight();
  };
  const resize = (): void => {
    renderer.setPixelRatio(Math.min(devicePixelRatio, MAX_PIXEL_RATIO));
    renderer.setSize(area.clientWidth, area.clientHeight);
    orbit.resize(area.clientWidth / area.clientHeight);
    redraw();
  };

  area.append(renderer.domElement);
  if (cables.length > 0) addPicker({ cables, mesh: tubes, camera: orbit.camera, onChange: redraw }, mount);
  if (layers > 1) addLayerSlider(layers, mount, cut);
  watchSize(area, resize, signal);
  signal.addEventListener("abort", () => release(world));
  resize();
  cut(layers);
  return {
    touch: (box) => solid?.touch(box),
    setMarkers(moved) {
      markers.set(moved);
      relight();
    },
  };
}
