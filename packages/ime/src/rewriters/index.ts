import { calculator } from "./calculator.ts";
import { dates } from "./dates.ts";
import { numbers } from "./numbers.ts";
import { omikuji } from "./omikuji.ts";
import type { Rewriter } from "./rewriter.ts";
import { emoji, emoticons, symbols } from "./signs.ts";

/** In the order that their candidates are listed. */
export const REWRITERS: readonly Rewriter[] = [
  calculator,
  numbers,
  dates,
  omikuji,
  symbols,
  emoticons,
  emoji,
];
