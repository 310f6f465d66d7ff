import { InputError } from "@karakuri/core";
import { breathe, compileWasm, threadsFor, toShared, withWorkers } from "@karakuri/runtime";
import { BlockMultiplier } from "./block-multiplier.ts";
import { cheapestOrder, type Order } from "./chain-order.ts";
import { checkSize, type Matrix, shapeOf } from "./matrix.ts";
import { planProduct, workOn } from "./shared-product.ts";
import worker from "./worker.ts";

const MAX_MATRICES = 256;

/** Starting a thread takes as long as about this many multiplications. */
const MULTIPLICATIONS_PER_THREAD = 2e8;

export interface MultiplyOptions {
  /** The default is every core. The result is the same, to the bit, with any number. */
  threads?: number;
  signal?: AbortSignal;
  /** Called with the share of the work that is done. */
  onProgress?: (fraction: number) => void;
  /** What errors call the matrices. */
  names?: string[];
}

export function checkCount(count: number): void {
  if (count < 2 || count > MAX_MATRICES)
    throw new InputError(`expected 2 to ${MAX_MATRICES} matrices; found ${count}`);
}

function checkChain(matrices: Matrix[], names: string[] = []): void {
  const nameOf = (i: number): string => names[i] ?? `matrix ${i + 1}`;
  checkCount(matrices.length);
  matrices.forEach((matrix, i) => {
    if (matrix.values.length !== matrix.rows * matrix.columns) {
      throw new InputError(`${nameOf(i)} is ${shapeOf(matrix)} but has ${matrix.values.length} values`);
    }
    const before = matrices[i - 1];
    if (!before || before.columns === matrix.rows) return;
    const shapes = `${nameOf(i - 1)} is ${shapeOf(before)} and ${nameOf(i)} is ${shapeOf(matrix)}`;
    throw new InputError(`${shapes}; the columns of the first must match the rows of the second`);
  });
  checkSize(matrices[0].rows, matrices[matrices.length - 1].columns, "the product");
}

function inSharedMemory({ rows, columns, values }: Matrix): Matrix {
  return { rows, columns, values: toShared(values) };
}

/** Multiplies a chain of matrices, in the cheapest order. */
export async function multiply(matrices: Matrix[], options: MultiplyOptions = {}): Promise<Matrix> {
  checkChain(matrices, options.names);
  const { order, multiplications } = cheapestOrder([
    matrices[0].rows,
    ...matrices.map(({ columns }) => columns),
  ]);
  const threads = threadsFor(options.threads);
  const kernel = compileWasm(import.meta, "kernel.wasm");
  const multiplier = new BlockMultiplier(kernel);
  let done = 0;

  return withWorkers(worker, (workers) => {
    async function multiplyPair(a: Matrix, b: Matrix): Promise<Matrix> {
      const work = a.rows * a.columns * b.columns;
      const helpers = Math.min(threads - 1, Math.floor(work / MULTIPLICATIONS_PER_THREAD));
      const job =
        helpers > 0 ? planProduct(inSharedMemory(a), inSharedMemory(b), helpers + 1) : planProduct(a, b, 1);
      const helping = workers.runEach(helpers, "help", () => ({ job, kernel }));
      for (const fraction of workOn(job, multiplier)) {
        options.onProgress?.((done + fraction * work) / multiplications);
        await breathe();
        options.signal?.throwIfAborted();
      }
      await helping;
      done += work;
      return job.product;
    }

    async function evaluate(part: Order): Promise<Matrix> {
      return typeof part === "number"
        ? matrices[part]
        : multiplyPair(await evaluate(part[0]), await evaluate(part[1]));
    }

    return evaluate(order);
  });
}
