/** Finds the parts of a file of notes that are not prose: code, addresses, paths and list markers. */

/** A piece of a line. */
export interface Part {
  text: string;
  isProse: boolean;
}

const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})/;
const LIST_MARKER = /(?:[-*+>・ー]|#{1,6}|\[[ xX]\]|\(?(?:\d{1,9}|[a-z]|[ivx]{1,4}|[あ-ん])[.)．）])\s+/;

const NOT_PROSE = new RegExp(
  [
    `^\\s*(?:${LIST_MARKER.source}){1,8}`,
    /``.{1,2000}?``|`[^`]*`/.source,
    // Kana after a URL is the sentence going on, unless a path, a query or a fragment has just begun.
    /\b[a-z][a-z0-9+.-]{1,15}:\/\/[!-~]*(?:(?<=[/=#_])[^\s、。」）]*)?/.source,
    /(?<!\S)(?:[~.]{0,2}\/|[A-Z]:\\)[^\s、。]*[/\\.][^\s、。]*/.source,
    // The brackets and the target of a Markdown link. Its text is prose.
    /\[(?=[^[\]]*\]\()|\]\([^()\s]*\)|\[\[[^[\]]*\]\]/.source,
    /<\/?[a-z][^<>]*>/.source,
  ].join("|"),
  "g",
);

/** Splits the lines of one file, in order: a fenced block of code spans several. */
export class MarkupScanner {
  private openFence: string | undefined;

  split(line: string): Part[] {
    const fence = FENCE.exec(line)?.[1];
    if (this.openFence === undefined && fence === undefined) return splitLine(line);
    if (this.openFence === undefined) this.openFence = fence;
    else if (fence?.startsWith(this.openFence)) this.openFence = undefined;
    return line === "" ? [] : [{ text: line, isProse: false }];
  }
}

function splitLine(line: string): Part[] {
  const parts: Part[] = [];
  let at = 0;
  for (const { 0: text, index } of line.matchAll(NOT_PROSE)) {
    parts.push({ text: line.slice(at, index), isProse: true }, { text, isProse: false });
    at = index + text.length;
  }
  parts.push({ text: line.slice(at), isProse: true });
  return parts.filter(({ text }) => text !== "");
}
