/** Decodes the `dict` section: a trie of spellings, a trie of readings, and the tokens that join them. */

import { toKatakana } from "../../packages/ime-dictionary/src/kana.ts";
import type { Entry } from "../../packages/ime-dictionary/src/source/words.ts";
import { bitAt } from "./mozc-image.ts";

const LAST_TOKEN = 0x80;
const CRAMMED_TEXT_ID = 0x40;
const MISSPELLING = 0x10;
const HEADER_BYTES = 16;

function splitParts(section: Buffer): Buffer[] {
  const parts: Buffer[] = [];
  for (let at = 8; parts.length < 4; ) {
    const length = section.readInt32LE(at);
    parts.push(section.subarray(at + 12, at + 12 + length));
    at += 12 + Math.ceil(length / 4) * 4;
  }
  return parts;
}

/** The strings of a LOUDS trie in the order of their ids, a byte to a character. */
function readTrie(part: Buffer): string[] {
  const tree = part.subarray(HEADER_BYTES);
  const terminals = tree.subarray(part.readInt32LE(0));
  const labels = terminals.subarray(part.readInt32LE(4));
  const nodes = [""];
  for (let parent = 0, bit = 2; parent < nodes.length; bit++) {
    if (bitAt(tree, bit)) nodes.push(nodes[parent] + String.fromCharCode(labels[nodes.length]));
    else parent++;
  }
  return nodes.filter((_, node) => bitAt(terminals, node));
}

/** Readings trade these ranges of code points for one another, so that a kana takes one byte. */
const SWAPPED_RANGES = [
  { ascii: 0x01, kana: 0x3041, length: 0x1f },
  { ascii: 0x40, kana: 0x3060, length: 0x36 },
  { ascii: 0x76, kana: 0x30fb, length: 2 },
];

function unswap(code: number): number {
  for (const { ascii, kana, length } of SWAPPED_RANGES) {
    if (code >= ascii && code < ascii + length) return code - ascii + kana;
    if (code >= kana && code < kana + length) return code - kana + ascii;
  }
  return code;
}

function decodeReading(bytes: string): string {
  const characters = [...Buffer.from(bytes, "latin1").toString()];
  return String.fromCodePoint(...characters.map((character) => unswap(character.codePointAt(0) as number)));
}

function decodeText(bytes: string): string {
  const codes: number[] = [];
  let at = 0;
  const next = (): number => bytes.charCodeAt(at++);
  while (at < bytes.length) {
    const lead = next();
    if (lead < 0x4b) codes.push(0x4e00 + (lead - 1) * 256 + next());
    else if (lead < 0x9f) codes.push(0x3041 + lead - 0x4b);
    else if (lead < 0xfc) codes.push(0x30a1 + lead - 0x9f);
    else if (lead === 0xfc) codes.push(next());
    else if (lead === 0xfd) codes.push(next() * 256);
    else if (lead === 0xfe) codes.push(next() * 256 + next());
    else {
      const plane = next();
      codes.push(((plane & 0x1f) << 16) | (plane & 0x80 ? 0 : next() << 8) | (plane & 0x40 ? 0 : next()));
    }
  }
  return String.fromCodePoint(...codes);
}

/** Reads the tokens of one reading. A token may repeat the ids or the text of the one before. */
function* readTokens(data: Buffer, reading: string, texts: string[], commonIds: Buffer): Generator<Entry> {
  let at = 0;
  const take = (bytes: number): number => {
    at += bytes;
    return data.readUIntLE(at - bytes, bytes);
  };
  let [leftId, rightId, text] = [0, 0, ""];
  for (let head = 0; !(head & LAST_TOKEN); ) {
    head = take(1);
    const flags = head & CRAMMED_TEXT_ID ? 0 : head;
    if ((flags & 0x0c) === 0) {
      const pair = commonIds.readUInt32LE(4 * take(1));
      [leftId, rightId] = [pair >>> 16, pair & 0xffff];
    } else if ((flags & 0x0c) === 4) {
      const pair = take(3);
      [leftId, rightId] = [pair & 0xfff, pair >> 12];
    } else if ((flags & 0x0c) === 8) {
      leftId = rightId = take(2);
    }
    const high = take(1);
    const cost = high & 0x80 ? (high & 0x7f) * 256 : high * 256 + take(1);
    if ((flags & 3) === 0) text = texts[head & CRAMMED_TEXT_ID ? ((head & 0x3f) << 16) | take(2) : take(3)];
    else if ((flags & 3) === 1) text = reading;
    else if ((flags & 3) === 2) text = toKatakana(reading);
    // These entries turn one reading into a word that is read otherwise, which a filter must not do.
    if (!(flags & MISSPELLING)) yield { reading, text, leftId, rightId, cost };
  }
}

const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** All entries, sorted by reading. */
export function readEntries(section: Buffer): Entry[] {
  const [textTrie, tokens, readingTrie, commonIds] = splitParts(section);
  const texts = readTrie(textTrie).map(decodeText);
  const readings = readTrie(readingTrie).map(decodeReading);
  const lengths = tokens.subarray(HEADER_BYTES);
  const data = lengths.subarray(tokens.readInt32LE(0));
  const entries: Entry[] = [];
  for (let id = 0, bit = 0, offset = 0; id < readings.length; bit++) {
    if (bitAt(lengths, bit)) offset++;
    else entries.push(...readTokens(data.subarray(4 * id + offset), readings[id++], texts, commonIds));
  }
  return entries.sort(
    (a, b) => compareText(a.reading, b.reading) || a.leftId - b.leftId || compareText(a.text, b.text),
  );
}
