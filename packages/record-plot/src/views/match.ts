import { matchSchema } from "@karakuri/core/records/match";
import { barsHeight, drawBars } from "../drawing/bars.ts";
import { MARGIN, pairHeight, pairOf } from "../drawing/chart.ts";
import { type Key, type Legend, legend } from "../drawing/legend.ts";
import { group, type Markup, tooltip } from "../drawing/markup.ts";
import { tellApart } from "../drawing/names.ts";
import { type Area, rectangle, stroke } from "../drawing/shapes.ts";
import { label, showNumber, textWidth } from "../drawing/text.ts";
import { along, THEMES, type Theme } from "../drawing/theme.ts";
import { lenient, type RecordOf } from "../lenient.ts";
import { type Canvas, type Caption, defineView, type Table } from "../view.ts";

const schema = lenient(matchSchema, ["ending", "points", "vitalities"]);
type Match = RecordOf<typeof schema>;

const SIDE = 16;
const VITALITY = { start: 10_000, most: 65_535, dead: 0, zombie: -1 };
const KEYED_VITALITIES = [1, 3000, VITALITY.start, 30_000, VITALITY.most];
const HEADING_HEIGHT = 62;

function colourOf(vitality: number, theme: Theme): string {
  if (vitality === VITALITY.zombie) return theme.alert;
  // The root spreads out the low values, where a match is decided.
  return vitality === VITALITY.dead ? theme.rule : along(theme.ramp, Math.sqrt(vitality / VITALITY.most));
}

const headingOf = ({ winner }: Match, player: number): string =>
  `Player ${player}${winner === player ? " wins" : ""}`;

function drawPlayer(
  match: Match,
  player: number,
  vitalities: number[],
  { x, y, width }: Area,
  theme: Theme,
): Markup {
  const pitch = width / SIDE;
  const slots = vitalities.map((vitality, slot) => {
    const [left, top] = [x + (slot % SIDE) * pitch, y + Math.floor(slot / SIDE) * pitch];
    const side = 0.88 * pitch;
    const [near, span] = [0.28 * side, 0.44 * side];
    const paint = { fill: colourOf(vitality, theme), rx: pitch / 7 };
    const cross = `M${left + near} ${top + near}l${span} ${span}m0 ${-span}l${-span} ${span}`;
    return [
      rectangle({ x: left, y: top, width: side, height: side }, paint, tooltip(`slot ${slot}: ${vitality}`)),
      vitality === VITALITY.zombie && stroke(cross, theme.paper, pitch / 10),
    ];
  });
  const alive = `${match.alive[player]} alive`;
  const commands = tellApart(match.players ?? [], width - textWidth(`${alive} · `));
  const detail = [alive, commands[player]].filter(Boolean).join(" · ");
  return group(
    label(headingOf(match, player), [x, y - 38], { fill: theme.ink, size: 16, bold: true }),
    label(detail, [x, y - 17], { fill: theme.muted, maxWidth: width }),
    slots,
  );
}

function drawAlive(match: Match, canvas: Canvas): Markup {
  const bars = match.alive.map((alive, player) => ({
    name: headingOf(match, player),
    share: alive / SIDE ** 2,
    value: `${showNumber(alive)} alive`,
    colour: canvas.theme.series[player],
  }));
  return drawBars(bars, canvas);
}

function legendOf(width: number, theme: Theme): Legend {
  const keys: Key[] = [
    ["zombie", colourOf(VITALITY.zombie, theme)],
    ["dead", colourOf(VITALITY.dead, theme)],
    ...KEYED_VITALITIES.map((vitality): Key => [showNumber(vitality), colourOf(vitality, theme)]),
  ];
  return legend(keys, width - 2 * MARGIN, theme);
}

function draw(match: Match, canvas: Canvas): Markup {
  if (!match.vitalities) return drawAlive(match, canvas);
  const { width, height, theme } = canvas;
  const key = legendOf(width, theme);
  const cells = pairOf({ width, height: height - key.height - MARGIN });
  const side = Math.max(Math.min(cells[0].width, cells[0].height - HEADING_HEIGHT), 1);
  const frames = cells.map(({ x, y, width }) => ({
    x: x + (width - side) / 2,
    y: y + HEADING_HEIGHT,
    width: side,
    height: side,
  }));
  return group(
    match.vitalities.map((slots, i) => drawPlayer(match, i, slots, frames[i], theme)),
    key.at(MARGIN, frames[1].y + side + MARGIN / 2),
  );
}

function height({ vitalities, alive }: Match, width: number): number {
  if (!vitalities) return barsHeight(alive.length);
  return pairHeight(width, (side) => side + HEADING_HEIGHT) + legendOf(width, THEMES.light).height + MARGIN;
}

function figures({ vitalities, alive }: Match): Table {
  const rows = vitalities?.[0].map((own, slot) => [slot, own, vitalities[1][slot]]) ?? [["alive", ...alive]];
  return {
    columns: ["Slot", "Player 0", "Player 1"].map((heading) => ({ heading, numeric: true })),
    rows: rows.map((cells) => ({ cells: cells.map(String) })),
  };
}

function caption({ name = "Match", turns, ending, points, reason }: Match): Caption {
  return {
    title: name,
    facts: [
      ["turns", turns],
      ["ending", ending],
      ["points", points?.join(" : ")],
    ],
    alert: reason,
  };
}

export const matchView = defineView({
  schema,
  prepare: ([match]) => match,
  caption,
  height,
  draw,
  figures,
});
