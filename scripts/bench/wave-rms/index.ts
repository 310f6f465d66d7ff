import type { Benchmark } from "../support/benchmark.ts";
import { benchCorpus } from "./corpus.ts";
import { benchCrest } from "./crest.ts";
import { benchSpeed } from "./speed.ts";

export default {
  usage:
    "DIR holds WAV files and expected.tsv, with the columns file, status, channels, rate, frames, rms, peak and " +
    "lufs. The sections are corpus, speed (which needs sox and ffmpeg) and crest, whose rows have names such as " +
    "crest/saw-25. A peer is given the speed test's WAV file.",
  options: { "time-limit": "Seconds for each row of the crest table" },
  async run(bench): Promise<void> {
    if (bench.selects("corpus")) await benchCorpus(bench);
    if (bench.selects("speed")) await benchSpeed(bench);
    await benchCrest(bench);
  },
} satisfies Benchmark;
