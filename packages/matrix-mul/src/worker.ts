import { defineWorker } from "@karakuri/runtime";
import { BlockMultiplier } from "./block-multiplier.ts";
import { type SharedProduct, workOn } from "./shared-product.ts";

export default defineWorker(import.meta, () => {
  let multiplier: BlockMultiplier | undefined;
  return {
    help({ job, kernel }: { job: SharedProduct; kernel: WebAssembly.Module }): void {
      multiplier ??= new BlockMultiplier(kernel);
      for (const _ of workOn(job, multiplier));
    },
  };
});
