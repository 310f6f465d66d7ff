// What the command does for each of its modes.
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import { host, type Run } from "@karakuri/cli";
import { type Input, InputError } from "@karakuri/core";
import { RomajiTable, readModel, readUserDictionary } from "@karakuri/ime";
import { ConverterClient } from "./converter/client.ts";
import { defaultHistoryFile } from "./converter/paths.ts";
import type { Settings } from "./converter/protocol.ts";
import { listConverters } from "./converter/status.ts";
import { serveEmacs } from "./emacs/serve.ts";
import type { ServeOptions } from "./options.ts";

const MAX_FILE_CHARACTERS = 100_000_000;

async function settingsOf(options: ServeOptions): Promise<Settings> {
  const { userDictionary, model, romajiTable, history, historyFile, suggestions } = options;
  // The converter gets the text. It is parsed here too, so that an error can name the file and the line;
  // but mozc.el shows no errors, and would not wait for a large file.
  const checkedText = (file: Input, parse: (source: string) => unknown): Promise<string> =>
    file.read(async (input) => {
      const source = await input.text(MAX_FILE_CHARACTERS);
      if (!options.suppress_stderr) parse(source);
      return source;
    });
  return {
    userDictionaries: await Promise.all(userDictionary.map((file) => checkedText(file, readUserDictionary))),
    model: model && (await checkedText(model, readModel)),
    romajiTable: romajiTable && (await checkedText(romajiTable, (source) => new RomajiTable(source))),
    historyFile: history ? (historyFile ?? defaultHistoryFile(host)) : undefined,
    suggestions,
  };
}

async function clientFor(
  options: ServeOptions,
  onWarning?: (message: string) => void,
): Promise<ConverterClient> {
  return new ConverterClient({
    ...(await settingsOf(options)),
    account: host,
    inProcess: options.inProcess,
    onWarning,
  });
}

async function ibus(options: ServeOptions, run: Run): Promise<void> {
  const { serveIbus } = await import("./ibus/serve.ts");
  const onWarning = (message: string): void => run.warn(message);
  await serveIbus({ ...(await settingsOf(options)), account: host, toggleKey: options.toggleKey, onWarning });
}

/** The arguments that give these options again, from any folder. */
function ibusArguments(options: ServeOptions): string[] {
  const file = (flag: string, input: Input | undefined): string[] => {
    if (input && !input.path)
      throw new InputError(`${flag} is read at each start; expected a file, not a pipe`);
    return input?.path ? [flag, resolve(input.path)] : [];
  };
  return [
    ...["--ibus", "--toggle-key", options.toggleKey],
    ...(options.encoding ? ["--encoding", options.encoding] : []),
    ...options.userDictionary.flatMap((input) => file("--user-dictionary", input)),
    ...file("--model", options.model),
    ...file("--romaji-table", options.romajiTable),
    ...(options.historyFile ? ["--history-file", resolve(options.historyFile)] : []),
    ...(options.history ? [] : ["--no-history"]),
    ...(options.suggestions ? [] : ["--no-suggestions"]),
  ];
}

async function install(options: ServeOptions, run: Run): Promise<void> {
  const { installComponent } = await import("./ibus/install.ts");
  const command = [...host.command, ...ibusArguments(options)];
  // IBus shows no errors, so a bad file must be found now.
  await settingsOf(options);
  const { componentFile, environmentFile, systemFolder } = await installComponent(host, command);
  await run.print(`${componentFile}\n${environmentFile}\n`);
  if (systemFolder)
    run.warn(`this system's IBus reads only ${systemFolder}; copy the first file there as root`);
  run.warn('run "ibus restart", then add Japanese (Karakuri) to your input sources');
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

export const MODES = { ibus, install, emacs, skk, status };
