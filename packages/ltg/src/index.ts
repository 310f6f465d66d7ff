export { attackDamage, helpGain, reduce } from "./evaluator.ts";
export { Game, MAX_TURNS, otherSeat, type Seat } from "./game.ts";
export { IDLE_MOVE, isMove, left, type Move, right } from "./move.ts";
export { DEFAULT_TERM_LENGTH, printValue } from "./print.ts";
export { encodeMove, MAX_LINE_CHARACTERS, MoveDecoder } from "./protocol.ts";
export { LAST_SLOT, SLOT_COUNT, type SlotsView, START_VITALITY } from "./slots.ts";
export {
  CARD_NAMES,
  CARDS,
  type Card,
  IDENTITY,
  isIdentity,
  MAX_INTEGER,
  sameValue,
  type Value,
} from "./value.ts";
