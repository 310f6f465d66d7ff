import { type Material, Mesh, Scene as ThreeScene } from "three";
import type { Theme } from "../../drawing/theme.ts";
import { markerRadius, type Scene, sidesOf } from "../../scene/scene.ts";
import { CableMesh } from "./cable-mesh.ts";
import { glassFinish, solidFinish } from "./finishes.ts";
import { MarkerMesh } from "./marker-mesh.ts";
import { studioFor } from "./studio.ts";
import { VoxelMesh } from "./voxel-mesh.ts";

const OPACITY = { ghost: 0.15, walls: 0.45 };

/** A scene's meshes and lights, in one theme's colours. */
export class World extends ThreeScene {
  readonly solid?: VoxelMesh;
  readonly tubes: CableMesh;
  readonly markers: MarkerMesh;
  private readonly voxels: VoxelMesh[];

  constructor({ bounds, matter, ghost, walls, cables = [] }: Scene, theme: Theme) {
    super();
    this.solid = matter && new VoxelMesh(matter, solidFinish(theme.ramp, sidesOf(bounds)[1]));
    this.voxels = [
      this.solid,
      ghost && new VoxelMesh(ghost, glassFinish(theme.ramp[1], OPACITY.ghost)),
      walls && new VoxelMesh(walls, glassFinish(theme.wall, OPACITY.walls)),
    ].filter((mesh) => mesh !== undefined);
    this.tubes = new CableMesh(cables, theme);
    this.markers = new MarkerMesh(markerRadius(bounds), theme);
    this.add(...studioFor(bounds, theme), ...this.voxels, this.tubes, this.markers);
  }

  /** Shows only the lowest layers. */
  cut(layerCount: number): void {
    for (const mesh of [...this.voxels, this.tubes]) mesh.cut(layerCount);
  }

  /** Brings the meshes up to date with their voxels. */
  rebuild(): void {
    for (const mesh of this.voxels) mesh.rebuild();
  }

  /** Frees what it holds on the graphics card. */
  release(): void {
    this.traverse((part) => {
      if (part instanceof Mesh) {
        part.geometry.dispose();
        (part.material as Material).dispose();
      }
      (part as { dispose?(): void }).dispose?.();
    });
  }
}
