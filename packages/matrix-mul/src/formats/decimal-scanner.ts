const ZERO = 0x30;
const POINT = 0x2e;
const PLUS = 0x2b;
const MINUS = 0x2d;
const LETTER_E = 0x65;
const LOWER_CASE_BIT = 32;
/** The powers of ten that a double holds exactly. */
const POWERS = Float64Array.from({ length: 23 }, (_, i) => Number(`1e${i}`));
/** A whole number below this takes one more digit and stays exact. */
const ROOM_FOR_DIGIT = 9e14;
/** Programs write no more digits than this after those. */
const MAX_TAIL_DIGITS = 6;
/** Splits a double into two halves whose products are exact (Dekker, 1971). */
const SPLITTER = 2 ** 27 + 1;
/** Far more than the relative error of a correction. */
const MARGIN = 1e-9;

function isDigit(byte: number): boolean {
  return byte >= ZERO && byte <= ZERO + 9;
}

/** What rounding took from `a * b`. */
function productError(a: number, b: number): number {
  const aHigh = SPLITTER * a - (SPLITTER * a - a);
  const bHigh = SPLITTER * b - (SPLITTER * b - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

/** The double nearest to `(head * scale + tail) / divisor`, or NaN if two are almost as near. */
function nearestQuotient(head: number, scale: number, tail: number, divisor: number): number {
  const high = head * scale;
  const quotient = high / divisor;
  const rest = high - quotient * divisor - productError(quotient, divisor);
  const correction = (rest + (productError(head, scale) + tail)) / divisor;
  const value = quotient + correction * (1 + MARGIN);
  return value === quotient + correction * (1 - MARGIN) ? value : Number.NaN;
}

/**
 * Reads the number at `start`, written as programs do, such as `-1.5e-3`, into `values[index]`. It is what `Number`
 * gives, to the bit, but nothing is allocated for it. The text must go on after it.
 *
 * @returns Where the number ends, or -1 if there is none.
 */
export function scanDecimal(text: Buffer, start: number, values: Float64Array, index: number): number {
  const sign = text[start];
  const first = sign === MINUS || sign === PLUS ? start + 1 : start;
  let head = 0;
  let tail = 0;
  let tailDigits = 0;
  let point = -1;
  let end = first;
  for (; ; end++) {
    const digit = text[end] - ZERO;
    if (digit >= 0 && digit <= 9) {
      if (head < ROOM_FOR_DIGIT) head = 10 * head + digit;
      else {
        tail = 10 * tail + digit;
        tailDigits++;
      }
    } else if (digit === POINT - ZERO && point < 0) point = end;
    else break;
  }
  if (end - first === (point < 0 ? 0 : 1)) return -1;
  let decimals = point < 0 ? 0 : end - point - 1;
  if ((text[end] | LOWER_CASE_BIT) === LETTER_E) {
    const exponentSign = text[++end];
    if (exponentSign === MINUS || exponentSign === PLUS) end++;
    if (!isDigit(text[end])) return -1;
    let exponent = 0;
    while (isDigit(text[end])) exponent = 10 * exponent + text[end++] - ZERO;
    decimals += exponentSign === MINUS ? exponent : -exponent;
  }
  let size = Number.NaN;
  if (decimals >= 0 && decimals < POWERS.length && tailDigits <= MAX_TAIL_DIGITS) {
    const divisor = POWERS[decimals];
    size = tailDigits === 0 ? head / divisor : nearestQuotient(head, POWERS[tailDigits], tail, divisor);
  }
  if (Number.isNaN(size)) size = Number(text.toString("latin1", first, end));
  values[index] = sign === MINUS ? -size : size;
  return end;
}
