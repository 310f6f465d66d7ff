import { normalizeKana } from "../normalize.ts";

/** Characters that are only another encoding of a common one, as text from PDFs, Macs and old systems has. */
const ENCODED_FORMS = [
  /[｡-ﾝ][ﾞﾟ]?|[ぁ-ゖァ-ヺ][\u3099-\u309cﾞﾟ]/,
  // Kana with a mark that repeats it.
  /[ぁ-ゖァ-ヺ][ゝゞヽヾ]/,
  // A kanji with a choice of glyph; Kangxi radicals; compatibility ideographs.
  /\p{Script=Han}\p{Variation_Selector}|[\u2f00-\u2fd5\uf900-\ufaff\u{2f800}-\u{2fa1d}]/u,
];
const ENCODED = new RegExp(ENCODED_FORMS.map(({ source }) => source).join("|"), "gu");

function plainForm(encoded: string): string {
  const [first, second] = encoded;
  if (/\p{Script=Han}/u.test(first)) return first.normalize("NFKC");
  if (!/[ゝゞヽヾ]/.test(encoded)) return normalizeKana(encoded);
  const [unvoiced] = first.normalize("NFD");
  const repeat = normalizeKana(/[ゞヾ]/.test(second) ? `${unvoiced}\u3099` : unvoiced);
  return first + repeat[0];
}

export function inPlainForms(text: string): string {
  return text.replace(ENCODED, plainForm);
}

/** For each offset into `inPlainForms(text)`, and for its end, the offset into `text`. */
export function sourceOffsets(text: string): number[] {
  const offsets: number[] = [];
  let at = 0;
  for (const { 0: encoded, index } of text.matchAll(ENCODED)) {
    while (at < index) offsets.push(at++);
    const { length } = plainForm(encoded);
    for (let i = 0; i < length; i++) offsets.push(index + Math.min(i, encoded.length));
    at += encoded.length;
  }
  while (at <= text.length) offsets.push(at++);
  return offsets;
}
