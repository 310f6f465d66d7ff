import { resolve } from "node:path";
import { InputError } from "@karakuri/core";
import type { Candidate } from "@karakuri/ime";
import { contextAfter, trimContext } from "../session/context.ts";
import type { Key, Preedit, Screen } from "../session/screen.ts";
import { type Channel, ConnectionLost } from "./connection.ts";
import { reachConverter } from "./launch.ts";
import { type Account, socketPath } from "./paths.ts";
import type { Settings } from "./protocol.ts";

/** How many converters may fail on one request before we give up. */
const MAX_ATTEMPTS = 4;

export interface ClientOptions extends Settings {
  account: Account;
  /** Converts in this process, which takes less memory and time than a shared converter. */
  inProcess?: boolean;
  /** Called when the history cannot be saved, once for each cause. */
  onWarning?: (message: string) => void;
}

/** All that a client knows of a session. */
interface OpenInput {
  /** The text before the input. */
  context: string;
  keys: Key[];
  /** What the keys have put on the screen. */
  shown: Preedit;
  /** The converter that has seen these keys. */
  heldBy: Channel | undefined;
}

/**
 * A user's way to the converter process, which it starts when need be. If that dies or is replaced, the keys
 * of the present input are played back to its successor, and the caller notices nothing.
 */
export class ConverterClient {
  private readonly account: Account;
  private readonly inProcess: boolean;
  private readonly settings: Settings;
  private readonly onWarning: ClientOptions["onWarning"];
  private lastWarning = "";
  private readonly inputs = new Map<number, OpenInput>();
  private connection: Channel | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(options: ClientOptions) {
    const {
      account,
      onWarning,
      userDictionaries = [],
      model,
      romajiTable,
      historyFile,
      suggestions = true,
    } = options;
    this.account = account;
    this.inProcess = options.inProcess ?? false;
    // In one order and with defaults filled in, since equal settings must name the same socket.
    this.settings = {
      userDictionaries,
      model,
      romajiTable,
      historyFile: historyFile && resolve(historyFile),
      suggestions,
    };
    this.onWarning = onWarning;
  }

  /** Connects now, so that the first key need not wait. */
  connect(): Promise<void> {
    return this.attempt(async () => {});
  }

  /**
   * Sends a key to a session. Any whole number names one, and it needs no creating. If the key begins an input,
   * conversion goes on from `textBefore`, the text before the cursor.
   */
  press(session: number, key: Key, textBefore = ""): Promise<Screen> {
    return this.attempt(async (connection) => {
      const input = this.inputs.get(session);
      if (input && input.heldBy !== connection) await playBack(connection, session, input);
      // Should the key be refused, the converter drops the session, and it must be played back.
      if (input) input.heldBy = undefined;
      const context = input?.context ?? trimContext(textBefore);
      const screen = await connection.ask({ type: "press", session, key, context });
      const keys = input && screen.committed === undefined ? input.keys : [];
      keys.push(key);
      if (screen.preedit)
        this.inputs.set(session, {
          context: contextAfter(context, screen),
          keys,
          shown: screen.preedit,
          heldBy: connection,
        });
      else this.inputs.delete(session);
      return screen;
    });
  }

  /** Discards what has been typed in a session. */
  closeSession(session: number): Promise<void> {
    return this.attempt(async (connection) => {
      if (this.inputs.delete(session)) await connection.ask({ type: "close", session });
    });
  }

  /** The candidates for a key of SKK, such as `かんじ`, `かk` or `#がつ`. */
  lookUp(word: string): Promise<Candidate[]> {
    return this.attempt((connection) => connection.ask({ type: "lookUp", word }));
  }

  /** Readings that start with `word`, likeliest first. */
  complete(word: string): Promise<string[]> {
    return this.attempt((connection) => connection.ask({ type: "complete", word }));
  }

  /** Disconnects, after the calls in progress. The converter ends when its last client has done so. */
  close(): Promise<void> {
    return this.enqueue(async () => this.disconnect());
  }

  private enqueue<T>(job: () => Promise<T>): Promise<T> {
    const result = this.queue.then(job);
    this.queue = result.catch(() => {});
    return result;
  }

  private attempt<T>(job: (connection: Channel) => Promise<T>): Promise<T> {
    return this.enqueue(async () => {
      for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        try {
          this.connection ??= await this.open();
          return await job(this.connection);
        } catch (error) {
          if (!(error instanceof ConnectionLost)) throw error;
          this.disconnect();
        }
      }
      throw new InputError(`the converter ended or hung ${MAX_ATTEMPTS} times in a row`);
    });
  }

  private async open(): Promise<Channel> {
    const { account, settings } = this;
    const connection: Channel = this.inProcess
      ? new (await import("./local-connection.ts")).LocalConnection(settings)
      : await reachConverter({ socketPath: socketPath(account, settings), settings }, account);
    connection.onWarning = (message): void => {
      if (message !== this.lastWarning) this.onWarning?.(message);
      this.lastWarning = message;
    };
    return connection;
  }

  private disconnect(): void {
    this.connection?.close();
    this.connection = undefined;
  }
}

/** A request for each key, so that a long input holds up no other client. */
async function playBack(
  connection: Channel,
  session: number,
  { context, keys, shown }: OpenInput,
): Promise<void> {
  await connection.ask({ type: "close", session });
  for (const key of keys) await connection.ask({ type: "replay", session, key, context });
  if (shown.focus !== undefined) await connection.ask({ type: "restore", session, shown });
}
