import { type RomajiTable, type Slot, slotsOf } from "@karakuri/ime";

/** A romaji table, and whether it is the default one, whose ambiguities and look-alikes are known. */
export interface Keyboard {
  table: RomajiTable;
  isStandard: boolean;
}

const OPENERS = /^[("'“‘*（]*/;
/** Numbers, ellipses, strike-through and brackets that pair with another word's keep signs that the table would change. */
const VERBATIM = /(\d+(?:[-.,:/]\d+)*|\.{2,}|~~|\[(?![^[\]]*\])|(?<!\[[^[\]]{0,200})\])/;
/** What the table must not leave in a word: Latin letters, and ASCII signs other than those that close one. */
const LEFT_OVER = /\p{Script=Latin}|\p{M}(?<!\ufe0f)|(?![!?)"'*:;])[ -~]|[)"'*:;][ぁ-ヺ]/u;

const NOT_ROMAJI = [
  /[A-Zぁ-ヺｦ-ﾟ\p{Script=Han}]/u,
  // Options, hidden files and home folders.
  /^[-.,~]/,
  // Names of files and hosts, and abbreviations: sushi.io, i.e.
  /[a-z]\.[a-z]{1,3}(?![a-z])/,
  // Minutes, which would be 民.
  /\dmin\b/,
  // Versions, hashes and exponents: sha256, e2e, 1e3.
  /[a-z]\d+[^a-z\d]*$|^(?=\D*\d)(?!.*[a-z]{2})/,
];

export function fixedSlot(kana: string): Slot {
  return [{ kana, cost: 0 }];
}

function readKeys(keys: string, { table, isStandard }: Keyboard, inSentence: boolean): Slot[] {
  return isStandard ? slotsOf(keys, table, inSentence) : [...table.transliterate(keys)].map(fixedSlot);
}

/** The ways to read a word that stands between spaces, or undefined if it is not wholly romaji. */
export function readWord(word: string, keyboard: Keyboard, inSentence: boolean): Slot[] | undefined {
  const opener = OPENERS.exec(word)?.[0] ?? "";
  const body = word.slice(opener.length).replace(/(?<=n)’(?=[aiueoy])/g, "'");
  if (NOT_ROMAJI.some((pattern) => pattern.test(body))) return undefined;
  // Splitting puts keys at the even places and verbatim text at the odd ones.
  const pieces = body
    .split(VERBATIM)
    .map((piece, i) => (i % 2 === 0 ? readKeys(piece, keyboard, inSentence) : [fixedSlot(piece)]));
  const kana = pieces.flatMap((slots, i) => (i % 2 === 0 ? slots.map(([first]) => first.kana) : [])).join("");
  if (!/[ぁ-・\p{Script=Han}]/u.test(kana) || LEFT_OVER.test(kana)) return undefined;
  return [...(opener === "" ? [] : [fixedSlot(opener)]), ...pieces.flat()];
}
