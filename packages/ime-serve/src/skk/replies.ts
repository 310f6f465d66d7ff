import type { Candidate } from "@karakuri/ime";
import { encode, type SkkEncoding } from "./encoding.ts";

/** `/` and `;` are separators, `[` opens a block, and a client would run `(…)` as Lisp. */
const NEEDS_QUOTING = /[/;\p{Cc}]|^[([\]]/u;
const SLASH = Buffer.from("/");

function quoted(text: string): string {
  if (!NEEDS_QUOTING.test(text)) return text;
  const octal = (character: string): string => `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`;
  return `(concat "${text.replace(/[/;"\\\p{Cc}]/gu, octal)}")`;
}

export function candidateField({ text, description }: Candidate): string {
  return description ? `${quoted(text)};${quoted(description)}` : quoted(text);
}

/** `1/field/field/`, less the fields that the encoding cannot hold; or, with none, `4` and the key. */
export function listReply(key: Uint8Array, fields: string[], encoding: SkkEncoding): Uint8Array {
  const encoded = fields.map((field) => encode(field, encoding)).filter((bytes) => bytes !== undefined);
  if (encoded.length === 0) return Buffer.concat([Buffer.from("4"), key, Buffer.from(" \n")]);
  return Buffer.concat([Buffer.from("1/"), ...encoded.flatMap((bytes) => [bytes, SLASH]), Buffer.from("\n")]);
}
