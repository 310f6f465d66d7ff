// IBus gives a key as an X keysym and a mask of modifiers.
import { isNamed } from "../session/keymap.ts";
import type { Key } from "../session/screen.ts";

const RELEASED = 1 << 30;
/** In the order that they are written in a key's name. Alt is Mod1, and Super is Mod4 or a virtual modifier. */
const MODIFIERS = Object.entries({
  ctrl: 1 << 2,
  meta: (1 << 3) | (1 << 28),
  super: (1 << 6) | (1 << 26),
  hyper: 1 << 27,
  shift: 1 << 0,
});

const F1 = 0xffbe;
const NAMES = new Map<number, string>([
  [0x20, "space"],
  [0xfe20, "tab"],
  [0xff08, "backspace"],
  [0xff09, "tab"],
  [0xff0d, "enter"],
  [0xff1b, "escape"],
  [0xff22, "muhenkan"],
  [0xff23, "henkan"],
  [0xff27, "kana"],
  [0xff2a, "hankaku"],
  [0xff30, "eisu"],
  [0xff8d, "enter"],
  [0xff9f, "delete"],
  [0xffff, "delete"],
  // The main block, then the keypad without Num Lock.
  ...[0xff50, 0xff95].flatMap((first) =>
    ["home", "left", "up", "right", "down", "pageup", "pagedown", "end"].map((name, i): [number, string] => [
      first + i,
      name,
    ]),
  ),
  ...Array.from({ length: 12 }, (_, i): [number, string] => [F1 + i, `f${i + 1}`]),
]);

/** The keypad's signs and digits are their ASCII codes plus this. */
const KEYPAD = { offset: 0xff80, first: 0xffaa, last: 0xffb9 };
/** Latin-1 characters are their own keysyms, and any character is its code plus this. */
const UNICODE_OFFSET = 0x1000000;
const MAX_CODE_POINT = 0x10ffff;

/** Shift, Control, Alt and the rest, AltGr and the locks. */
function isModifier(keysym: number): boolean {
  return (
    (keysym >= 0xffe1 && keysym <= 0xffee) || (keysym >= 0xfe01 && keysym <= 0xfe13) || keysym === 0xff7f
  );
}

function characterOf(keysym: number): string | undefined {
  const code = keysym <= 0xff ? keysym : keysym - UNICODE_OFFSET;
  const character = code >= 0 && code <= MAX_CODE_POINT ? String.fromCodePoint(code) : "";
  return /^[^\p{Cc}\p{Cs}]$/u.test(character) ? character : undefined;
}

/** Undefined for a release or a lone modifier, which neither type nor move the cursor. */
export function keyOf(keysym: number, state: number): Key | undefined {
  if (state & RELEASED || isModifier(keysym)) return undefined;
  const modifiers = MODIFIERS.filter(([, mask]) => state & mask).map(([name]) => name);
  const isPlain = modifiers.every((name) => name === "shift");
  // The keypad gives its characters as they are, where the main keys would give 。, ー and ・.
  if (isPlain && keysym >= KEYPAD.first && keysym <= KEYPAD.last) {
    return { insert: String.fromCharCode(keysym - KEYPAD.offset) };
  }
  const name = NAMES.get(keysym) ?? characterOf(keysym) ?? "other";
  return { press: isPlain && !isNamed(name) ? name : [...modifiers, name.toLowerCase()].join("-") };
}

/** Whether `keyOf` can give this name to a key that types nothing. */
export function isKeyName(name: string): boolean {
  const modifiers = MODIFIERS.map(([modifier]) => `(${modifier}-)?`).join("");
  const key = name.replace(new RegExp(`^${modifiers}`), "");
  return (
    [...NAMES.values()].includes(key) ||
    (/^[!-@[-~]$/.test(key) && !["", "shift-"].includes(name.slice(0, -1)))
  );
}
