import { once } from "node:events";
import { createServer, type Server, type Socket } from "node:net";
import { hostname } from "node:os";
import { InputError } from "@karakuri/core";
import type { ConverterClient } from "../converter/client.ts";
import { installedVersion } from "../converter/installation.ts";
import { MAX_CLIENTS } from "../limits.ts";
import { send } from "../streams.ts";
import { decode, type SkkEncoding } from "./encoding.ts";
import { candidateField, listReply } from "./replies.ts";
import { readRequests, type SkkRequest } from "./requests.ts";

export interface SkkOptions {
  /** The address to listen on. The protocol has no passwords, so think before leaving `127.0.0.1`. */
  host: string;
  /** 1178 by custom; 0 takes any that is free. */
  port: number;
  encoding: SkkEncoding;
  /** Hears why a request was not understood. */
  onWarning?(message: string): void;
}

/** Starts an skkserv, and returns it once it listens. */
export async function serveSkk(client: ConverterClient, options: SkkOptions): Promise<Server> {
  const server = createServer({ allowHalfOpen: true, noDelay: true, keepAlive: true }, async (socket) => {
    try {
      for await (const request of readRequests(socket.on("error", () => {}))) {
        if (request.command === "close") break;
        await send(socket, await answer(request, socket, client, options));
      }
    } catch (error) {
      // Any other error is the socket's: the client has gone.
      if (error instanceof InputError) options.onWarning?.(`closed a connection: ${error.message}`);
    }
    socket.destroy();
  });
  server.maxConnections = MAX_CLIENTS;
  await once(server.listen(options.port, options.host), "listening");
  return server;
}

async function answer(
  request: SkkRequest,
  socket: Socket,
  client: ConverterClient,
  { encoding, onWarning }: SkkOptions,
): Promise<string | Uint8Array> {
  if (!("key" in request)) {
    const majorAndMinor = installedVersion().split(".", 2).join(".");
    return request.command === "version"
      ? `ime-serve.${majorAndMinor} `
      : `${hostname()}:${socket.localAddress}: `;
  }
  const word = decode(request.key, encoding);
  if (word === undefined)
    onWarning?.(`a key is not ${encoding} text; name the client's encoding with --skk-encoding`);
  if (!word) return listReply(request.key, [], encoding);
  const fields =
    request.command === "lookUp"
      ? (await client.lookUp(word)).map(candidateField)
      : (await client.complete(word)).filter((reading) => !/[/\s]/.test(reading));
  return listReply(request.key, fields, encoding);
}
