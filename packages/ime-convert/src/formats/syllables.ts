/** Kana in Latin letters. */

export const ROMAJI_SYSTEMS = ["hepburn", "kunrei", "nihon"] as const;
export type RomajiSystem = (typeof ROMAJI_SYSTEMS)[number];

/** How とうきょう ends up: tōkyō, tôkyô, toukyou, tookyoo or tokyo. */
export const LONG_VOWELS = ["macron", "circumflex", "kana", "double", "none"] as const;
export type LongVowels = (typeof LONG_VOWELS)[number];

const VOWELS = "aiueo";
const MARKED_VOWELS = { macron: "āīūēō", circumflex: "âîûêô" };
/** Each consonant's kana, in the order of the vowels. This is the regular spelling, Nihon-shiki. */
const ROWS = `あいうえお kかきくけこ gがぎぐげご sさしすせそ zざじずぜぞ tたちつてと dだぢづでど nなにぬねの hはひふへほ bばびぶべぼ
  pぱぴぷぺぽ mまみむめも yや-ゆ-よ rらりるれろ wわゐ-ゑを v--ゔ-- ぁぃぅぇぉ yゃ-ゅ-ょ wゎ kゕ--ゖ`;
const REGULAR = new Map(
  ROWS.split(/\s+/).flatMap((row) => {
    const consonant = /^[a-z]?/.exec(row)?.[0] ?? "";
    return [...row.slice(consonant.length)].map((kana, i) => [kana, consonant + VOWELS[i]] as const);
  }),
);
const MERGED = { ぢ: "zi", づ: "zu", ゐ: "i", ゑ: "e", を: "o" };
const EXCEPTIONS: Record<RomajiSystem, Record<string, string>> = {
  nihon: {},
  kunrei: MERGED,
  hepburn: { ...MERGED, し: "shi", じ: "ji", ぢ: "ji", ち: "chi", つ: "tsu", ふ: "fu" },
};
/** The consonant of a kana before a small one, where that is not simply its own: ウィ, クァ, ツァ, ファ. */
const GLIDES: Record<string, string> = { い: "y", う: "w", く: "kw", ぐ: "gw", つ: "ts", ふ: "f" };
const SYLLABLE = /[ぁ-ゖ](?<![っん])[ぁぃぅぇぉゃゅょゎ]?|./gsu;

function spell([kana, small]: string, system: RomajiSystem): string {
  const plain = EXCEPTIONS[system][kana] ?? REGULAR.get(kana) ?? kana;
  if (small === undefined) return plain;
  const ending = REGULAR.get(small) as string;
  const [consonant, vowel] = [plain.slice(0, -1), plain.slice(-1)];
  // In なぁ and まぃ the small kana is a vowel of its own.
  if (ending === vowel || vowel === "a") return plain + ending;
  if (vowel !== "i")
    return (ending[0] === "y" && kana !== "ふ" ? consonant : (GLIDES[kana] ?? consonant)) + ending;
  return consonant + (/^(sh|ch|j)$/.test(consonant) ? "" : "y") + ending.slice(-1);
}

function lengthen(romaji: string, written: string, style: LongVowels): string {
  const vowel = romaji.slice(-1);
  if (style === "none" || /[āīūēōâîûêô]/.test(vowel)) return romaji;
  if (vowel === "" || !VOWELS.includes(vowel)) return `${romaji}-`;
  if (style === "double") return romaji + vowel;
  if (style === "kana") return romaji + (REGULAR.get(written) ?? vowel);
  return romaji.slice(0, -1) + MARKED_VOWELS[style][VOWELS.indexOf(vowel)];
}

/** Spells a run of hiragana, given both as it is written and as it is spoken. */
export function romanize(
  reading: string,
  pronunciation: string,
  system: RomajiSystem,
  style: LongVowels,
): string {
  let romaji = "";
  let before = "";
  for (const { 0: spoken, index } of pronunciation.matchAll(SYLLABLE)) {
    const written = reading.slice(index, index + spoken.length);
    if (spoken === "ー") romaji = lengthen(romaji, written, style);
    else if (spoken === "ん") romaji += "n";
    else if (spoken !== "っ") {
      // Nihon-shiki follows the kana, even for the particles は, へ and を.
      const syllable = spell(system === "nihon" ? written : spoken, system);
      if (before === "ん" && /^[aiueoy]/.test(syllable)) romaji += "'";
      if (before === "っ" && !VOWELS.includes(syllable[0])) romaji += syllable[0] === "c" ? "t" : syllable[0];
      romaji += syllable;
    }
    before = spoken;
  }
  return romaji;
}
