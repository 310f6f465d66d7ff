import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type Built, built } from "./built.ts";
import type { Platform, Thread, ThreadListener } from "./platform.ts";

/** Inside the tool's package its name means itself. From a user's bundle it means the copy installed nearby. */
function installedFolder({ packageName, version }: Built): string | undefined {
  try {
    const require = createRequire(import.meta.url);
    const dist = dirname(require.resolve(packageName));
    if (import.meta.url.startsWith(`${pathToFileURL(dist)}/`)) return dist;
    // The workers and assets of another version would not fit the bundled code.
    return require(join(dist, "../package.json")).version === version ? dist : undefined;
  } catch {
    return undefined;
  }
}

/** Where the build put a file, or undefined in a user's bundle that has been moved away from the package. */
export function builtFile(meta: ImportMeta, path: string): string | undefined {
  if (!built) return fileURLToPath(meta.resolve(`#dist/${path}`));
  const folder = installedFolder(built);
  return folder && join(folder, path);
}

function startThread(script: string, { onMessage, onFailure }: ThreadListener): Thread {
  // Loaded here, since most runs start no thread.
  const { Worker }: typeof import("node:worker_threads") = createRequire(import.meta.url)(
    "node:worker_threads",
  );
  // A library's caller may have flags, such as --input-type, that a worker would reject.
  const worker = new Worker(script, { execArgv: [] });
  worker.on("message", onMessage).on("error", onFailure);
  worker.on("exit", (status) => onFailure(new Error(`a worker ended early, with status ${status}`)));
  return { post: (message) => worker.postMessage(message), stop: () => worker.terminate() };
}

export const platform: Platform = {
  Memory: SharedArrayBuffer,
  threadsFor: (wanted) => (built && !installedFolder(built) ? 1 : (wanted ?? availableParallelism())),
  threadStarter(meta, script) {
    const path = builtFile(meta, script);
    return path === undefined ? undefined : (listener) => startThread(path, listener);
  },
  readAssetFile(meta, name) {
    const path = builtFile(meta, `assets/${name}`);
    if (path) return readFileSync(path);
    throw new Error(
      `${name} is too large to bundle; keep ${built?.packageName} ${built?.version} installed beside the bundle`,
    );
  },
  nextTurn: () => setImmediate(),
};
