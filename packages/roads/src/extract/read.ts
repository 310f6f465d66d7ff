import { type Box, boxAround } from "../geometry.ts";
import { checkMapSize } from "../limits.ts";
import type { Monitor, Travel } from "../options.ts";
import type { PbfFile } from "../pbf/file.ts";
import { withPool } from "../pool.ts";
import { report } from "../progress.ts";
import type { Crop } from "./crop.ts";
import type { Extract } from "./extract.ts";
import { type BlockNodes, joinNodes } from "./nodes.ts";
import { type BlockWays, joinWays } from "./ways.ts";

/** Less than this is read sooner than a thread starts. */
const BYTES_PER_THREAD = 4 << 20;
const LABEL = "reading the map";

function boundsOf(blocks: BlockNodes[]): Box {
  const boxes = blocks.flatMap(({ bounds }) => bounds ?? []);
  return boxAround(
    boxes.flatMap(({ south, west, north, east }) => [
      [west, south],
      [east, north],
    ]),
  );
}

/** Reads the nodes, and then the ways through them, whatever their order in the file. */
export function readExtract(
  file: PbfFile,
  travel: Travel,
  crop: Crop | undefined,
  threads: number,
  monitor: Monitor,
): Promise<Extract> {
  const jobs = file.blobs.map((blob) => ({ path: file.path, blob, travel, crop }));
  return withPool(Math.min(threads, Math.ceil(file.size / BYTES_PER_THREAD)), async (pool) => {
    const nodeBlocks: BlockNodes[] = [];
    let nodeCount = 0;
    await pool.forEach("nodes", jobs, (block, index, done) => {
      nodeBlocks[index] = block;
      nodeCount += block.nodes.id.length;
      checkMapSize(nodeCount, "nodes");
      report(monitor, done / 2, LABEL);
    });
    const bounds = file.bounds ?? boundsOf(nodeBlocks);
    const wayJobs = jobs.filter((_, index) => nodeBlocks[index].hasWaysOrRelations);
    const nodes = joinNodes(nodeBlocks.splice(0).map((block) => block.nodes));

    const wayBlocks: BlockWays[] = [];
    await pool.forEach(
      "ways",
      wayJobs.map((job) => ({ ...job, nodes })),
      (block, index, done) => {
        wayBlocks[index] = block;
        report(monitor, (1 + done) / 2, LABEL);
      },
    );
    const ways = joinWays(wayBlocks.map((block) => block.ways));
    return { nodes, ways, restrictions: wayBlocks.flatMap((block) => block.restrictions), bounds };
  });
}
