// The converter process. The client that starts it sends a `Launch` and the new process id down a pipe,
// and is told when it listens.
import { Socket } from "node:net";
import { createInterface } from "node:readline";
import { installedVersion } from "./converter/installation.ts";
import type { Launch } from "./converter/protocol.ts";
import { ConverterServer } from "./converter/server.ts";
import { loadService } from "./converter/service.ts";

const STARTER_FD = 3;

const starter = new Socket({ fd: STARTER_FD });
createInterface(starter)
  .on("error", () => starter.destroy())
  .once("line", async (line) => {
    const { socketPath, settings, pid }: Launch & { pid: number } = JSON.parse(line);
    const identity = { version: installedVersion(), pid };
    await new ConverterServer(socketPath, loadService(settings), identity).listen(starter);
    starter.write("ready\n");
  });
