import { InputError } from "@karakuri/core";
import { COMMAND_NAMES } from "@karakuri/core/records/command";

/**
 * A command: its one, two or four `.nbt` bytes as a little-endian integer. It costs no allocation, and fits
 * an `Int32Array`. The functions that make one throw an `InputError` for an offset that the rules forbid.
 */
export type Command = number;

/** Indices into `COMMAND_NAMES`. */
export const Op = {
  Halt: 0,
  Wait: 1,
  Flip: 2,
  SMove: 3,
  LMove: 4,
  FusionP: 5,
  FusionS: 6,
  Fission: 7,
  Fill: 8,
  Void: 9,
  GFill: 10,
  GVoid: 11,
} as const;

export const MAX_STRAIGHT = 15;
export const MAX_LEG = 5;
export const MAX_FAR = 30;
const MAX_SEED_COUNT = 255;

export const HALT: Command = 0xff;
export const WAIT: Command = 0xfe;
export const FLIP: Command = 0xfd;

export function sMove(dx: number, dy: number, dz: number): Command {
  return (axisCode(dx, dy, dz, MAX_STRAIGHT) << 4) | 0b0100 | ((dx + dy + dz + MAX_STRAIGHT) << 8);
}

export function lMove(dx1: number, dy1: number, dz1: number, dx2: number, dy2: number, dz2: number): Command {
  const axes = (axisCode(dx1, dy1, dz1, MAX_LEG) << 4) | (axisCode(dx2, dy2, dz2, MAX_LEG) << 6);
  return axes | 0b1100 | ((dx1 + dy1 + dz1 + MAX_LEG) << 8) | ((dx2 + dy2 + dz2 + MAX_LEG) << 12);
}

export function fusionP(dx: number, dy: number, dz: number): Command {
  return nearCode(dx, dy, dz) | 0b111;
}

export function fusionS(dx: number, dy: number, dz: number): Command {
  return nearCode(dx, dy, dz) | 0b110;
}

export function fission(dx: number, dy: number, dz: number, seeds: number): Command {
  if (seeds < 0 || seeds > MAX_SEED_COUNT) {
    throw new InputError(`the seed count is ${seeds}; expected 0 to ${MAX_SEED_COUNT}`);
  }
  return nearCode(dx, dy, dz) | 0b101 | (seeds << 8);
}

export function fill(dx: number, dy: number, dz: number): Command {
  return nearCode(dx, dy, dz) | 0b011;
}

/** The command Void, whose own name is a keyword. */
export function voidAt(dx: number, dy: number, dz: number): Command {
  return nearCode(dx, dy, dz) | 0b010;
}

export function gFill(dx: number, dy: number, dz: number, fx: number, fy: number, fz: number): Command {
  return nearCode(dx, dy, dz) | 0b001 | farCode(fx, fy, fz);
}

export function gVoid(dx: number, dy: number, dz: number, fx: number, fy: number, fz: number): Command {
  return nearCode(dx, dy, dz) | farCode(fx, fy, fz);
}

function axisCode(dx: number, dy: number, dz: number, longest: number): number {
  const length = Math.abs(dx) + Math.abs(dy) + Math.abs(dz);
  if (length === 0 || length > longest || Number(dx !== 0) + Number(dy !== 0) + Number(dz !== 0) > 1) {
    throw new InputError(`the move is <${dx},${dy},${dz}>; expected 1 to ${longest} voxels along one axis`);
  }
  return dx !== 0 ? 1 : dy !== 0 ? 2 : 3;
}

function isNear(dx: number, dy: number, dz: number): boolean {
  const squaredLength = dx * dx + dy * dy + dz * dz;
  return squaredLength === 1 || squaredLength === 2;
}

function nearCode(dx: number, dy: number, dz: number): number {
  if (!isNear(dx, dy, dz)) {
    throw new InputError(
      `the near offset is <${dx},${dy},${dz}>; expected parts of -1 to 1, one or two of them not zero`,
    );
  }
  return ((dx + 1) * 9 + (dy + 1) * 3 + (dz + 1)) << 3;
}

