export { InputError } from "@karakuri/core";
export {
  type Card,
  encodeMove,
  Game,
  isIdentity,
  left,
  type Move,
  printValue,
  right,
  type Seat,
  type SlotsView,
  type Value,
} from "@karakuri/ltg";
export { type Board, SlotLost } from "./board.ts";
export { type DuelOptions, duel } from "./duel.ts";
export { PLAYERS } from "./players/index.ts";
export { asLongAs, type Player, type Rule, retrying, type Strategy } from "./scheduler.ts";
export { build } from "./terms/build.ts";
export { compile, type Step } from "./terms/compile.ts";
export { compose, delay, type Term, type Via, via } from "./terms/term.ts";
