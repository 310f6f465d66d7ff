import { Engine } from "../../../packages/ime/src/engine.ts";
import { Converter, readingOf, textOf } from "../../../packages/ime/src/index.ts";
import { groupSegments } from "../../../packages/ime/src/segments.ts";
import type { Case } from "./scoring.ts";

/** Shares of the lines that come out right. */
interface Typing {
  lines: number;
  alone: number;
  inContext: number;
  whole: number;
}

/** Converts each segment of a line's right text alone, and after the right text so far, as one who commits each does. */
export function typeBySegments(cases: Case[]): Typing {
  const [converter, engine] = [new Converter(), new Engine()];
  const gives = (reading: string, text: string, context = ""): boolean =>
    textOf(converter.convert(reading, { context })).normalize("NFKC") === text.normalize("NFKC");
  const lines = cases.flatMap(({ reading, accepted: [text] }) => {
    const segments = groupSegments(engine.reader.parse(text), [], engine.dictionary).map((words) => ({
      reading: readingOf(words),
      text: textOf(words),
    }));
    return segments.length > 1 && readingOf(segments) === reading ? [segments] : [];
  });
  const share = (isRight: (segments: (typeof lines)[number]) => boolean): number =>
    lines.filter(isRight).length / lines.length;
  return {
    lines: lines.length,
    alone: share((segments) => segments.every(({ reading, text }) => gives(reading, text))),
    inContext: share((segments) =>
      segments.every(({ reading, text }, i) => gives(reading, text, textOf(segments.slice(0, i)))),
    ),
    whole: share((segments) => gives(readingOf(segments), textOf(segments))),
  };
}
