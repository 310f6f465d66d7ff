/** Finds the whole lines of a file of notes that are not prose: blocks of code, formulas and front matter. */

import { LIST_MARKER } from "./markup.ts";

const FENCE = new RegExp(
  `^\\s*(?:(?!#)${LIST_MARKER}){0,8}(\`{3,}(?=[^\`]*$)|~{3,}(?=[^~]*$)|\\$\\$(?=\\s*$))`,
);
const RAW_ELEMENT = /^\s*<(pre|script|style)\b/;
const LIST_ITEM = new RegExp(`^\\s*(?![#>])${LIST_MARKER}`);
const INDENT = /^(?: {4}|\t)/;
/** Plain text indents its paragraphs too, but code seldom starts with Japanese. */
const JAPANESE_START = /^\s*[、-ー\p{Script=Han}]/u;
const FRONT_MATTER_START = /^(?:---|\+\+\+)\s*$/;
const FIELD = /^[\w-]+\s*[:=]/;
const FIELD_CONTINUED = /^(?:\s|- |#|$)/;

/** What closes the block that a line opens, if it opens one. */
function closerOf(line: string): RegExp | undefined {
  const fence = FENCE.exec(line)?.[1];
  if (fence === "$$") return /\$\$\s*$/;
  if (fence) return new RegExp(`^[\\s>]*${fence[0]}{${fence.length},}\\s*$`);
  const element = RAW_ELEMENT.exec(line)?.[1];
  return element && !line.includes(`</${element}>`) ? new RegExp(`</${element}>`) : undefined;
}

/** Takes the lines of one file, in order. It never looks ahead, so each is answered as it arrives. */
export class BlockScanner {
  private closer: RegExp | undefined;
  private frontMatter: "possible" | "opened" | "inside" | "past" = "possible";
  /** As in Markdown, indented code starts after a blank line, and an indent under a list item is not code. */
  private mayIndentCode = false;
  private inList = false;

  isVerbatim(line: string): boolean {
    if (this.closer) {
      if (this.closer.test(line)) this.closer = undefined;
      return true;
    }
    if (this.isFrontMatter(line) || this.isIndentedCode(line)) return true;
    this.closer = closerOf(line);
    return this.closer !== undefined;
  }

  /** It ends at the first line that is no field, so a file that only starts with a rule is still converted. */
  private isFrontMatter(line: string): boolean {
    if (this.frontMatter === "past") return false;
    if (this.frontMatter === "possible") {
      this.frontMatter = FRONT_MATTER_START.test(line) ? "opened" : "past";
    } else {
      const goesOn = FIELD.test(line) || (this.frontMatter === "inside" && FIELD_CONTINUED.test(line));
      this.frontMatter = goesOn ? "inside" : "past";
    }
    return this.frontMatter !== "past";
  }

  private isIndentedCode(line: string): boolean {
    if (line.trim() === "") {
      this.mayIndentCode = !this.inList;
      return false;
    }
    const isItem = LIST_ITEM.test(line);
    this.mayIndentCode &&= INDENT.test(line) && !isItem && !JAPANESE_START.test(line);
    this.inList = isItem || (this.inList && /^\s/.test(line));
    return this.mayIndentCode;
  }
}
