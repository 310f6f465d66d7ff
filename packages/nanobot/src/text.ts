import { counted, InputError, linesOf, quote } from "@karakuri/core";
import { COMMAND_NAMES, type CommandRecord } from "@karakuri/core/records/command";
import {
  type Command,
  FLIP,
  farPart,
  fill,
  fission,
  fusionP,
  fusionS,
  gFill,
  gVoid,
  HALT,
  legAxis,
  legLength,
  lMove,
  nearPart,
  Op,
  opOf,
  seedCount,
  sMove,
  voidAt,
  WAIT,
} from "./command.ts";
import { memoize } from "./memoize.ts";

interface Syntax {
  /** Takes as many numbers as the command does. */
  make: (...args: number[]) => Command;
  example: string;
}

const SYNTAX: Record<CommandRecord["op"], Syntax> = {
  Halt: { make: () => HALT, example: "Halt" },
  Wait: { make: () => WAIT, example: "Wait" },
  Flip: { make: () => FLIP, example: "Flip" },
  SMove: { make: sMove, example: "SMove 0 0 12" },
  LMove: { make: lMove, example: "LMove 3 0 0 0 -5 0" },
  FusionP: { make: fusionP, example: "FusionP 1 0 0" },
  FusionS: { make: fusionS, example: "FusionS -1 0 0" },
  Fission: { make: fission, example: "Fission 0 0 1 5" },
  Fill: { make: fill, example: "Fill 0 -1 0" },
  Void: { make: voidAt, example: "Void 0 -1 0" },
  GFill: { make: gFill, example: "GFill 1 0 0 5 5 -5" },
  GVoid: { make: gVoid, example: "GVoid 1 0 0 5 5 -5" },
};

const NAMES_IN_LOWER_CASE = new Map(COMMAND_NAMES.map((name) => [name.toLowerCase(), name]));
const AXES = [0, 1, 2];

function commandToRecord(command: Command): CommandRecord {
  return { type: "command", op: COMMAND_NAMES[opOf(command)], args: argumentsOf(command) };
}

export function commandFromRecord({ op, args }: Omit<CommandRecord, "type">): Command {
  const { make, example } = SYNTAX[op];
  if (args.length !== make.length) {
    const found = counted(args.length, "number");
    throw new InputError(`${op} has ${found}; expected ${make.length}, as in "${example}"`);
  }
  return make(...args);
}

function argumentsOf(command: Command): number[] {
  const leg = (i: number): number[] =>
    AXES.map((axis) => (axis === legAxis(command, i) ? legLength(command, i) : 0));
  const near = AXES.map((axis) => nearPart(command, axis));
  switch (opOf(command)) {
    case Op.Halt:
    case Op.Wait:
    case Op.Flip:
      return [];
    case Op.SMove:
      return leg(0);
    case Op.LMove:
      return [...leg(0), ...leg(1)];
    case Op.Fission:
      return [...near, seedCount(command)];
    case Op.GFill:
    case Op.GVoid:
      return [...near, ...AXES.map((axis) => farPart(command, axis))];
    default:
      return near;
  }
}

/** A line of trace text, without its line end: `SMove 0 0 12`. */
export const formatCommand: (command: Command) => string = memoize((command) =>
  [COMMAND_NAMES[opOf(command)], ...argumentsOf(command)].join(" "),
);

/** What `parseLine` gives for a blank line or a comment. */
const BLANK = -1;

/** Reads a line of trace text, in any letter case, with offsets as plain integers or as `<0,0,12>`. */
const parseLine: (line: string) => Command = memoize((line) => {
  const [code] = line.normalize("NFKC").replaceAll("\u2212", "-").split("#", 1);
  if (/^[\s,;]*$/.test(code)) return BLANK;
  const [word = code, ...numbers] = code.match(/[^\s<>,;"]+/g) ?? [];
  const op = NAMES_IN_LOWER_CASE.get(word.toLowerCase());
  if (!op) throw new InputError(`found ${quote(word)}; expected a command: ${COMMAND_NAMES.join(", ")}`);
  const stray = numbers.find((text) => !/^[+-]?\d+$/.test(text));
  if (stray !== undefined) {
    throw new InputError(`found ${quote(stray)}; expected one command a line, as in "${SYNTAX[op].example}"`);
  }
  return commandFromRecord({ op, args: numbers.map(Number) });
});

/** Trace text, a line a command. */
export function formatTrace(commands: Iterable<Command>): string {
  let text = "";
  for (const command of commands) text += `${formatCommand(command)}\n`;
  return text;
}

/** Adds the commands of one line, and says which line a fault is in. */
export function parseLineInto(commands: Command[], text: string, line: number): void {
  try {
    const command = parseLine(text);
    if (command !== BLANK) commands.push(command);
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.message, { line }) : error;
  }
}

export function parseTrace(text: string): Command[] {
  const commands: Command[] = [];
  for (const [i, line] of linesOf(text).entries()) parseLineInto(commands, line, i + 1);
  return commands;
}

const formatRecord = memoize((command: Command) => `${JSON.stringify(commandToRecord(command))}\n`);

/** JSON Lines, a `command` record a command. */
export function formatCommandRecords(commands: Iterable<Command>): string {
  let text = "";
  for (const command of commands) text += formatRecord(command);
  return text;
}
