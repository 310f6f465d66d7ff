import { WebGLRenderer } from "three";
import { type Marker, type Scene, sidesOf } from "../../scene/scene.ts";
import type { Space } from "../../view.ts";
import { make, oncePerFrame, slider, textButton, watchSize } from "../dom.ts";
import type { Mount } from "../mount.ts";
import { CableList } from "./cable-list.ts";
import { Orbit } from "./orbit.ts";
import { addPicker } from "./picker.ts";
import { cornersOf } from "./studio.ts";
import { World } from "./world.ts";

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

/** Shows a scene with three.js. It is drawn only when something has changed. */
export function openSpace(scene: Scene, mount: Mount): Space | undefined {
  shared ??= makeRenderer();
  const renderer = shared;
  if (!renderer) return undefined;
  const { area, controls, appearance, signal } = mount;
  const { bounds, cables = [] } = scene;
  const layers = sidesOf(bounds)[1];
  let world = new World(scene, appearance.theme);
  let layerCount = layers;
  let markers: Marker[] = [];

  const redraw = oncePerFrame(() => {
    world.rebuild();
    renderer.render(world, orbit.camera);
  }, signal);
  const orbit = new Orbit(cornersOf(bounds), mount, redraw);
  const list = new CableList(cables, mount, () => {
    world.tubes.pick(list.shown);
    redraw();
  });
  const relight = (): void => {
    renderer.shadowMap.needsUpdate = true;
    redraw();
  };
  const cut = (count: number): void => {
    layerCount = count;
    world.cut(count);
    relight();
  };
  const resize = (): void => {
    renderer.setPixelRatio(Math.min(devicePixelRatio, MAX_PIXEL_RATIO));
    renderer.setSize(area.clientWidth, area.clientHeight);
    orbit.resize(area.clientWidth / area.clientHeight);
    redraw();
  };
  const recolour = (): void => {
    world.release();
    world = new World(scene, appearance.theme);
    world.tubes.pick(list.shown);
    world.markers.set(markers);
    cut(layerCount);
  };

  area.append(renderer.domElement);
  if (cables.length > 0) addPicker(list, orbit.camera, (ray) => world.tubes.cableOn(ray), mount);
  controls.append(textButton("Show all", () => orbit.reset()));
  if (layers > 1) addLayerSlider(layers, mount, cut);
  watchSize(area, resize, signal);
  appearance.watch(recolour, signal);
  signal.addEventListener("abort", () => world.release());
  resize();
  cut(layers);
  return {
    touch: (box) => world.solid?.touch(box),
    setMarkers(moved) {
      markers = moved;
      world.markers.set(moved);
      relight();
    },
  };
}
