import { type OptionValues, option } from "@karakuri/cli";
import { InputError } from "@karakuri/core";
import { isKeyName } from "./ibus/keys.ts";

export const SKK_PORT = 1178;
const MAX_PORT = 65_535;

function parseKeyName(text: string): string {
  const name = text
    .toLowerCase()
    .replace(/\+(?=.)/g, "-")
    .replace("alt-", "meta-");
  if (!isKeyName(name)) throw new InputError("expected a key such as ctrl-space, ctrl-j, alt-` or f12");
  return name;
}

export const options = {
  ibus: option.flag("Be an input method of IBus, on a Linux desktop"),
  install: option.flag("With --ibus: make IBus list it, and start it with these options"),
  toggleKey: option.custom("Key for --ibus to turn kana on and off", parseKeyName, {
    placeholder: "KEY",
    default: "ctrl-space",
  }),
  emacs: option.flag("Speak to Emacs's mozc.el on stdin and stdout"),
  suppress_stderr: option.flag("Like --emacs, with no warnings on stderr; mozc.el passes this"),
  skk: option.flag("Be a dictionary server for SKK (skkserv)"),
  host: option.text("Address for --skk to listen on", { placeholder: "ADDRESS", default: "127.0.0.1" }),
  port: option.integer("Port for --skk; 0 takes a free one", { min: 0, max: MAX_PORT, default: SKK_PORT }),
  skkEncoding: option.choice("Encoding of SKK clients", ["euc-jp", "utf-8"], { default: "euc-jp" }),
  inProcess: option.flag("Convert in this process, not in a shared converter: less memory and CPU time"),
  status: option.flag("List your running converters: process id, version and socket"),
  history: option.flag("Neither learn choices nor use those learned", { default: true }),
  historyFile: option.text("Keep choices here (default: ~/.local/state/karakuri/ime-history.jsonl)", {
    placeholder: "FILE",
  }),
  suggestions: option.flag("Show no suggestions while typing", { default: true }),
  userDictionary: option.repeated(
    option.file("Words exported from Mozc, Google IME or MS-IME; may be repeated"),
  ),
  model: option.file("A model from ime-train"),
  romajiTable: option.file("A romaji table exported from Mozc or Google IME"),
};

export type ServeOptions = OptionValues<typeof options> & { encoding?: string };
