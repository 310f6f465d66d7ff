import { serveTasks } from "@karakuri/runtime";
import { BlockMultiplier } from "./block-multiplier.ts";
import { type SharedProduct, workOn } from "./shared-product.ts";

let multiplier: BlockMultiplier | undefined;

export const tasks = {
  help({ job, kernel }: { job: SharedProduct; kernel: WebAssembly.Module }): void {
    multiplier ??= new BlockMultiplier(kernel);
    for (const _ of workOn(job, multiplier));
  },
};

serveTasks(tasks);
