import { InputError } from "@karakuri/core";
import type { ConverterClient } from "../converter/client.ts";
import { Refusal } from "../converter/connection.ts";
import { installedVersion } from "../converter/installation.ts";
import { MAX_EMACS_REQUEST_BYTES } from "../limits.ts";
import { contextAfter } from "../session/context.ts";
import type { Key, Screen } from "../session/screen.ts";
import { type Line, readLines } from "../streams.ts";
import { Watchdog } from "../watchdog.ts";
import { errorReply, greeting, reply } from "./reply.ts";
import { type EmacsRequest, parseRequest, RequestError } from "./request.ts";

/** mozc.el gives up after a second of silence. */
const KEEP_ALIVE_MILLISECONDS = 500;

export interface EmacsOptions {
  input: AsyncIterable<Uint8Array>;
  write(text: string): Promise<void> | void;
  /** Writes spaces before a reply that is slow to come, which keeps mozc.el waiting while a converter starts. */
  keepAlive?: boolean;
  /** Hears of each request that was answered with an error. */
  onRefusal?(error: InputError): void;
}

/** Speaks the protocol of `mozc_emacs_helper` until the input ends. A bad request spoils nothing but itself. */
export async function serveEmacs(client: ConverterClient, options: EmacsOptions): Promise<void> {
  const { input, write, keepAlive, onRefusal } = options;
  const sessions = new Sessions(client);
  await write(`${greeting(installedVersion())}\n`);
  const watchdog = new Watchdog(KEEP_ALIVE_MILLISECONDS, () => void write(" "));
  let lineNumber = 0;
  for await (const line of readLines(input, MAX_EMACS_REQUEST_BYTES)) {
    lineNumber++;
    if (typeof line === "string" && line.trim() === "") continue;
    if (keepAlive) watchdog.start();
    const answer = await sessions.answer(line).finally(() => watchdog.stop());
    if (typeof answer === "string") {
      await write(`${answer}\n`);
    } else {
      await write(`${errorReply(answer.symbol, answer.message)}\n`);
      onRefusal?.(new InputError(answer.message, { line: lineNumber }));
    }
  }
}

class Sessions {
  private lastSession = 0;
  /** The text before the cursor. Each buffer has a session, so a key for another means that the focus has moved. */
  private context = { session: 0, text: "" };

  constructor(private readonly client: ConverterClient) {}

  async answer(line: Line): Promise<string | RequestError> {
    if (line instanceof InputError) return new RequestError("scan-error", line.message);
    try {
      return await this.obey(parseRequest(line));
    } catch (error) {
      if (error instanceof RequestError) return error;
      if (error instanceof Refusal) return new RequestError("session-error", error.message);
      throw error;
    }
  }

  private async obey(request: EmacsRequest): Promise<string> {
    if (request.command === "CreateSession") {
      await this.client.connect();
      return reply(request.event, ++this.lastSession);
    }
    const { event, session } = request;
    if (session < 1 || session > this.lastSession) {
      throw new RequestError(
        "session-error",
        `the session is ${session}; expected one that CreateSession gave`,
      );
    }
    if (request.command === "SendKey") return reply(event, session, await this.press(session, request.key));
    if (request.command === "DeleteSession") await this.client.closeSession(session);
    this.context = { session, text: request.command === "SetContext" ? request.text : "" };
    return reply(event, session);
  }

  private async press(session: number, key: Key): Promise<Screen> {
    const before = this.context.session === session ? this.context.text : "";
    const screen = await this.client.press(session, key, before);
    this.context = { session, text: contextAfter(before, screen) };
    return screen;
  }
}
