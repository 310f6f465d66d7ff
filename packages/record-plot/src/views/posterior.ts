import { posteriorSchema } from "@karakuri/core/records/posterior";
import { barsHeight, drawBars } from "../drawing/bars.ts";
import { MARGIN, noteOfRest, rowsThatFit } from "../drawing/chart.ts";
import { type Key, legend } from "../drawing/legend.ts";
import { group, type Markup, tooltip } from "../drawing/markup.ts";
import { tellApart } from "../drawing/names.ts";
import { type Area, extent, rectangle } from "../drawing/shapes.ts";
import { label, showNumber, textWidth } from "../drawing/text.ts";
import { inkOn, THEMES, type Theme } from "../drawing/theme.ts";
import { lenient, type RecordOf } from "../lenient.ts";
import { type Canvas, type Caption, defineView, type Table } from "../view.ts";

const schema = lenient(posteriorSchema, ["evidence"]);
type Posterior = RecordOf<typeof schema>;

interface Belief {
  evidence: string;
  /** Each class and its probability, likeliest first. Impossible evidence has none. */
  classes: [name: string, probability: number][];
}

interface Beliefs {
  title: string;
  beliefs: Belief[];
}

const ROW = { least: 26, most: 48 };

const percent = (probability: number): string => `${showNumber(100 * probability, 1)}%`;

function beliefOf(evidence: string, probabilities: Posterior["probabilities"]): Belief {
  return { evidence, classes: Object.entries(probabilities ?? {}).sort(([, a], [, b]) => b - a) };
}

/** A lone posterior that is explained becomes a belief after each piece of evidence. */
function prepare(posteriors: Posterior[]): Beliefs {
  const [{ name = "Posterior", explanation }] = posteriors;
  const beliefs =
    posteriors.length === 1 && explanation?.length
      ? explanation.map((step) => beliefOf(step.evidence, step.probabilities))
      : posteriors.map(({ evidence, probabilities }, i) =>
          beliefOf(evidence ? evidence.join(" ") || "(prior)" : `#${i + 1}`, probabilities),
        );
  return { title: name, beliefs };
}

/** The classes that weigh most get a colour each. */
function keysOf(beliefs: Belief[], theme: Theme): Key[] {
  const weights = new Map<string, number>();
  for (const [name, probability] of beliefs.flatMap(({ classes }) => classes)) {
    weights.set(name, (weights.get(name) ?? 0) + probability);
  }
  const heaviest = [...weights].sort(([, a], [, b]) => b - a).slice(0, theme.series.length);
  return heaviest.map(([name], i) => [name, theme.series[i]]);
}

function drawStack({ classes }: Belief, keys: Key[], track: Area, theme: Theme): Markup {
  const middle = track.y + track.height / 2;
  const probabilities = new Map(classes);
  let { x } = track;
  const parts = keys.map(([name, fill]) => {
    const probability = probabilities.get(name) ?? 0;
    const part = { ...track, x, width: probability * track.width - 1.5 };
    x += probability * track.width;
    const text = [`${name} ${percent(probability)}`, percent(probability)].find(
      (words) => textWidth(words) + 16 < part.width,
    );
    return [
      part.width > 0 && rectangle(part, { fill, rx: 3 }, tooltip(`${name} ${percent(probability)}`)),
      text !== undefined && label(text, [part.x + 8, middle], { fill: inkOn(fill) }),
    ];
  });
  return group(
    rectangle(track, { fill: theme.panel, rx: 3 }),
    parts,
    classes.length === 0 && label("impossible", [track.x + 8, middle], { fill: theme.alert }),
  );
}

function drawStacks(all: Belief[], { width, height, theme }: Canvas): Markup {
  const keys = keysOf(all, theme);
  const key = legend(keys, width - 2 * MARGIN, theme);
  const top = key.height + MARGIN;
  const room = height - top - MARGIN;
  const beliefs = rowsThatFit(all, room, ROW.least);
  const pitch = beliefs.length < all.length ? ROW.least : Math.min(room / beliefs.length, ROW.most);
  const maxWidth = Math.min(extent(beliefs.map(({ evidence }) => textWidth(evidence)))[1], width / 3);
  const span = { x: MARGIN + maxWidth + 14, width: width - 2 * MARGIN - maxWidth - 14 };
  const names = tellApart(
    beliefs.map(({ evidence }) => evidence),
    maxWidth,
  );
  return group(
    key.at(MARGIN, MARGIN / 2),
    beliefs.map((belief, i) => [
      label(names[i], [MARGIN, top + (i + 0.5) * pitch], { fill: theme.ink }),
      drawStack(belief, keys, { ...span, y: top + (i + 0.14) * pitch, height: 0.72 * pitch }, theme),
    ]),
    noteOfRest(all.length - beliefs.length, span.x, top + (beliefs.length + 0.5) * pitch, theme),
  );
}

function draw({ beliefs }: Beliefs, canvas: Canvas): Markup {
  if (beliefs.length > 1) return drawStacks(beliefs, canvas);
  const [colour] = canvas.theme.series;
  return drawBars(
    beliefs[0].classes.map(([name, share]) => ({ name, share, value: percent(share), colour })),
    canvas,
  );
}

function height({ beliefs }: Beliefs, width: number): number {
  if (beliefs.length === 1) return barsHeight(beliefs[0].classes.length);
  const key = legend(keysOf(beliefs, THEMES.light), width - 2 * MARGIN, THEMES.light);
  return key.height + beliefs.length * ROW.most + 2 * MARGIN;
}

function figures({ beliefs }: Beliefs): Table {
  return {
    columns: [{ heading: "Evidence" }, { heading: "Class" }, { heading: "Probability", numeric: true }],
    rows: beliefs.flatMap(({ evidence, classes }) =>
      classes.map(([name, probability]) => ({ cells: [evidence, name, `${probability}`] })),
    ),
  };
}

function caption({ title, beliefs }: Beliefs): Caption {
  if (beliefs.length > 1) return { title, facts: [["posteriors", beliefs.length]] };
  const [{ evidence, classes }] = beliefs;
  return {
    title,
    facts: [
      ["likeliest", classes[0]?.[0]],
      ["given", evidence],
    ],
    alert: classes.length === 0 ? "The evidence rules out every class." : undefined,
  };
}

export const posteriorView = defineView({
  schema,
  gathers: true,
  scrolls: true,
  prepare,
  caption,
  height,
  draw,
  figures,
});
