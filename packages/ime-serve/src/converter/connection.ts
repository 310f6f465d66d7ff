import { connect, type Socket } from "node:net";
import { InputError } from "@karakuri/core";
import { MAX_MESSAGE_BYTES } from "../limits.ts";
import { readLines } from "../streams.ts";
import type { Answer, Identity, Reply, Request, SessionRequest } from "./protocol.ts";

/** A converter that is silent for this long counts as dead. */
const TIMEOUT_MILLISECONDS = 5000;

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
  private readonly replies: AsyncGenerator<string | InputError>;

  private constructor(path: string) {
    // A failure shows when the reply is read.
    this.socket = connect(path).on("error", () => {});
    this.replies = readLines(this.socket, MAX_MESSAGE_BYTES);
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
    const timer = setTimeout(() => this.close(), TIMEOUT_MILLISECONDS);
    this.socket.write(`${JSON.stringify(request)}\n`);
    const line = await this.replies.next().then(
      ({ value }) => value,
      () => undefined,
    );
    clearTimeout(timer);
    const reply = parseReply(line);
    if (reply.warning) this.onWarning(reply.warning);
    if (reply.error) throw new Refusal(reply.error);
    return reply.answer as Answer<Asked>;
  }

  close(): void {
    this.socket.destroy();
  }
}

function parseReply(line: unknown): Reply {
  try {
    return JSON.parse(line as string);
  } catch {
    // Nothing came, or the converter died in the middle of the line.
    throw new ConnectionLost();
  }
}
