import { InputError } from "@karakuri/core";
import { defineWorker } from "../workers.ts";

export default defineWorker(import.meta, () => {
  let sum = 0;
  return {
    add(amount: number, notify: (note: string) => void): number {
      notify(`adding ${amount}`);
      sum += amount;
      return sum;
    },
    fail(how: "refusal" | "bug" | "exit"): never {
      if (how === "exit") process.exit(3);
      throw how === "bug" ? new TypeError("a bug") : new InputError("bad row", { line: 7 });
    },
    spin(counter: Int32Array): never {
      for (;;) Atomics.add(counter, 0, 1);
    },
  };
});
