import { type Converter, type Prediction, readingOf, type Segment, textOf } from "@karakuri/ime";
import { distinct, endsOf } from "../segments.ts";
import { learnCuts, recallCuts } from "./cuts.ts";
import type { History } from "./history.ts";
import type { Entry } from "./history-file.ts";
import { learnWord, recallWord } from "./words.ts";

/** Phrases worth suggesting again. Those with digits or Latin letters may be secrets, and are not kept. */
const PHRASE_READING = /^[^\p{ASCII}\p{Nd}\p{Script=Latin}]{4,40}$/u;
/** Keeps entries, and so the file, small. */
const MAX_KEY_CHARACTERS = 128;

/** The converter, corrected by what its user has chosen before. Without a history it learns nothing. */
export class LearningConverter {
  /** A commit asks again for the conversion that the user has just seen. */
  private last: { reading: string; context: string; segments: Segment[] } | undefined;

  constructor(
    readonly converter: Converter,
    private readonly history?: History,
  ) {}

  /** Takes in what other processes have learned. Suggestions come too often to look for themselves. */
  refresh(): void {
    this.history?.refresh();
  }

  /** With `boundaries` the user is cutting the reading, so remembered cuts do not apply. */
  convert(reading: string, context: string, boundaries?: number[]): Segment[] {
    const { converter, history } = this;
    if (!history) return converter.convert(reading, { boundaries, context });
    const natural = boundaries
      ? converter.convert(reading, { boundaries, context })
      : this.naturalSegments(reading, context);
    history.refresh();
    const segments = boundaries
      ? natural
      : this.cutAs(natural, recallCuts(history, natural).segments, context);
    return segments.map((segment, i) => ({
      ...segment,
      text: recallWord(history, converter, segments, i, context) ?? segment.text,
    }));
  }

  /** The user's own phrases come first. They appear unasked, so the block list holds for them too. */
  predict(prefix: string, limit: number, context: string): Prediction[] {
    const phrases = this.history?.startingWith("phrase", prefix) ?? [];
    const own = phrases
      .slice(0, limit)
      .map(([, reading, text]) => ({ reading, text }))
      .filter(({ text }) => this.converter.maySuggest(text));
    return distinct([...own, ...this.converter.predict(prefix, limit, context)]).slice(0, limit);
  }

  /** Learns from a commit. What the converter gets right unaided is left to it, since it reads the context. */
  learn(chosen: Segment[], context: string): void {
    const { converter, history } = this;
    if (!history) return;
    const natural = this.naturalSegments(readingOf(chosen), context);
    const unaided = this.cutAs(natural, chosen, context);
    const isNews = (i: number): boolean =>
      chosen[i].text !== unaided[i].text || recallWord(history, converter, unaided, i, context) !== undefined;
    const entries = [
      ...learnCuts(history, natural, chosen),
      ...chosen.flatMap((_, i) => (isNews(i) ? learnWord(chosen, i) : [])),
      ...phraseEntries({ reading: readingOf(chosen), text: textOf(chosen) }),
    ];
    history.remember(entries.filter(([, key]) => key.length <= MAX_KEY_CHARACTERS));
  }

  learnPhrase(phrase: Prediction): void {
    this.history?.remember(phraseEntries(phrase));
  }

  /** Forgets every choice that gave this text, or a phrase with it. */
  forget(text: string): void {
    this.history?.erase(([kind, , value]) =>
      kind === "stem" ? text.startsWith(value) : value.includes(text),
    );
  }

  private naturalSegments(reading: string, context: string): Segment[] {
    if (this.last?.reading !== reading || this.last.context !== context) {
      this.last = { reading, context, segments: this.converter.convert(reading, { context }) };
    }
    return this.last.segments;
  }

  private cutAs(natural: Segment[], wanted: readonly { reading: string }[], context: string): Segment[] {
    const boundaries = endsOf(wanted);
    if (String(boundaries) === String(endsOf(natural))) return natural;
    return this.converter.convert(readingOf(natural), { boundaries, context });
  }
}

function phraseEntries({ reading, text }: Prediction): Entry[] {
  return PHRASE_READING.test(reading) && !/\p{Script=Latin}/u.test(text) ? [["phrase", reading, text]] : [];
}
