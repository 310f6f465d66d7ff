import type { Platform } from "./platform.ts";

/**
 * A page with no special headers cannot share memory, so it has one thread.
 *
 * @public It is `#platform` in a build for browsers.
 */
export const platform: Platform = {
  Memory: ArrayBuffer,
  threadsFor: () => 1,
  threadStarter: () => undefined,
  readAssetFile(_, name) {
    throw new Error(`a browser cannot read ${name} from the package; load it from a URL`);
  },
  // Browsers delay repeated timers, by a second in a hidden tab, but not messages.
  nextTurn: () =>
    new Promise((resume) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = (): void => {
        port1.close();
        resume();
      };
      port2.postMessage(undefined);
    }),
};
