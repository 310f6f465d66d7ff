import type { Crop } from "./extract/crop.ts";
import { type BlockNodes, type Nodes, readNodes } from "./extract/nodes.ts";
import { type BlockWays, readWays } from "./extract/ways.ts";
import type { Arcs } from "./graph/arcs.ts";
import type { Travel } from "./options.ts";
import { Block } from "./pbf/block.ts";
import { type Blob, decoding, readBlob, withFile } from "./pbf/file.ts";
import type { Cost } from "./search/cost.ts";
import { Dijkstra } from "./search/dijkstra.ts";
import type { Endpoint } from "./search/endpoints.ts";

interface BlobJob {
  path: string;
  blob: Blob;
  travel: Travel;
  crop: Crop | undefined;
}

/** The work that threads share. Each task is short, so that progress shows and an abort is heard. */
export type RoadTasks = {
  nodes(job: BlobJob): BlockNodes;
  ways(job: BlobJob & { nodes: Nodes }): BlockWays;
  /** Comes before any `row`. */
  aim(job: { arcs: Arcs; targets: Endpoint[][] }): void;
  row(sources: Endpoint[]): Cost[];
};

function inBlock<Result>({ path, blob }: BlobJob, read: (block: Block) => Result): Result {
  const bytes = withFile(path, (file) => readBlob(file, blob));
  return decoding(blob.offset, () => read(new Block(bytes)));
}

export function createTasks(): RoadTasks {
  let search: Dijkstra;
  return {
    nodes: (job) => inBlock(job, (block) => readNodes(block, job.travel, job.crop?.outer)),
    ways: (job) => inBlock(job, (block) => readWays(block, job.travel, job.nodes, job.crop?.detailed)),
    aim({ arcs, targets }) {
      search = new Dijkstra(arcs);
      search.aim(targets);
    },
    row: (sources) => search.costsFrom(sources),
  };
}
