import type { Box } from "@karakuri/voxel";
import {
  Box3,
  BoxGeometry,
  DirectionalLight,
  HemisphereLight,
  Mesh,
  MeshLambertMaterial,
  type Object3D,
  Vector3,
} from "three";
import type { Theme } from "../../drawing/theme.ts";
import { floorOf, SUN } from "../../scene/scene.ts";

const SHADOW_TEXELS = 2048;
/** Together they light a level face to just its own colour. three.js divides intensities by pi. */
const INTENSITY = { sky: 0.62 * Math.PI, sun: 0.42 * Math.PI, fill: 0.12 * Math.PI };

function slabOf(bounds: Box): Box3 {
  const { min, max, thickness } = floorOf(bounds);
  return new Box3(new Vector3(min[0], -thickness, min[2]), new Vector3(max[0] + 1, 0, max[2] + 1));
}

/** The corners of a scene's slab, and those at the top of its cells. */
export function cornersOf(bounds: Box): Vector3[] {
  const cells = new Box3(new Vector3(...bounds.min), new Vector3(...bounds.max).addScalar(1));
  return [slabOf(bounds), cells].flatMap(({ min, max }) =>
    [min.x, max.x].flatMap((x) => [min.z, max.z].map((z) => new Vector3(x, max.y, z))),
  );
}

function sunOver(extent: Box3): DirectionalLight {
  const radius = extent.getSize(new Vector3()).length() / 2;
  const sun = new DirectionalLight("#fff8ee", INTENSITY.sun);
  extent.getCenter(sun.target.position);
  sun.position
    .set(...SUN)
    .setLength(radius)
    .add(sun.target.position);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(SHADOW_TEXELS);
  Object.assign(sun.shadow, { radius: 4, normalBias: (10 * radius) / SHADOW_TEXELS });
  Object.assign(sun.shadow.camera, {
    left: -radius,
    right: radius,
    top: radius,
    bottom: -radius,
    near: 0,
    far: 2 * radius,
  });
  return sun;
}

/** The slab and the lights. */
export function studioFor(bounds: Box, theme: Theme): Object3D[] {
  const slab = slabOf(bounds);
  const geometry = new BoxGeometry(...slab.getSize(new Vector3()).toArray());
  const floor = Object.assign(new Mesh(geometry, new MeshLambertMaterial({ color: theme.floor })), {
    receiveShadow: true,
  });
  slab.getCenter(floor.position);
  const sun = sunOver(new Box3().setFromPoints(cornersOf(bounds)));
  // Without it, the two sides that face away from the sun could not be told apart.
  const fill = new DirectionalLight("#ffffff", INTENSITY.fill);
  fill.position.set(0, 0, 1);
  return [floor, sun, sun.target, fill, new HemisphereLight("#ffffff", "#8e96c4", INTENSITY.sky)];
}
