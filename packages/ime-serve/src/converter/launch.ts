import { fork } from "node:child_process";
import type { Duplex, Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { InputError } from "@karakuri/core";
import { Connection, ConnectionLost } from "./connection.ts";
import { converterScript, installedVersion, isOlder } from "./installation.ts";
import type { Account } from "./paths.ts";
import type { Launch } from "./protocol.ts";

const START_MILLISECONDS = 60_000;
/**
 * The converter stays up all day and mostly idles, so it keeps little room for short-lived objects, and wakes no
 * threads to sweep that. One thread compiles, since each would keep the memory of its largest job.
 */
const NODE_FLAGS = ["--max-semi-space-size=1", "--single-threaded-gc", "--v8-pool-size=1"];

/** Connects to the user's converter, first starting one if there is none or it is out of date. */
export async function reachConverter(launch: Launch, account: Account): Promise<Connection> {
  const running = await Connection.open(launch.socketPath);
  if (running && !isOlder(running.version, installedVersion())) return running.connection;
  running?.connection.close();
  const pipe = await startConverter(launch, account);
  const started = await Connection.open(launch.socketPath);
  pipe.destroy();
  if (!started) throw new ConnectionLost();
  return started.connection;
}

/** Returns a pipe that the converter counts as a client, so it neither ends before we connect nor outlives us. */
async function startConverter(launch: Launch, { env }: Account): Promise<Duplex> {
  // Detached, because it must not get a Ctrl-C that is meant for one of its clients.
  const child = fork(converterScript(), {
    cwd: "/",
    env,
    execArgv: NODE_FLAGS,
    detached: true,
    stdio: ["ignore", "ignore", "pipe", "pipe", "ipc"],
  });
  const [, , stderr, pipe] = child.stdio as unknown as [null, null, Readable, Duplex];
  const complaint = text(stderr).catch(() => "");
  const timer = setTimeout(() => child.kill("SIGKILL"), START_MILLISECONDS);
  const ending = await new Promise<"ready" | "failed" | "killed">((resolve, reject) => {
    child.once("error", reject).once("exit", (_status, signal) => resolve(signal ? "killed" : "failed"));
    pipe.on("error", () => {}).once("data", () => resolve("ready"));
    pipe.write(`${JSON.stringify({ ...launch, pid: child.pid })}\n`);
  }).finally(() => clearTimeout(timer));
  if (ending === "killed") throw new ConnectionLost();
  if (ending === "failed") {
    throw new InputError(
      `the converter did not start: ${/^\w*Error.*/m.exec(await complaint) ?? "it gave no reason"}`,
    );
  }
  stderr.destroy();
  if (child.connected) child.disconnect();
  child.unref();
  return pipe;
}
