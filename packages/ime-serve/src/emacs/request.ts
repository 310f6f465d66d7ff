import { InputError, quote } from "@karakuri/core";
import { MAX_INPUT_CHARACTERS } from "../limits.ts";
import type { Key } from "../session/screen.ts";

export type EmacsRequest = { event: number } & (
  | { command: "CreateSession" }
  | { command: "DeleteSession"; session: number }
  | { command: "SetContext"; session: number; text: string }
  | { command: "SendKey"; session: number; key: Key }
);

/** A bad request, with the symbol by which Emacs Lisp knows that kind of error. */
export class RequestError extends InputError {
  constructor(
    readonly symbol: string,
    message: string,
  ) {
    super(message);
  }
}

/** A string, an atom, or a character that belongs in neither. */
const TOKEN = /"(?:[^"\\]|\\.)*"|(?:[^\s"()\\]|\\.)+|\S/g;
const MAX_CODE_POINT = 0x10ffff;
/** In the order that they are written in a key's name. */
const MODIFIERS = ["ctrl", "meta", "super", "hyper", "shift"];
const ALIASES = new Map([
  ["control", "ctrl"],
  ["alt", "meta"],
  ["return", "enter"],
  ["esc", "escape"],
  ["deletechar", "delete"],
  ["backtab", "shift-tab"],
  ["iso-lefttab", "tab"],
  ["\b", "backspace"],
  ["\x7f", "backspace"],
  ["\t", "tab"],
  ["\n", "enter"],
  ["\r", "enter"],
  ["\x1b", "escape"],
  [" ", "space"],
]);
/** The keypad gives its characters as they are, where the main keys would give 。, ー and ・. */
const KEYPAD = new Map([
  ...Array.from({ length: 10 }, (_, digit): [string, string] => [`numpad${digit}`, String(digit)]),
  ...Object.entries({ decimal: ".", add: "+", subtract: "-", multiply: "*", divide: "/" }),
]);

/** Reads a line such as `(7 SendKey 1 left shift)`. */
export function parseRequest(line: string): EmacsRequest {
  const [open, ...tokens] = line.match(TOKEN) ?? [];
  if (open !== "(" || tokens.pop() !== ")" || tokens.some((token) => /^["()\\]$/.test(token))) {
    throw new RequestError(
      "scan-error",
      `found ${quote(line)}; expected a flat list, as in (1 CreateSession)`,
    );
  }
  const [eventToken, command = "", ...operands] = tokens;
  const event = parseId(eventToken, "event");
  const expectOperands = (areRight: boolean, form: string): void => {
    if (!areRight)
      throw new RequestError("wrong-number-of-arguments", `found ${quote(line)}; expected (EVENT ${form})`);
  };
  switch (command) {
    case "CreateSession":
      expectOperands(operands.length === 0, command);
      return { event, command };
    case "DeleteSession":
      expectOperands(operands.length === 1, `${command} SESSION`);
      return { event, command, session: parseId(operands[0], "session") };
    case "SendKey":
      expectOperands(operands.length >= 2, `${command} SESSION KEY...`);
      return { event, command, session: parseId(operands[0], "session"), key: parseKey(operands.slice(1)) };
    case "SetContext":
      expectOperands(operands.length === 2 && operands[1].startsWith('"'), `${command} SESSION "TEXT"`);
      return { event, command, session: parseId(operands[0], "session"), text: unquote(operands[1]) };
    default:
      throw new RequestError(
        "void-function",
        `found ${quote(command)}; expected CreateSession, DeleteSession, SendKey or SetContext`,
      );
  }
}

function wrongType(message: string): RequestError {
  return new RequestError("wrong-type-argument", message);
}

function parseId(token: string | undefined, meaning: string): number {
  if (token && /^\d{1,15}$/.test(token)) return Number(token);
  throw wrongType(`the ${meaning} is ${quote(token ?? "")}; expected a whole number`);
}

function parseKey(tokens: string[]): Key {
  // With a kana keyboard, the key's code comes with the string that it stands for.
  const string = tokens.find((token) => token.startsWith('"'));
  if (string) return { insert: parseText(string) };
  const names = tokens.map(parseName);
  const modifiers = MODIFIERS.filter((modifier) => names.includes(modifier));
  const keys = names.filter((name) => !MODIFIERS.includes(name));
  if (keys.length > 1)
    throw wrongType(`found ${quote(tokens.join(" "))}; expected one key and its modifiers`);
  const press = [...modifiers, ...keys].join("-");
  const character = KEYPAD.get(press);
  return character ? { insert: character } : { press };
}

function unquote(token: string): string {
  return token.slice(1, -1).replace(/\\(.)/g, "$1");
}

function parseText(token: string): string {
  const text = unquote(token);
  if (text !== "" && text.length <= MAX_INPUT_CHARACTERS && !/\p{Cc}/u.test(text)) return text;
  throw wrongType(`the text is ${quote(text)}; expected 1 to ${MAX_INPUT_CHARACTERS} printable characters`);
}

/** A number is the code of a character. Anything else is a name, which Mozc takes in any letter case. */
function parseName(token: string): string {
  if (!/^-?\d+$/.test(token)) return ALIASES.get(token.toLowerCase()) ?? token.toLowerCase();
  const code = Number(token);
  const character = code >= 0 && code <= MAX_CODE_POINT ? String.fromCodePoint(code) : "";
  const name = ALIASES.get(character) ?? character;
  if (/^[^\p{Cc}\p{Cs}]+$/u.test(name)) return name;
  throw wrongType(`the key is ${quote(token)}; expected the code of a printable character`);
}
