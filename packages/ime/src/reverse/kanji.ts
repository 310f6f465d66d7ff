import type { Dictionary } from "@karakuri/ime-dictionary";
import { isKanji } from "../search/nodes.ts";

/** The endings that turn into っ, and before which first sounds of the next kanji. */
const VOICELESS = "かきくけこさしすせそたちつてと";
const GEMINATED_BEFORE: Record<string, string> = { く: "かきくけこ", つ: VOICELESS, ち: VOICELESS };

/** What is known of single kanji, for text that the dictionary's words do not cover. */
export class Kanji {
  private readonly newForms = new Map<string, string>();
  private readonly onReadings = new Map<number, string>();
  private readonly oldForm: RegExp;
  private readings?: Map<string, string>;

  constructor(private readonly dictionary: Dictionary) {
    const { oldForms, newForms, onReadings } = dictionary.kanji;
    for (let i = 0; i < oldForms.length; i++) this.newForms.set(oldForms[i], newForms[i]);
    for (const [reading, row] of onReadings)
      for (const kanji of row) this.onReadings.set(kanji.codePointAt(0) as number, reading);
    this.oldForm = new RegExp(`[${oldForms}]`, "g");
  }

  /** The text with 温 for 溫, and so on. Its length stays. */
  inNewForms(text: string): string {
    return text.replace(this.oldForm, (kanji) => this.newForms.get(kanji) as string);
  }

  /** How the kanji at `start` is most often read in compounds. */
  onReading(text: string, start: number): string | undefined {
    return this.onReadings.get(text.codePointAt(start) as number);
  }

  /** How the two kanji at `start` would be read as a compound. */
  pairReading(text: string, start: number): string | undefined {
    if (!isKanji(text.charCodeAt(start + 1))) return undefined;
    const first = this.onReading(text, start);
    const second = text[start + 1] === "々" ? first : this.onReading(text, start + 1);
    if (!first || !second) return undefined;
    const geminates = first.length > 1 && GEMINATED_BEFORE[first[first.length - 1]]?.includes(second[0]);
    return (geminates ? `${first.slice(0, -1)}っ` : first) + second;
  }

  /** Whether a kanji can be read so. */
  isRead(kanji: string, reading: string): boolean {
    this.readings ??= new Map(this.dictionary.tables.singleKanji);
    return this.readings.get(reading)?.includes(kanji) ?? false;
  }
}
