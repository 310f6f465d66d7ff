import { defineTool, type OptionValues, option } from "@karakuri/cli";
import { InputError, quote } from "@karakuri/core";

const SKK_PORT = 1178;
const MAX_PORT = 65_535;

const options = {
  emacs: option.flag("Speak to Emacs's mozc.el on stdin and stdout"),
  suppress_stderr: option.flag("Like --emacs, with no warnings on stderr; mozc.el passes this"),
  skk: option.flag("Be a dictionary server for SKK (skkserv)"),
  host: option.text("Address for --skk to listen on", { placeholder: "ADDRESS", default: "127.0.0.1" }),
  port: option.integer("Port for --skk; 0 takes a free one", { min: 0, max: MAX_PORT, default: SKK_PORT }),
  skkEncoding: option.choice("Encoding of SKK clients", ["euc-jp", "utf-8"], { default: "euc-jp" }),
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

export type ServeOptions = OptionValues<typeof options>;

function modeOf({ emacs, suppress_stderr, skk, status }: ServeOptions): "emacs" | "skk" | "status" {
  const flags = { emacs: emacs || suppress_stderr, skk, status };
  const [mode, other] = (["emacs", "skk", "status"] as const).filter((name) => flags[name]);
  if (!mode) throw new InputError("expected --emacs, --skk or --status; see --help");
  if (other) throw new InputError(`--${mode} and --${other} do different jobs; expected one of them`);
  return mode;
}

export default defineTool({
  name: "ime-serve",
  summary: "Serve kana-kanji conversion to Emacs and SKK clients.",
  examples: [
    ["ime-serve --emacs", "Stand in for mozc_emacs_helper"],
    ["ime-serve --skk", `Serve SKK clients on 127.0.0.1:${SKK_PORT}`],
    ["ime-serve --skk --user-dictionary words.txt", "Serve your own words too"],
  ],
  operands: "",
  notes: 'In Emacs, all it takes is (setq mozc-helper-program-name "ime-serve").',
  options,
  async interactive([operand], given, run) {
    if (operand !== undefined) throw new InputError(`found ${quote(operand)}; expected only options`);
    const mode = modeOf(given);
    const { MODES } = await import("./modes.ts");
    await MODES[mode](given, run);
  },
});
