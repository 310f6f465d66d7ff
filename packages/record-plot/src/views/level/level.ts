import { type Level, levelSchema } from "@karakuri/core/records/level";
import { group, type Markup, shifted } from "../../drawing/markup.ts";
import { showClock } from "../../drawing/text.ts";
import { type Canvas, type Caption, defineView } from "../../view.ts";
import { type Card, cardsHeight, drawCards, findingsOf } from "./cards.ts";
import { readingOf, showDb } from "./reading.ts";
import { drawSeries, type Series, seriesOf } from "./series.ts";

interface Levels {
  /** Whole recordings. A lone one shows its channels too. */
  cards: Card[];
  series: Series[];
  caption: Caption;
}

const MIN_SERIES_HEIGHT = 320;

function prepare(levels: Level[]): Levels {
  const wholes = levels.filter(({ start }) => start === undefined);
  const cards = wholes.map((level, i): Card => {
    const channels = levels.length === 1 && level.perChannel.length > 1 ? level.perChannel : [];
    return {
      name: level.tracks ? "album" : (level.name ?? `${i + 1}`),
      meters: [
        readingOf(level),
        ...channels.map((one, i) => ({ ...readingOf(one), label: `channel ${i + 1}` })),
      ],
      pass: level.pass,
      target: level.targetLufs,
      notes: [],
      ...findingsOf(level.checks, level),
    };
  });
  const series = seriesOf(levels);
  const caption =
    levels.length === 1 && wholes.length === 1 ? captionOf(wholes[0]) : captionOfSeveral(cards, series);
  return { cards, series, caption };
}

function captionOf({ name, frames, sampleRate, crest, lufs, truePeakDb }: Level): Caption {
  const stated = (db: number | null | undefined, unit: string): string | undefined =>
    typeof db === "number" ? `${showDb(db)} ${unit}` : undefined;
  return {
    title: name ?? "Level",
    facts: [
      ["length", showClock(frames / sampleRate)],
      ["crest factor", crest ?? undefined],
      ["loudness", stated(lufs, "LUFS")],
      ["true peak", stated(truePeakDb, "dBTP")],
    ],
  };
}

function captionOfSeveral(cards: Card[], series: Series[]): Caption {
  return {
    title: cards.length === 0 ? "Level over time" : "Levels",
    facts: [
      ["recordings", cards.length + series.length],
      ["failed", cards.filter(({ pass }) => pass === false).length || undefined],
    ],
  };
}

const seriesHeight = (width: number): number => Math.max(MIN_SERIES_HEIGHT, width / 2.5);

function height({ cards, series }: Levels, width: number): number {
  return (series.length > 0 ? seriesHeight(width) : 0) + (cards.length > 0 ? cardsHeight(cards, width) : 0);
}

function draw({ cards, series }: Levels, canvas: Canvas): Markup {
  if (series.length === 0) return drawCards(cards, canvas);
  if (cards.length === 0) return drawSeries(series, canvas);
  const top = Math.min(
    seriesHeight(canvas.width),
    Math.max(canvas.height / 2, canvas.height - cardsHeight(cards, canvas.width)),
  );
  const below = drawCards(cards, { ...canvas, height: canvas.height - top });
  return group(drawSeries(series, { ...canvas, height: top }), shifted(0, top, below));
}

export const levelView = defineView({
  schema: levelSchema,
  gathers: true,
  scrolls: true,
  prepare,
  caption: ({ caption }) => caption,
  height,
  draw,
});
