import type { Benchmark } from "../support/benchmark.ts";
import { withScratch } from "../support/measure.ts";
import { benchDistortion, benchLossless, benchLossy } from "./accuracy.ts";
import { benchSpeed } from "./speed.ts";

export default {
  usage:
    "DIR holds sound files of any kind. The sections are lossless and lossy, which need it, and distortion and " +
    "speed. All need ffmpeg, whose loudnorm is the peer, and sox.",
  async run(bench): Promise<void> {
    const sections = {
      lossless: benchLossless,
      lossy: benchLossy,
      distortion: benchDistortion,
      speed: benchSpeed,
    };
    for (const [name, section] of Object.entries(sections)) {
      if (bench.selects(name)) await withScratch((folder) => section(bench, folder));
    }
  },
} satisfies Benchmark;
