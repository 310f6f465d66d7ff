/** Finds the parts of a line that are not prose: code, addresses, paths and list markers. */

/** A piece of a line. */
export interface Part {
  text: string;
  isProse: boolean;
}

const ORDINAL = /\(?(?:\d{1,9}|[A-Za-z]|[ivx]{1,4}|[あ-ん])[.)．）]/.source;
/** A bullet, a number, a check box, or the sign of a heading or a quotation, with the space after it. */
export const LIST_MARKER = `(?:[-*+>・ー]|#{1,6}|\\[[ xX]\\]|${ORDINAL})\\s+`;

/** A character of a name or an address. Japanese has no spaces, so its punctuation ends one too. */
const NAME = /[^\s、。「」（）"<>`[\]]/.source;
const JAPANESE = /[ぁ-ヺー\p{Script=Han}]/u.source;
const ROOT = /(?:[~.]{1,2}\/|\/[\w.-]+\/|[A-Za-z]:\\|\\\\)/.source;
const EXTENSION = /\.[A-Za-z][A-Za-z\d]{0,4}(?![\w/\\-]|\.\w)/.source;
/** The rest of a path with no extension. Kana after a Latin name is the sentence going on. */
const LAST_NAMES = `(?:${NAME}*[/\\\\])?(?:[\\w.-]+|${NAME}*)`;
/** Kana after a URL is the sentence going on, unless a path, a query or a fragment has just begun. */
const URL_TAIL = /[!-~]*(?:(?<=[/=#_])[^\s、。」）]*)?/.source;

const LINE_STARTS = [
  // A shell prompt, and the definition of a link.
  /\$ .*|\[(?!\^)[^[\]]+\]:\s*(?=\S*[/.#]\S)\S+(?:\s+["'(].*)?$/.source,
  `(?:${LIST_MARKER}){1,8}`,
  /\d{1,3}[.)](?=[a-z]{2})/.source,
].map((start) => `^\\s*(?:${start})`);

const CODE = [
  /``.{1,2000}?``|`[^`]*`/,
  /<(?<tag>code|kbd|samp|pre|script|style)\b[^<>]*>.{0,2000}?<\/\k<tag>>|<\/?[a-z][^<>]*>/,
  // Formulas, but not two prices.
  /\$(?! )[ -#%-~]+(?<! )\$(?!\d)/,
].map(({ source }) => source);

/** All of a Markdown link but its text, which is prose. */
const LINKS = [
  /!?\[(?=[^[\]]*\][([])/,
  /\]\((?:[^()]|\([^()]*\)){0,2000}\)|\]\[[^[\]]*\]/,
  /\[\[[^[\]]*\]\]|\[\^[^[\]]*\]:?/,
].map(({ source }) => source);

const ADDRESSES = [
  `\\b[A-Za-z][A-Za-z\\d+.-]{1,15}://${URL_TAIL}`,
  `(?<![\\w.-])[a-z\\d-]+(?:\\.[a-z\\d-]+){0,8}\\.[a-z]{2,}(?=/)${URL_TAIL}`,
  // Mentions and tags. A line that starts with # is likelier a heading.
  `(?<!\\S)(?:@|(?<=\\s)#(?!#))${NAME}+`,
];

/** A slash inside a sentence may only mean "or", so a path must start at a root or end in an extension. */
const PATHS = [
  // In quotes it may hold spaces.
  /"(?:[~.]{0,2}\/|[A-Za-z]:\\|\\\\)[^"]*"/.source,
  `(?:(?<!${NAME})/|(?<![!-~])${ROOT})(?:${NAME}*?${EXTENSION}|${LAST_NAMES})`,
  `(?:(?<![!-~])[\\w.-]+|(?<!${NAME})${JAPANESE}+)[/\\\\]${NAME}{1,200}?${EXTENSION}`,
  // A file or a mailbox with a Japanese name. Only a space or a sign shows where that starts.
  `(?<!${NAME})(?:[\\w-]|${JAPANESE})*${JAPANESE}[\\d_-]{0,20}(?:@[\\w.-]+?)?${EXTENSION}`,
];

const NOT_PROSE = new RegExp([...LINE_STARTS, ...CODE, ...LINKS, ...ADDRESSES, ...PATHS].join("|"), "gu");

export function splitLine(line: string): Part[] {
  const parts: Part[] = [];
  let at = 0;
  for (const { 0: text, index } of line.matchAll(NOT_PROSE)) {
    parts.push({ text: line.slice(at, index), isProse: true }, { text, isProse: false });
    at = index + text.length;
  }
  parts.push({ text: line.slice(at), isProse: true });
  return parts.filter(({ text }) => text !== "");
}
