import { type Candidate, type Prediction, readingOf, type Segment, textOf } from "@karakuri/ime";
import type { LearningConverter } from "../history/learning-converter.ts";
import { candidatesAt, distinct, endsOf, isFleeting } from "../segments.ts";
import type { Menu, Preedit } from "./screen.ts";

export const PAGE_SIZE = 9;

/** A reading that has been cut into segments, and the user's choice for each. */
export class Conversion {
  private focus = 0;
  private showsMenu = false;
  /** Candidates are listed only for the segments that the user stops to change. */
  private readonly listed = new WeakMap<Segment, Candidate[]>();
  private predictions: Prediction[] = [];

  constructor(
    private readonly learner: LearningConverter,
    /** The text before the reading. */
    private readonly context: string,
    private segments: Segment[],
  ) {}

  /** One segment, whose candidates are the ways to go on from a reading. */
  static predict(learner: LearningConverter, context: string, reading: string, limit: number): Conversion {
    const predictions = distinct([...learner.predict(reading, limit, context), { reading, text: reading }]);
    const segment = { reading, text: predictions[0].text, ending: "", candidates: [] };
    const conversion = new Conversion(learner, context, [segment]);
    conversion.predictions = predictions;
    conversion.listed.set(
      segment,
      predictions.map(({ text }) => ({ text })),
    );
    conversion.showsMenu = true;
    return conversion;
  }

  /** The segment in focus, and where it lies in the reading. */
  get focused(): { reading: string; text: string; start: number; end: number } {
    const { reading, text } = this.segments[this.focus];
    const end = endsOf(this.segments)[this.focus];
    return { reading, text, start: end - reading.length, end };
  }

  get preedit(): Preedit {
    const segments = this.segments.map(({ reading, text }) => ({ reading, text }));
    return { segments, focus: this.focus, cursor: [...textOf(segments)].length };
  }

  get menu(): Menu | undefined {
    if (!this.showsMenu) return undefined;
    const { candidates, index } = this.choices();
    const first = index - (index % PAGE_SIZE);
    const kind = this.predictions.length > 0 ? "prediction" : "conversion";
    return {
      kind,
      page: candidates.slice(first, first + PAGE_SIZE),
      first,
      focus: index,
      size: candidates.length,
    };
  }

  moveFocus(step: number): void {
    this.focus = Math.max(0, Math.min(this.segments.length - 1, this.focus + step));
    this.showsMenu = false;
  }

  stepCandidate(step: number): void {
    const { candidates, index } = this.choices();
    this.segments[this.focus].text = candidates[wrap(index + step, candidates.length)].text;
    this.showsMenu = true;
  }

  turnPage(step: number): void {
    const { candidates, index } = this.choices();
    const page = wrap(Math.floor(index / PAGE_SIZE) + step, Math.ceil(candidates.length / PAGE_SIZE));
    this.stepCandidate(page * PAGE_SIZE - index);
  }

  /** Takes a digit as the number of a candidate on the open page. Returns whether it was one. */
  pickByDigit(key: string): boolean {
    const page = /^[1-9]$/.test(key) ? this.menu?.page : undefined;
    if (page) this.choose(page[Number(key) - 1]?.text ?? this.focused.text);
    return page !== undefined;
  }

  choose(text: string): void {
    this.segments[this.focus].text = text;
    this.showsMenu = false;
  }

  /** Moves the end of the segment in focus by one character. The choices before it stay. */
  resize(step: 1 | -1): void {
    const reading = readingOf(this.segments);
    const { start } = this.focused;
    const rest = [...reading.slice(start)];
    const size = [...this.focused.reading].length + step;
    if (size < 1 || size > rest.length) return;
    const kept = this.segments.slice(0, this.focus);
    const boundaries = [...endsOf(kept), start + rest.slice(0, size).join("").length];
    this.segments = [...kept, ...this.learner.convert(reading, this.context, boundaries).slice(this.focus)];
    this.predictions = [];
    this.showsMenu = false;
  }

  /** Makes this agree with what the user sees. */
  restore({ segments, focus = 0 }: Preedit): void {
    const reading = readingOf(this.segments);
    if (readingOf(segments) !== reading) return;
    const boundaries = endsOf(segments);
    if (String(boundaries) !== String(endsOf(this.segments))) {
      this.segments = this.learner.convert(reading, this.context, boundaries);
    }
    if (this.segments.length !== segments.length) return;
    for (const [i, segment] of this.segments.entries()) segment.text = segments[i].text;
    this.focus = Math.min(focus, segments.length - 1);
  }

  /** Gives the chosen text, and learns from it. */
  commit(): string {
    const text = textOf(this.segments);
    const prediction = this.predictions.find((offered) => offered.text === text);
    if (prediction) this.learner.learnPhrase(prediction);
    else if (!this.segments.some((segment) => this.holdsFleeting(segment)))
      this.learner.learn(this.segments, this.context);
    return text;
  }

  private holdsFleeting(segment: Segment): boolean {
    const chosen = this.listed.get(segment)?.find(({ text }) => text === segment.text);
    return chosen !== undefined && isFleeting(chosen);
  }

  /** The candidates of the segment in focus, and the place of its text among them. */
  private choices(): { candidates: Candidate[]; index: number } {
    const segment = this.segments[this.focus];
    const isChosen = ({ text }: Candidate): boolean => text === segment.text;
    let candidates = this.listed.get(segment);
    if (!candidates?.some(isChosen)) {
      const others =
        candidates ?? candidatesAt(this.learner.converter, this.segments, this.focus, this.context);
      candidates = distinct([others.find(isChosen) ?? { text: segment.text }, ...others]);
      this.listed.set(segment, candidates);
    }
    return { candidates, index: candidates.findIndex(isChosen) };
  }
}

function wrap(index: number, count: number): number {
  return (index + count) % count;
}
