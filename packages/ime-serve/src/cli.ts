import { defineTool, keepNurserySmall } from "@karakuri/cli";
import { InputError, quote } from "@karakuri/core";
import { options, type ServeOptions, SKK_PORT } from "./options.ts";

const MODE_NAMES = ["ibus", "emacs", "skk", "status"] as const;

function modeOf(given: ServeOptions): (typeof MODE_NAMES)[number] | "install" {
  const flags = { ...given, emacs: given.emacs || given.suppress_stderr };
  const [mode, other] = MODE_NAMES.filter((name) => flags[name]);
  if (given.install && mode !== "ibus")
    throw new InputError("--install is for IBus; expected --ibus with it");
  if (!mode) throw new InputError("expected --ibus, --emacs, --skk or --status; see --help");
  if (other) throw new InputError(`--${mode} and --${other} do different jobs; expected one of them`);
  return given.install ? "install" : mode;
}

export default defineTool({
  name: "ime-serve",
  summary: "Type Japanese on a Linux desktop, in Emacs or Vim, or through SKK.",
  examples: [
    ["ime-serve --ibus --install", "Add it to the input methods of your desktop"],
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
    keepNurserySmall();
    const { MODES } = await import("./modes.ts");
    await MODES[mode](given, run);
  },
});
