// What the command does for --emacs, --skk and --status.
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { host, type Run } from "@karakuri/cli";
import { type Input, InputError } from "@karakuri/core";
import { RomajiTable, readModel, readUserDictionary } from "@karakuri/ime";
import type { ServeOptions } from "./cli.ts";
import { ConverterClient } from "./converter/client.ts";
import { defaultHistoryFile } from "./converter/paths.ts";
import { listConverters } from "./converter/status.ts";
import { serveEmacs } from "./emacs/serve.ts";

const MAX_FILE_CHARACTERS = 100_000_000;

async function clientFor(
  options: ServeOptions,
  onWarning?: (message: string) => void,
): Promise<ConverterClient> {
  const { userDictionary, model, romajiTable, history, historyFile, suggestions } = options;
  // The converter gets the text. It is parsed here too, so that an error can name the file and the line;
  // but mozc.el shows no errors, and would not wait for a large file.
  const checkedText = (file: Input, parse: (source: string) => unknown): Promise<string> =>
    file.read(async (input) => {
      const source = await input.text(MAX_FILE_CHARACTERS);
      if (!options.suppress_stderr) parse(source);
      return source;
    });
  return new ConverterClient({
    account: host,
    onWarning,
    userDictionaries: await Promise.all(userDictionary.map((file) => checkedText(file, readUserDictionary))),
    model: model && (await checkedText(model, readModel)),
    romajiTable: romajiTable && (await checkedText(romajiTable, (source) => new RomajiTable(source))),
    historyFile: history ? (historyFile ?? defaultHistoryFile(host)) : undefined,
    suggestions,
  });
}

async function emacs(options: ServeOptions, run: Run): Promise<void> {
  // mozc.el reads stderr and stdout from one pipe, so a warning would pass for a reply.
  const isMozcEl = options.suppress_stderr;
  const client = await clientFor(options, isMozcEl ? undefined : (message) => run.warn(message));
  await serveEmacs(client, {
    input: run.stdin().chunks(),
    write: (text) => run.print(text),
    keepAlive: isMozcEl,
    onRefusal: isMozcEl
      ? undefined
      : ({ message, place }) => run.report(new InputError(message, { ...place, source: "stdin" })),
  });
  await client.close();
}

async function skk(options: ServeOptions, run: Run): Promise<void> {
  // Node takes an empty address, as an unset shell variable gives, for all of them.
  if (options.host.trim() === "")
    throw new InputError("--host is empty; expected an address such as 127.0.0.1");
  const { serveSkk } = await import("./skk/serve.ts");
  const onWarning = (message: string): void => run.warn(message);
  const client = await clientFor(options);
  const server = await serveSkk(client, {
    host: options.host,
    port: options.port,
    encoding: options.skkEncoding,
    onWarning,
  });
  await client.connect();
  const { address, port } = server.address() as AddressInfo;
  run.warn(`listening on ${address} port ${port}, in ${options.skkEncoding}`);
  await once(server, "close");
}

async function status(_options: ServeOptions, run: Run): Promise<void> {
  const converters = await listConverters(host);
  if (converters.length === 0) run.answerNo("no converter is running");
  await run.print(converters.map(({ pid, version, socket }) => `${pid}\t${version}\t${socket}\n`));
}

export const MODES = { emacs, skk, status };
