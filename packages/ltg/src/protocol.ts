import { InputError, type Line, quote } from "@karakuri/core";
import type { Move } from "./move.ts";
import { LAST_SLOT } from "./slots.ts";
import { CARD_NAMES, type Card } from "./value.ts";

/** No line of the protocol is longer than `attack`; the rest is room for white space. */
export const MAX_LINE_CHARACTERS = 1000;

const CARD_BY_NAME = new Map<string, Card>(CARD_NAMES.map((card) => [card, card]));

/** The three lines that the contest's protocol has for a move. */
export function encodeMove({ side, card, slot }: Move): string {
  return side === "left" ? `1\n${card}\n${slot}\n` : `2\n${slot}\n${card}\n`;
}

function parseSide(word: string, line: number): Move["side"] {
  if (word === "1") return "left";
  if (word === "2") return "right";
  throw new InputError(`a move begins with ${quote(word)}; expected 1 or 2 on a line of its own`, { line });
}

function parseCard(word: string, line: number): Card {
  const card = CARD_BY_NAME.get(word);
  if (card) return card;
  const meant = CARD_NAMES.find((name) => name.toLowerCase() === word.toLowerCase());
  const wanted = meant ? `${meant} (names are case-sensitive)` : `one of ${CARD_NAMES.join(", ")}`;
  throw new InputError(`the card is ${quote(word)}; expected ${wanted}`, { line });
}

function parseSlot(word: string, line: number): number {
  const slot = Number(word);
  if (slot <= LAST_SLOT && /^\d+$/.test(word)) return slot;
  throw new InputError(`the slot is ${quote(word)}; expected 0 to ${LAST_SLOT}`, { line });
}

/** Puts moves together from lines as they arrive, and refuses a bad line at once. Blank lines mean nothing. */
export class MoveDecoder {
  private side: Move["side"] | undefined;
  private card: Card | undefined;
  private slot: number | undefined;
  private lastLine = 0;

  /** Returns the move that this line completes, if any. */
  push({ text, number }: Line): Move | undefined {
    const word = text.trim();
    if (word === "") return undefined;
    this.lastLine = number;
    if (this.side === undefined) this.side = parseSide(word, number);
    else if (this.wantsCard) this.card = parseCard(word, number);
    else this.slot = parseSlot(word, number);

    const { side, card, slot } = this;
    if (card === undefined || slot === undefined) return undefined;
    this.side = this.card = this.slot = undefined;
    return { side, card, slot };
  }

  /** Refuses an end of input in the middle of a move. */
  end(): void {
    if (this.side === undefined) return;
    const wanted = this.wantsCard ? "card" : "slot";
    throw new InputError(`the last move is cut short; expected its ${wanted}`, { line: this.lastLine });
  }

  private get wantsCard(): boolean {
    return this.side === "left" ? this.card === undefined : this.slot !== undefined;
  }
}
