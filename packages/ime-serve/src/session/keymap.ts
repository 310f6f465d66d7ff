/** Named keys are bound as in Mozc. Control keys move as in Emacs, and otherwise follow Mozc too. */
const BINDINGS = {
  commit: ["enter", "shift-enter", "ctrl-m", "ctrl-j"],
  cancel: ["escape", "ctrl-g", "ctrl-["],
  backspace: ["backspace", "shift-backspace", "ctrl-h"],
  delete: ["delete", "ctrl-d"],
  left: ["left", "ctrl-b"],
  right: ["right", "ctrl-f"],
  home: ["home", "ctrl-a"],
  end: ["end", "ctrl-e"],
  convert: ["space", "henkan"],
  next: ["down", "ctrl-n", "tab"],
  previous: ["up", "ctrl-p", "shift-tab", "shift-space"],
  nextPage: ["pagedown", "ctrl-v"],
  previousPage: ["pageup", "meta-v"],
  shrink: ["shift-left", "ctrl-k"],
  grow: ["shift-right", "ctrl-l"],
  forget: ["ctrl-delete"],
  hiragana: ["f6", "ctrl-u"],
  katakana: ["f7", "ctrl-i", "muhenkan"],
  halfKatakana: ["f8", "ctrl-o"],
  fullLatin: ["f9"],
  latin: ["f10", "ctrl-t"],
} as const;

export type Command = keyof typeof BINDINGS;

const COMMANDS = new Map<string, Command>(
  Object.entries(BINDINGS).flatMap(([command, names]) => names.map((name) => [name, command as Command])),
);

export function commandOf(name: string): Command | undefined {
  return COMMANDS.get(name);
}

/** Whether a pressed key is a name, as opposed to a character. */
export function isNamed(key: string): boolean {
  return [...key].length > 1;
}
