import { connect, type Socket } from "node:net";
import { InputError } from "@karakuri/core";
import { MAX_MESSAGE_BYTES } from "../limits.ts";
import { type Line, LineSplitter } from "../streams.ts";
import { Watchdog } from "../watchdog.ts";
import type { Answer, Identity, Reply, Request, SessionRequest } from "./protocol.ts";

/** A converter that is silent for this long counts as dead. */
const TIMEOUT_MILLISECONDS = 5000;
const READ_BYTES = 1 << 14;

/** The converter has died, hung or retired. Another may do better. */
export class ConnectionLost extends Error {}

/** The converter has turned one request down, and is ready for the next. */
export class Refusal extends InputError {}

/** One client's way to one converter. It carries a request at a time. */
export interface Channel {
  onWarning: (message: string) => void;
  ask<Asked extends SessionRequest>(request: Asked): Promise<Answer<Asked>>;
  close(): void;
}

/** The channel to a converter process. */
export class Connection implements Channel {
  onWarning: (message: string) => void = () => {};
  private readonly socket: Socket;
  private readonly watchdog = new Watchdog(TIMEOUT_MILLISECONDS, () => this.close());
  /** Settles the request in progress. */
  private onReply: (line?: Line) => void = () => {};

  private constructor(path: string) {
    const splitter = new LineSplitter(MAX_MESSAGE_BYTES);
    const buffer = Buffer.alloc(READ_BYTES);
    // Reading into one buffer spares each reply an allocation and the way through a stream.
    const callback = (size: number): boolean => {
      for (const line of splitter.split(buffer.subarray(0, size))) this.onReply(line);
      return true;
    };
    // A failure shows as a missing reply.
    this.socket = connect({ path, onread: { buffer, callback } })
      .on("error", () => {})
      .on("close", () => this.onReply());
  }

  /** Undefined if no converter answers there. */
  static async open(path: string): Promise<(Identity & { connection: Connection }) | undefined> {
    const connection = new Connection(path);
    try {
      return { ...(await connection.ask({ type: "hello" })), connection };
    } catch {
      connection.close();
      return undefined;
    }
  }

  async ask<Asked extends Request>(request: Asked): Promise<Answer<Asked>> {
    if (this.socket.destroyed) throw new ConnectionLost();
    this.watchdog.start();
    const line = await new Promise<Line | undefined>((resolve) => {
      this.onReply = resolve;
      this.socket.write(`${JSON.stringify(request)}\n`);
    });
    this.watchdog.stop();
    const reply = parseReply(line);
    if (reply.warning) this.onWarning(reply.warning);
    if (reply.error) throw new Refusal(reply.error);
    return reply.answer as Answer<Asked>;
  }

  close(): void {
    this.socket.destroy();
  }
}

function parseReply(line: Line | undefined): Reply {
  try {
    return JSON.parse(line as string);
  } catch {
    // Nothing came, or the converter died in the middle of the line.
    throw new ConnectionLost();
  }
}
