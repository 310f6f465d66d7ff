import { type Match, matchSchema } from "@karakuri/core/records/match";
import { type Key, legend, MARGIN } from "../drawing/chart.ts";
import { group, type Markup, tooltip } from "../drawing/markup.ts";
import { type Area, rectangle, stroke } from "../drawing/shapes.ts";
import { label, showNumber } from "../drawing/text.ts";
import { along, type Theme } from "../drawing/theme.ts";
import { type Canvas, type Caption, defineView } from "../view.ts";

const SIDE = 16;
const VITALITY = { start: 10_000, most: 65_535, dead: 0, zombie: -1 };
const KEYED_VITALITIES = [1, 3000, VITALITY.start, 30_000, VITALITY.most];
const HEADING_HEIGHT = 50;
const LEGEND_HEIGHT = 40;
const GAP = 40;

function colourOf(vitality: number, theme: Theme): string {
  if (vitality === VITALITY.zombie) return theme.alert;
  // The root spreads out the low values, where a match is decided.
  return vitality === VITALITY.dead ? theme.rule : along(theme.ramp, Math.sqrt(vitality / VITALITY.most));
}

function drawPlayer(match: Match, player: number, { x, y, width }: Area, theme: Theme): Markup {
  const pitch = width / SIDE;
  const slots = match.vitalities[player].map((vitality, slot) => {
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
  const heading = `Player ${player}${match.winner === player ? " wins" : ""}`;
  const detail = [`${match.alive[player]} alive`, match.players?.[player]].filter(Boolean).join(" · ");
  return group(
    label(heading, [x, y - 38], { fill: theme.ink, size: 16, bold: true }),
    label(detail, [x, y - 17], { fill: theme.muted, maxWidth: width }),
    slots,
  );
}

function draw(match: Match, { width, height, theme }: Canvas): Markup {
  const room = height - HEADING_HEIGHT - LEGEND_HEIGHT - MARGIN;
  const side = Math.min((width - 2 * MARGIN - GAP) / 2, room);
  const [x, y] = [(width - GAP) / 2 - side, (room - side + MARGIN) / 2 + HEADING_HEIGHT];
  const keys: Key[] = [
    ["zombie", colourOf(VITALITY.zombie, theme)],
    ["dead", colourOf(VITALITY.dead, theme)],
    ...KEYED_VITALITIES.map((vitality): Key => [showNumber(vitality), colourOf(vitality, theme)]),
  ];
  return group(
    [0, 1].map((i) => drawPlayer(match, i, { x: x + i * (side + GAP), y, width: side, height: side }, theme)),
    legend(keys, { x, y: y + side + LEGEND_HEIGHT / 2, width: width - x }, theme),
  );
}

function caption({ name = "Match", turns, ending, points, reason }: Match): Caption {
  return {
    title: name,
    facts: [
      ["turns", turns],
      ["ending", ending],
      ["points", points.join(" : ")],
    ],
    alert: reason,
  };
}

export const matchView = defineView({
  schema: matchSchema,
  prepare: ([match]) => match,
  caption,
  height: (_match, width) => width / 2 + HEADING_HEIGHT + LEGEND_HEIGHT,
  draw,
});
