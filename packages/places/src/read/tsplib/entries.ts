import { InputError, quote } from "@karakuri/core";

const KEYWORD_LINE = /^\s*([a-z_]+)\s*(?::|\s|$)(.*)$/is;
const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
const NO_WAY = /^\s*inf\b/i;
const SIGNATURE =
  /^[ \t]*(?:(?:NODE_COORD|EDGE_WEIGHT|TOUR)_SECTION\b|(?:DIMENSION|EDGE_WEIGHT_TYPE)[ \t]*:)/im;
const SIGNATURE_CHARACTERS = 20_000;

export function looksLikeTsplib(text: string): boolean {
  return SIGNATURE.test(text.slice(0, SIGNATURE_CHARACTERS));
}

/** A keyword or a section. */
export interface Entry {
  /** In capitals. */
  name: string;
  /** The first word after the colon, in capitals. */
  value: string;
  line: number;
  /** A section's lines, from what follows its name on. */
  body: string[];
}

/** Cuts a file into its entries, which may come in any order. */
export function splitTsplib(text: string): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  let section: Entry | undefined;
  for (const [index, content] of text.split("\n").entries()) {
    const place = { line: index + 1 };
    const match = NO_WAY.test(content) ? null : KEYWORD_LINE.exec(content);
    if (!match && section) section.body.push(content);
    if (!match && (section || content.trim() === "")) continue;
    if (entries.has("EOF")) throw new InputError("goes on after EOF; expected one problem to a file", place);
    const name = match?.[1].toUpperCase() ?? "";
    const isSection = name.endsWith("_SECTION");
    if (!match || (section && !isSection && name !== "EOF" && !content.includes(":"))) {
      throw new InputError(
        `found ${quote(content.trim())}; expected ${section ? "numbers" : "KEYWORD : value"}`,
        place,
      );
    }
    if (entries.has(name) && name !== "COMMENT")
      throw new InputError(`has a second ${name}; expected one`, place);
    const value = match[2].trim().split(/\s/, 1)[0].toUpperCase();
    const entry = { name, value, ...place, body: [match[2]] };
    entries.set(name, entry);
    section = isSection ? entry : undefined;
  }
  return entries;
}

/** The numbers of a section, a line at a time. `inf` is Infinity. */
export function* numberLines(section: Entry): Generator<{ numbers: number[]; line: number }> {
  for (const [offset, content] of section.body.entries()) {
    const line = section.line + offset;
    const numbers = (content.match(/\S+/g) ?? []).map((word) => {
      if (NUMBER.test(word)) return Number(word);
      if (word.toLowerCase() === "inf") return Infinity;
      throw new InputError(`${section.name} has ${quote(word)}; expected a number`, { line });
    });
    if (numbers.length > 0) yield { numbers, line };
  }
}

/** The ids of a section, up to the -1 that ends them. */
export function* idsOf(section: Entry): Generator<{ id: number; line: number }> {
  for (const { numbers, line } of numberLines(section)) {
    for (const id of numbers) {
      if (id === -1) return;
      yield { id, line };
    }
  }
}
