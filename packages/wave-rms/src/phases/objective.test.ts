import { Budget, compileWasm, Random } from "@karakuri/runtime";
import { expect, test } from "vitest";
import { Objective } from "./objective.ts";

const HARMONICS = [1, 2, 5, 8, 16];
const AMPLITUDES = [1, 0.5, 0.7, 0.01, 0.3];

function plainLogNorm(phases: number[], samples: number, power: number) {
  let sum = 0;
  for (let n = 0; n < samples; n++) {
    const t = (2 * Math.PI * n) / samples;
    sum += HARMONICS.reduce((x, k, i) => x + AMPLITUDES[i] * Math.sin(k * t + phases[i]), 0) ** power;
  }
  return Math.log(sum / samples) / power;
}

// The sizes take both kinds of last pass, bins that fold onto each other, and the recursive transform.
test.for([4, 8, 16, 32, 512, 1024])(
  "value and gradient match plain sums at %i samples a harmonic",
  (samplesPerHarmonic) => {
    const kernel = compileWasm(import.meta, "crest.wasm");
    const objective = new Objective(
      kernel,
      { harmonics: HARMONICS, amplitudes: AMPLITUDES },
      Budget.start({}, 1),
    );
    const random = new Random(samplesPerHarmonic);
    const phases = HARMONICS.map(() => Math.fround(20 * random.float() - 10));
    const [position, gradient] = [objective.vector(), objective.vector()];
    objective.view(position).set(phases);
    objective.setNorm({ squarings: 3, samplesPerHarmonic });
    const plain = (at: number[]) => plainLogNorm(at, 16 * samplesPerHarmonic, 18);
    expect(objective.evaluate(position, gradient)).toBeCloseTo(plain(phases), 5);
    for (const [i, slope] of objective.view(gradient).entries()) {
      expect(slope).toBeCloseTo((plain(phases.with(i, phases[i] + 1e-6)) - plain(phases)) / 1e-6, 4);
    }
  },
);
