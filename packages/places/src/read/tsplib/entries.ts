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
  /** A section's text, from what follows its name on. */
  body: string;
}

/** One at a time, since a million lines at once take several times the memory of their text. */
function* eachLine(text: string, first: number): Generator<{ content: string; line: number; end: number }> {
  for (let start = 0, line = first; start <= text.length; line++) {
    const found = text.indexOf("\n", start);
    const end = found < 0 ? text.length : found;
    yield { content: text.slice(start, end), line, end };
    start = end + 1;
  }
}

/** Cuts a file into its entries, which may come in any order. */
export function splitTsplib(text: string): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  let section: Entry | undefined;
  let bodyStart = 0;
  for (const { content, line, end } of eachLine(text, 1)) {
    const place = { line };
    const match = NO_WAY.test(content) ? null : KEYWORD_LINE.exec(content);
    if (!match && section) section.body = text.slice(bodyStart, end);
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
    const entry = { name, value, ...place, body: match[2] };
    bodyStart = end - match[2].length;
    entries.set(name, entry);
    section = isSection ? entry : undefined;
  }
  return entries;
}

/** The numbers of a section, a line at a time. `inf` is Infinity. */
export function* numberLines(section: Entry): Generator<{ numbers: number[]; line: number }> {
  for (const { content, line } of eachLine(section.body, section.line)) {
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
