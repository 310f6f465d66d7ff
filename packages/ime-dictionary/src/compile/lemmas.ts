import { toKatakana } from "../kana.ts";
import { kindOf } from "../parts-of-speech.ts";
import type { Headword } from "../source/headwords.ts";
import type { Entry } from "../source/words.ts";

/** Drop this many characters, then add this ending. */
type Repair = [dropped: number, ending: string];

/** EDICT files コーヒー under 珈琲. Shorter katakana match some such word by chance. */
const MIN_KATAKANA_LENGTH = 3;
/** The verbs before this id are irregular or one-grade, and end in る. */
const FIRST_GODAN_ID = 716;
const GODAN_ROWS =
  "かきくけこ がぎぐげご さしすせそ たちつてと なにぬねの ばびぶべぼ まみむめも らりるれろ わいうえお".split(
    " ",
  );
/** The plain endings behind the sound changes of 取った, 読んだ and 書いた. */
const SOUND_CHANGES: Record<string, string> = { っ: "るうつく", ん: "むぶぬ", い: "くぐる" };
const ADJECTIVE_REPAIRS: Repair[] = [0, 1, 2, 3].map((dropped) => [dropped, "い"]);
const ONE_GRADE_REPAIRS: Repair[] = [
  [0, "る"],
  [1, "る"],
];

/** EDICT lists few potential verbs, so 読め and 読める are filed under 読む. */
function potentialRepairs(text: string): Repair[] {
  const stem = text.replace(/る$/, "");
  const row = GODAN_ROWS.find((kana) => kana[3] === stem[stem.length - 1]);
  return row ? [[text.length - stem.length + 1, row[2]]] : [];
}

function repairsOf({ text, rightId }: Entry): Repair[] | undefined {
  const kind = kindOf(rightId);
  if (kind === "adjective" || kind === "dependentAdjective") return ADJECTIVE_REPAIRS;
  if (kind !== "verb") return undefined;
  if (rightId < FIRST_GODAN_ID) return [...ONE_GRADE_REPAIRS, ...potentialRepairs(text)];
  const last = text[text.length - 1];
  const endings = (SOUND_CHANGES[last] ?? "") + (GODAN_ROWS.find((row) => row.includes(last))?.[2] ?? "");
  return [[0, ""], ...[...endings].map((ending): Repair => [1, ending])];
}

/** Finds EDICT's headword for an entry of Mozc's, undoing its inflection. */
export class Lemmas {
  private readonly bySpelling = new Map<string, Headword>();
  private readonly usuallyKana = new Map<string, Headword>();

  constructor(headwords: Headword[]) {
    const keep = (map: Map<string, Headword>, key: string, headword: Headword): void => {
      if (!map.has(key) || (headword.isCommon && !map.get(key)?.isCommon)) map.set(key, headword);
    };
    const commonReadings = new Set(
      headwords.filter(({ isCommon }) => isCommon).map(({ reading }) => reading),
    );
    const commonWords = new Set(headwords.filter(({ isCommon }) => isCommon).map(({ word }) => word));
    for (const headword of headwords) {
      // いく in kana is the common 行く spelled loosely, not some rare word that is always spelled so.
      const isOutshone = commonReadings.has(headword.reading) && !commonWords.has(headword.word);
      if (isOutshone && headword.text === headword.reading) continue;
      keep(this.bySpelling, `${headword.reading}\t${headword.text}`, headword);
      if (headword.isUsuallyKana && !isOutshone) keep(this.usuallyKana, headword.reading, headword);
    }
  }

  of(entry: Entry): Headword | undefined {
    const { text, reading } = entry;
    const repairs = repairsOf(entry);
    if (!repairs) return this.find(text, reading);
    for (const [dropped, ending] of repairs) {
      const repair = (form: string): string => form.slice(0, form.length - dropped) + ending;
      const headword = dropped < text.length ? this.find(repair(text), repair(reading)) : undefined;
      if (headword?.inflects) return headword;
    }
    return undefined;
  }

  private find(text: string, reading: string): Headword | undefined {
    const isKana =
      text === reading || (reading.length >= MIN_KATAKANA_LENGTH && text === toKatakana(reading));
    return this.bySpelling.get(`${reading}\t${text}`) ?? (isKana ? this.usuallyKana.get(reading) : undefined);
  }
}