function farCode(fx: number, fy: number, fz: number): number {
  const reach = Math.max(Math.abs(fx), Math.abs(fy), Math.abs(fz));
  if (reach === 0 || reach > MAX_FAR) {
    throw new InputError(
      `the far offset is <${fx},${fy},${fz}>; expected parts of -${MAX_FAR} to ${MAX_FAR}, not all zero`,
    );
  }
  return ((fx + MAX_FAR) << 8) | ((fy + MAX_FAR) << 16) | ((fz + MAX_FAR) << 24);
}

/** What `opOf` gives for a first byte that starts no command. */
export const NO_OP = COMMAND_NAMES.length;

const NEAR_PARTS = Int8Array.from({ length: 32 * 3 }, (_, i) => {
  const code = Math.floor(i / 3);
  return [Math.floor(code / 9), Math.floor(code / 3) % 3, code % 3][i % 3] - 1;
});

const OPS = Uint8Array.from({ length: 256 }, (_, byte) => classify(byte));
const SIZES = OPS.map((op) => {
  if (op === Op.GFill || op === Op.GVoid) return 4;
  return op === Op.SMove || op === Op.LMove || op === Op.Fission ? 2 : 1;
});

function classify(byte: number): number {
  if (byte >= FLIP) return [Op.Flip, Op.Wait, Op.Halt][byte - FLIP];
  const [firstAxis, secondAxis] = [(byte >> 4) & 3, byte >> 6];
  if ((byte & 15) === 0b0100) return firstAxis !== 0 && secondAxis === 0 ? Op.SMove : NO_OP;
  if ((byte & 15) === 0b1100) return firstAxis !== 0 && secondAxis !== 0 ? Op.LMove : NO_OP;
  if (!isNear(nearPart(byte, 0), nearPart(byte, 1), nearPart(byte, 2))) return NO_OP;
  return [Op.GVoid, Op.GFill, Op.Void, Op.Fill, NO_OP, Op.Fission, Op.FusionS, Op.FusionP][byte & 7];
}

/** One of `Op`. The first byte is enough. */
export function opOf(command: Command): number {
  return OPS[command & 0xff];
}

/** The number of bytes. The first byte is enough. */
export function sizeOf(command: Command): number {
  return SIZES[command & 0xff];
}

/** A part of the near offset. Axes are 0 for x, 1 for y and 2 for z. */
export function nearPart(command: Command, axis: number): number {
  return NEAR_PARTS[((command >> 3) & 31) * 3 + axis];
}

export function farPart(command: Command, axis: number): number {
  return ((command >> (8 + 8 * axis)) & 0xff) - MAX_FAR;
}

export function seedCount(command: Command): number {
  return command >> 8;
}

/** The axis of a move's leg: 0, or for an LMove 0 or 1. */
export function legAxis(command: Command, leg: number): number {
  return ((command >> (4 + 2 * leg)) & 3) - 1;
}

/** The signed length of a move's leg. */
export function legLength(command: Command, leg: number): number {
  return opOf(command) === Op.SMove
    ? (command >> 8) - MAX_STRAIGHT
    : ((command >> (8 + 4 * leg)) & 15) - MAX_LEG;
}

/** Whether bytes read from a file spell a command. */
export function isCommand(command: Command): boolean {
  switch (opOf(command)) {
    case Op.SMove:
      return isLeg(legLength(command, 0), MAX_STRAIGHT);
    case Op.LMove:
      return isLeg(legLength(command, 0), MAX_LEG) && isLeg(legLength(command, 1), MAX_LEG);
    case Op.GFill:
    case Op.GVoid: {
      const fx = farPart(command, 0);
      const fy = farPart(command, 1);
      const fz = farPart(command, 2);
      return Math.max(fx, fy, fz) <= MAX_FAR && (fx | fy | fz) !== 0;
    }
    default:
      return opOf(command) !== NO_OP;
  }
}

function isLeg(length: number, longest: number): boolean {
  return length !== 0 && length <= longest;
}
