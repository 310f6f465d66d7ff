import { Color, Data3DTexture, LinearFilter, MeshLambertMaterial, RedFormat } from "three";
import type { Finish } from "./voxel-mesh.ts";

const VARYINGS = "varying vec3 vCell; varying vec3 vFacing; varying float vHeight;";

const VERTEX = /* glsl */ `
  vCell = position;
  vFacing = normal;
  vHeight = (modelMatrix * vec4(position - 0.5 * normal, 1.0)).y;`;

/**
 * Merged faces have no vertices to carry detail, so it comes from the voxels themselves. Sampled half a cell
 * in front of a face, their blurred texture says how far it lies in a nook.
 */
const fragment = (stops: number): string => /* glsl */ `
  float along = clamp(floor(vHeight) / top, 0.0, 0.9999) * ${stops - 1}.0;
  vec3 tint = mix(ramp[int(along)], ramp[int(along) + 1], fract(along));
  float nook = 255.0 * texture(voxels, (vCell + 0.5 * vFacing).zyx / vec3(textureSize(voxels, 0))).r;
  vec3 pixel = fwidth(vCell) + 1e-5;
  vec3 toEdge = (0.5 - abs(fract(vCell) - 0.5) + abs(vFacing)) / pixel;
  float edge = 1.0 - smoothstep(0.2, 1.0, min(toEdge.x, min(toEdge.y, toEdge.z)));
  float isLarge = 1.0 - smoothstep(0.08, 0.25, max(pixel.x, max(pixel.y, pixel.z)));
  diffuseColor.rgb = tint * (1.0 - 0.85 * nook) * (1.0 - 0.2 * edge * isLarge);`;

/** Opaque voxels, coloured by their layer out of `height`, with shaded nooks and faint edges. */
export function solidFinish(colours: string[], height: number): Finish {
  const shared = {
    ramp: { value: colours.map((colour) => new Color(colour)) },
    top: { value: Math.max(height - 1, 1) },
  };
  const uniforms = `uniform highp sampler3D voxels; uniform vec3 ramp[${colours.length}]; uniform float top;`;
  return ({ cells, resolution }) => {
    const voxels = new Data3DTexture(cells, resolution, resolution, resolution);
    Object.assign(voxels, {
      format: RedFormat,
      minFilter: LinearFilter,
      magFilter: LinearFilter,
      needsUpdate: true,
    });
    const material = new MeshLambertMaterial();
    material.addEventListener("dispose", () => voxels.dispose());
    material.onBeforeCompile = (shader): void => {
      Object.assign(shader.uniforms, shared, { voxels: { value: voxels } });
      shader.vertexShader = `${VARYINGS}\n${shader.vertexShader}`.replace(
        "#include <begin_vertex>",
        `$&${VERTEX}`,
      );
      shader.fragmentShader = `${VARYINGS}\n${uniforms}\n${shader.fragmentShader}`.replace(
        "#include <color_fragment>",
        fragment(colours.length),
      );
    };
    return material;
  };
}

/** Voxels that can be seen through. Where a solid voxel stands in the same cell, that one shows. */
export function glassFinish(color: string, opacity: number): Finish {
  const behind = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 4 };
  return () => new MeshLambertMaterial({ color, opacity, transparent: true, depthWrite: false, ...behind });
}
