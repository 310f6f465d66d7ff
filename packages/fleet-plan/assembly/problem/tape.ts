// Numbers go in and out in sequence, in the order that `src/engine/` has too.
import { List } from "./list";

export const output = new List<f64>();
const input = new List<f64>();
let position: i32 = 0;

/** Returns where the caller is to put the next input. */
export function prepareInput(length: i32): usize {
  input.reserve(length + length / 4);
  position = 0;
  output.length = 0;
  return input.address;
}

export function outputAddress(): usize {
  return output.address;
}

export function outputLength(): i32 {
  return output.length;
}

export function read(): f64 {
  return input.at(position++);
}

export function readInteger(): i32 {
  return i32(read());
}

export function readFlag(): bool {
  return read() !== 0;
}

const EMPTY = new StaticArray<f64>(0);

/** A count, then that many numbers. */
export function readNumbers(): StaticArray<f64> {
  const count = readInteger();
  const numbers = count === 0 ? EMPTY : new StaticArray<f64>(count);
  for (let i = 0; i < count; i++) numbers[i] = read();
  return numbers;
}
