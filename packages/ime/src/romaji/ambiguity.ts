import { systemUsage } from "@karakuri/ime-dictionary";
import type { RomajiTable } from "./table.ts";

/** One way to read some keys, and how much less likely it is than the table's, in dictionary cost. */
interface Alternative {
  kana: string;
  cost: number;
}

/** The ways to read one piece of a word. The first is the default. */
export type Slot = Alternative[];

/** `onna`: people who learned Hepburn write ん and then な so. */
const DOUBLE_N_COST = 500;
/** `kinyoubi`: the apostrophe of `kin'youbi` is often left out before y, and less often before a vowel. */
const N_BEFORE_Y_COST = 2000;
const N_BEFORE_VOWEL_COST = 3000;
/** Hepburn writes づ and ぢ as it does ず and じ. */
const VOICED_TWIN_COST = 2500;
/** Hepburn writes the particles は, を and へ as they sound. */
const PARTICLE_COST = 1500;
/** Hepburn joins words with the hyphen that the table reads as ー: `kin-en`, `tanaka-san`. */
const JOINING_HYPHEN_COST = 500;
const LONG_VOWEL_COST = 300;

const LONG_VOWELS: Record<string, string> = { a: "あー", i: "いー", u: "うー", e: "えいー", o: "うおー" };
const PARTICLES: Record<string, string> = { wa: "は", o: "を", e: "へ" };

/** These end in the particle, but the dictionary also knows them as they sound, so it cannot decide. */
const GREETING = /^ko(n+'?nichi|[nm]+ban+)wa[^a-z]*$/;

const AMBIGUOUS = new RegExp(
  [
    "(?<![nx])(?<ns>n+)(?<syllable>y?[aiueo])",
    "(?<=[aiueo])mm(?<afterM>y?[aiueo])",
    "-(?<joined>(?<=n-)y?[aiueo]|(?:san|sama|kun|chan|sensei)(?![a-z-]))",
    "(?<![zjd])(?<twin>zu|ji)",
    "(?<=(?<vowel>[aiueo]))[\\u0304\\u0302]",
    "(?<particle>(?<=^|[aiueon\\u0304])wa|^[oe])(?=[^a-z\\u0304\\u0302-]*$)",
  ].join("|"),
  "g",
);

function alternativesOf(match: RegExpExecArray, table: RomajiTable, inSentence: boolean): Slot {
  const { ns, syllable, afterM, joined, twin, vowel, particle } = match.groups as Record<
    string,
    string | undefined
  >;
  const read = (keys: string, cost: number): Alternative => ({ kana: table.transliterate(keys), cost });
  if (vowel)
    return [...LONG_VOWELS[vowel]].map((kana, rank) => ({ kana, cost: rank === 0 ? 0 : LONG_VOWEL_COST }));
  const plain = read(match[0], 0);
  if (particle && GREETING.test(match.input)) return [{ kana: PARTICLES[particle], cost: 0 }];
  if (particle) return inSentence ? [plain, { kana: PARTICLES[particle], cost: PARTICLE_COST }] : [plain];
  if (afterM) return [read(`n'm${afterM}`, 0), plain];
  if (joined) return [plain, read(joined, JOINING_HYPHEN_COST)];
  if (twin) return [plain, read(twin === "zu" ? "du" : "di", VOICED_TWIN_COST)];
  if (match.index === 0 || (ns !== "n" && ns !== "nn")) return [plain];
  if (ns === "nn") return [plain, read(`n'n${syllable}`, DOUBLE_N_COST)];
  return [plain, read(`n'${syllable}`, syllable?.startsWith("y") ? N_BEFORE_Y_COST : N_BEFORE_VOWEL_COST)];
}

/**
 * Splits a romaji word into pieces, each with every kana that its keys could mean under the default table.
 * Only a word `inSentence` can be or end in a particle.
 */
export function slotsOf(word: string, table: RomajiTable, inSentence: boolean): Slot[] {
  const keys = word.replace(/[āīūēōâîûêô]/g, (vowel) => vowel.normalize("NFD"));
  const slots: Slot[] = [];
  let at = 0;
  const addPlain = (end: number): void => {
    for (const kana of table.transliterate(keys.slice(at, end))) slots.push([{ kana, cost: 0 }]);
  };
  for (const match of keys.matchAll(AMBIGUOUS)) {
    addPlain(match.index);
    slots.push(alternativesOf(match, table, inSentence));
    at = match.index + match[0].length;
  }
  addPlain(keys.length);
  return slots;
}

/** Whether a word that is valid romaji is also English, as `note` and `make` are. */
export function isEnglish(word: string): boolean {
  return systemUsage().isEnglish(word);
}
