import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { type EventEmitter, once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { type MessageBus, sessionBus } from "@jellybrick/dbus-next";
import { InputError } from "@karakuri/core";
import { type Account, socketFolder } from "../converter/paths.ts";
import { runIbus } from "./command.ts";

/** Copies between the socket on stdin and an abstract one. IBus's own packages bring Python. */
const RELAY = `
import select, socket, sys
near, far = socket.socket(fileno=0), socket.socket(socket.AF_UNIX)
far.connect("\\0" + sys.argv[1])
while True:
    for source in select.select([near, far], [], [])[0]:
        data = source.recv(65536)
        if not data:
            sys.exit()
        (far if source is near else near).sendall(data)
`;

export interface Bus {
  bus: MessageBus;
  /** Settles when IBus has gone. */
  closed: Promise<unknown>;
}

function canReach(path: string): Promise<boolean> {
  const socket = connect(path);
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/**
 * Node 20 pads the name of an abstract socket, and so cannot reach the one that IBus has on Debian 12 or
 * Ubuntu 22.04. This gives the path of a socket that leads there, for one connection.
 */
async function relayTo(name: string, account: Account): Promise<string> {
  const path = join(socketFolder(account), randomUUID().slice(0, 8));
  const server = createServer({ pauseOnConnect: true }, (socket) => {
    const relay = spawn("python3", ["-I", "-S", "-c", RELAY, name], {
      env: account.env,
      stdio: [socket, "ignore", "ignore"],
    });
    // A failure shows as a closed connection.
    relay.on("error", () => {}).unref();
    socket.destroy();
    server.close();
  });
  await once(server.listen(path), "listening");
  return path;
}

async function addressOfIbus(account: Account): Promise<string> {
  const address = await runIbus("address", account.env);
  // The library would take the escapes of an address for part of the name.
  if (address.includes(":")) return decodeURIComponent(address);
  throw new InputError("IBus is not running; start it with ibus-daemon --daemonize");
}

/** Connects to the bus of the IBus that serves this display. */
export async function connectToIbus(account: Account): Promise<Bus> {
  const address = await addressOfIbus(account);
  const [, name] = /^unix:abstract=([^,;]+)/.exec(address) ?? [];
  const needsRelay = name !== undefined && !(await canReach(`\0${name}`));
  const bus = sessionBus({ busAddress: needsRelay ? `unix:path=${await relayTo(name, account)}` : address });
  // The library tells of the end only on its inner connection.
  const { _connection } = bus as unknown as { _connection: EventEmitter };
  const closed = new Promise<string>((resolve) => {
    _connection.on("end", () => resolve("the connection closed"));
    (bus as EventEmitter).on("error", (error) => resolve(error.message));
  });
  const failure = await Promise.race([closed, new Promise<void>((resolve) => bus.once("connect", resolve))]);
  if (failure)
    throw new InputError(`cannot reach IBus${needsRelay ? ", directly or through python3" : ""}: ${failure}`);
  return { bus, closed };
}
