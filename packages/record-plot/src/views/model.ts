import { type ModelRecord, modelSchema } from "@karakuri/core/records/model";
import { boundingBox, countFull, modelFromRecord } from "@karakuri/voxel";
import { drawScene } from "../scene/isometric.ts";
import { boundsOf, type Scene, sidesOf, volumeOf } from "../scene/scene.ts";
import { defineView } from "../view.ts";

function sceneOf(record: ModelRecord): Scene {
  const grid = modelFromRecord(record);
  return { bounds: boundsOf(grid), matter: volumeOf(grid) };
}

export const modelView = defineView({
  schema: modelSchema,
  solid: true,
  prepare([record]) {
    const grid = modelFromRecord(record);
    const box = boundingBox(grid);
    return { ...record, count: countFull(grid), sides: box && sidesOf(box) };
  },
  caption: ({ name = "Model", count, sides, resolution, scale }) => ({
    title: name,
    facts: [
      ["voxels", count],
      ["size", sides?.join(" × ")],
      ["resolution", resolution],
      ["voxel side", scale],
    ],
  }),
  draw: (record, canvas) => drawScene(sceneOf(record), canvas),
  perform: (record, stage) => void stage.space(sceneOf(record)),
});
