import { LAST_SLOT } from "./slots.ts";
import { CARD_NAMES, type Card } from "./value.ts";

/** A left move computes card(field), and a right move field(card). */
export interface Move {
  readonly side: "left" | "right";
  readonly card: Card;
  readonly slot: number;
}

/** Applies a card to a slot's field. */
export function left(card: Card, slot: number): Move {
  return { side: "left", card, slot };
}

/** Applies a slot's field to a card. */
export function right(slot: number, card: Card): Move {
  return { side: "right", card, slot };
}

export const IDLE_MOVE: Move = left("I", 0);

/** Checks what untyped code gives as a move. */
export function isMove(value: unknown): value is Move {
  const { side, card, slot } = (value ?? {}) as Move;
  const isOnSlot = Number.isInteger(slot) && slot >= 0 && slot <= LAST_SLOT;
  return isOnSlot && (side === "left" || side === "right") && CARD_NAMES.includes(card);
}
