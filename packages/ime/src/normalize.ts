const HALF_WIDTH_KANA = /[｡-ﾟ]+/g;
/** A kana and a voicing mark, whether combining (as macOS file names have it) or spacing. */
const MARKED_KANA = /([ぁ-ゖァ-ヺ])([\u3099-\u309c])/g;
const SPACING_TO_COMBINING = 2;
/** ヴ is typed for ゔ, which many keyboards and encodings lack, unless it is part of a katakana word. */
const LONE_KATAKANA_VU = /(?<![ァ-ヶ]ー?)ヴ(?!ー?[ァ-ヶ])|ヴ(?=[ぁぃぅぇぉゃゅょ])/g;

function joinMark(pair: string, kana: string, mark: string): string {
  const combining = mark < "゛" ? mark : String.fromCharCode(mark.charCodeAt(0) - SPACING_TO_COMBINING);
  const joined = (kana + combining).normalize("NFC");
  return joined.length === 1 ? joined : pair;
}

/** Gives each kana its one usual form, and touches nothing else. */
export function normalizeKana(text: string): string {
  return text.replace(HALF_WIDTH_KANA, (run) => run.normalize("NFKC")).replace(MARKED_KANA, joinMark);
}

/** Kana as the dictionary's readings spell it. */
export function normalizeReading(text: string): string {
  return normalizeKana(text).replace(LONE_KATAKANA_VU, "ゔ");
}

const HALF_WIDTH_FORMS = new Map(
  Array.from({ length: 0xff9f - 0xff61 + 1 }, (_, i) => String.fromCharCode(0xff61 + i)).map((half) => [
    half.normalize("NFKC"),
    half,
  ]),
);

/** Half-width forms of the katakana in a text. */
export function toHalfWidth(text: string): string {
  return text.replace(/[ァ-ー、。「」]/g, (kana) =>
    [...kana.normalize("NFD")].map((part) => HALF_WIDTH_FORMS.get(part) ?? part).join(""),
  );
}

const FULL_WIDTH_SHIFT = "！".charCodeAt(0) - "!".charCodeAt(0);

/** Full-width forms of the ASCII letters, digits and signs in a text. */
export function toFullWidth(text: string): string {
  return text.replace(/[!-~]/g, (character) =>
    String.fromCharCode(character.charCodeAt(0) + FULL_WIDTH_SHIFT),
  );
}
