import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmodSync, renameSync, rmSync, statSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { dirname, join } from "node:path";
import { InputError, quote } from "@karakuri/core";
import { parseJson } from "../json.ts";
import { MAX_CLIENTS, MAX_MESSAGE_BYTES } from "../limits.ts";
import { answerLines, type Line } from "../streams.ts";
import { Connection } from "./connection.ts";
import { isOlder } from "./installation.ts";
import { type Identity, type Reply, requestSchema } from "./protocol.ts";
import { type Service, SessionTable } from "./service.ts";

const PRIVATE_SOCKET = 0o600;
const DRAFT_NAME_BYTES = 6;

/** The converter's side of the socket. It closes when its last client leaves, or a newer version takes over. */
export class ConverterServer {
  private readonly listener = createServer({ allowHalfOpen: true }, (socket) => this.serve(socket));
  private readonly clients = new Set<Socket>();
  private inode: bigint | undefined;

  constructor(
    private readonly path: string,
    private readonly service: Service,
    private readonly identity: Identity,
  ) {
    this.listener.maxConnections = MAX_CLIENTS;
  }

  /** Takes the socket's name, unless a converter that is no older has it. Closes no sooner than `starter`. */
  async listen(starter: Socket): Promise<void> {
    const rival = await Connection.open(this.path);
    if (rival && !isOlder(rival.version, this.identity.version)) {
      // Staying connected keeps the rival up until our starter has reached it.
      void closing(starter).then(() => rival.connection.close());
      return;
    }
    // A rename replaces a dead or older converter's socket in one step, so no client finds the name free.
    const draft = join(dirname(this.path), randomBytes(DRAFT_NAME_BYTES).toString("hex"));
    await once(this.listener.listen(draft), "listening");
    chmodSync(draft, PRIVATE_SOCKET);
    this.inode = statSync(draft, { bigint: true }).ino;
    renameSync(draft, this.path);
    this.admit(starter);
    void rival?.connection
      .ask({ type: "retire" })
      .catch(() => {})
      .finally(() => rival.connection.close());
  }

  private admit(client: Socket): void {
    this.clients.add(client);
    void closing(client).then(() => {
      this.clients.delete(client);
      if (this.clients.size === 0) this.close();
    });
  }

  private close(): void {
    if (!this.listener.listening) return;
    if (statSync(this.path, { bigint: true, throwIfNoEntry: false })?.ino === this.inode) {
      rmSync(this.path, { force: true });
    }
    this.listener.close();
    for (const client of this.clients) client.destroy();
  }

  private serve(socket: Socket): void {
    this.admit(socket.on("error", () => {}));
    const sessions = new SessionTable(this.service);
    answerLines(socket, MAX_MESSAGE_BYTES, (line) => JSON.stringify(this.reply(sessions, line)));
  }

  private reply(sessions: SessionTable, line: Line): Reply {
    try {
      if (line instanceof InputError) throw line;
      const request = parseJson(requestSchema, line);
      if (!request) throw new InputError(`found ${quote(line)}; expected a request to the converter`);
      if (request.type === "hello") return { answer: this.identity };
      if (request.type === "retire") return { answer: this.close() };
      return { answer: sessions.answer(request), warning: this.service.history?.fault };
    } catch (error) {
      return {
        error:
          error instanceof InputError ? error.message : `a bug in the converter: ${(error as Error).stack}`,
      };
    }
  }
}

function closing(socket: Socket): Promise<unknown> {
  return socket.destroyed ? Promise.resolve() : new Promise((resolve) => socket.once("close", resolve));
}
