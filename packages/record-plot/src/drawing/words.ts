import type { Canvas, View } from "../view.ts";
import { MARGIN, noteOfRest, shareOut } from "./chart.ts";
import { group, type Markup } from "./markup.ts";
import { type Area, rectangle } from "./shapes.ts";
import { label, textWidth } from "./text.ts";
import { mix, type Theme } from "./theme.ts";

export interface WordList {
  heading?: string;
  words: string[];
  /** The list's full length, of which `words` may be only the start. */
  count: number;
  /** The colour of the word that is this far along the list. */
  colour(theme: Theme, fraction: number): string;
  /** Joins each word to the next. */
  linked?: boolean;
}

/** No picture or page has room for more. */
export const MAX_LISTED_WORDS = 5000;

const SIZE = 15;
const CHIP = { height: 30, padding: 11, gap: 12, maxWidth: 300 };
const PITCH = 40;

/** Sets words in lines, as far as `lineCount` allows. */
function flow(words: string[], width: number, lineCount: number): Area[] {
  const chips: Area[] = [];
  let [x, line] = [0, 0];
  for (const word of words) {
    const own = Math.min(textWidth(word, SIZE) + 2 * CHIP.padding, CHIP.maxWidth, width);
    if (x + own > width) [x, line] = [0, line + 1];
    if (line >= lineCount) break;
    chips.push({ x: MARGIN + x, y: line * PITCH, width: own, height: CHIP.height });
    x += own + CHIP.gap;
  }
  return chips;
}

const linesOf = (chips: Area[]): number => (chips.at(-1)?.y ?? -PITCH) / PITCH + 1;

function wantedLines({ heading, words, count }: WordList, width: number): number {
  const extras = [heading !== undefined, count > words.length].filter(Boolean).length;
  return extras + linesOf(flow(words, width - 2 * MARGIN, Infinity));
}

function drawList(list: WordList, top: number, lineCount: number, { width, theme }: Canvas): Markup {
  const { heading, words, count, linked } = list;
  const headingLines = heading === undefined ? 0 : 1;
  const isWhole = count === words.length && wantedLines(list, width) <= lineCount;
  const chips = flow(words, width - 2 * MARGIN, lineCount - headingLines - (isWhole ? 0 : 1));
  const first = top + headingLines * PITCH;
  const drawn = chips.map((chip, i) => {
    const [colour, y] = [list.colour(theme, i / chips.length), first + chip.y];
    const middle = y + CHIP.height / 2;
    const style = {
      fill: theme.ink,
      size: SIZE,
      anchor: "middle",
      maxWidth: chip.width - 2 * CHIP.padding,
    } as const;
    return [
      linked &&
        i < count - 1 &&
        rectangle({ x: chip.x + chip.width, y: middle - 1, width: CHIP.gap, height: 2 }, { fill: colour }),
      rectangle({ ...chip, y }, { fill: mix(colour, theme.paper, 0.86), stroke: colour, rx: 9 }),
      label(words[i], [chip.x + chip.width / 2, middle], style),
    ];
  });
  return group(
    heading !== undefined &&
      label(heading, [MARGIN, top + PITCH / 2], { fill: theme.ink, size: SIZE, bold: true }),
    drawn,
    noteOfRest(count - chips.length, MARGIN, first + linesOf(chips) * PITCH + CHIP.height / 2, theme),
  );
}

function drawLists(lists: WordList[], canvas: Canvas): Markup {
  const wanted = lists.map((list) => wantedLines(list, canvas.width));
  const granted = shareOut(wanted, (canvas.height - MARGIN) / PITCH).map(Math.floor);
  let top = MARGIN / 2;
  return group(
    lists.map((list, i) => {
      top += (granted[i - 1] ?? 0) * PITCH;
      return drawList(list, top, granted[i], canvas);
    }),
  );
}

/** The half of a view that shows its subject as lists of words. */
export function asWords<Subject>(
  listsOf: (subject: Subject) => WordList[],
): Pick<View<never, Subject>, "scrolls" | "height" | "draw"> {
  return {
    scrolls: true,
    height: (subject, width) =>
      listsOf(subject).reduce((sum, list) => sum + wantedLines(list, width) * PITCH, MARGIN),
    draw: (subject, canvas) => drawLists(listsOf(subject), canvas),
  };
}
