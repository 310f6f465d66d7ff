import { type FilePosition, InputError } from "./input-error.ts";

/**
 * Refuses an input that is past a stated limit: `has 1,200 rows; the limit is 1,000`.
 *
 * @param things A plural noun, with any words that follow it.
 */
export function checkLimit(count: number, limit: number, things: string, position?: FilePosition): void {
  if (count <= limit) return;
  const [found, most] = [count, limit].map((value) => value.toLocaleString("en"));
  throw new InputError(`has ${found} ${things}; the limit is ${most}`, position);
}

/** For a reader that stops at a limit, and so has no count: `has more than the limit of 1,000 rows`. */
export function pastLimit(limit: number, things: string, position?: FilePosition): InputError {
  return new InputError(`has more than the limit of ${limit.toLocaleString("en")} ${things}`, position);
}
