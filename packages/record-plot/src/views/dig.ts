import { counted, InputError, quote } from "@karakuri/core";
import { type Dig, digSchema } from "@karakuri/core/records/dig";
import { type Key, legend, MARGIN } from "../drawing/chart.ts";
import { group, type Markup, tooltip } from "../drawing/markup.ts";
import { circle, extent, fitted, type Pixel, rectangle } from "../drawing/shapes.ts";
import { label, showNumber } from "../drawing/text.ts";
import { along, inkOn, type Theme } from "../drawing/theme.ts";
import { type Canvas, type Caption, defineView } from "../view.ts";

/** The side of a cell, in the drawing's own units. */
const CELL = 40;
/** In a smaller cell the depth could not be read, and setting thousands of them is slow. */
const NUMBERED_CELL_PIXELS = 12;
const MAX_CELLS = 40_000;
/** From the shallowest cell that hides what is under it, to the deepest. */
const EARTH = ["#c9a57a", "#8d6f55", "#4c4446"];
const BARED = "#fff1c4";
const DEPTH_INK = { bared: "#8d6f55", buried: "#ffffff" };
const HEADING_HEIGHT = 40;
const LEGEND_HEIGHT = 50;
/** The series colours that stand out from earth, for the tools in turn. */
const TOOL_COLOURS = [0, 3, 2, 4, 6, 5, 8, 9];

const toolColour = (index: number, { series }: Theme): string =>
  series[TOOL_COLOURS[index % TOOL_COLOURS.length]];
const centreOf = (x: number, y: number): Pixel => [(x + 0.5) * CELL, (y + 0.5) * CELL];

function prepare([dig]: Dig[]): Dig {
  const { wall, after, hits, tools } = dig;
  const columns = wall[0]?.length ?? 0;
  if (
    columns === 0 ||
    after.length !== wall.length ||
    [...wall, ...after].some((row) => row.length !== columns)
  ) {
    throw new InputError("dig record: wall and after differ in shape; expected two equal rectangles");
  }
  if (columns * wall.length > MAX_CELLS) {
    throw new InputError(
      `dig record: wall is ${columns} by ${wall.length}; expected at most ${counted(MAX_CELLS, "cell")}`,
    );
  }
  const stray = hits.find(
    ({ tool, x, y }) => wall[y]?.[x] === undefined || !tools.some(({ name }) => name === tool),
  );
  if (!stray) return dig;
  throw new InputError(
    `dig record: a hit is ${quote(stray.tool)} at ${stray.x}, ${stray.y}; expected one of its tools, on the wall`,
  );
}

function drawWall(depths: number[][], dig: Dig, isNumbered: boolean): Markup {
  const { wall } = dig;
  const reveal = dig.expose ? 0 : dig.reveal;
  const deepest = extent(wall.flat())[1];
  const cells = depths.map((row, y) =>
    row.map((depth, x) => {
      const isBared = depth <= reveal;
      const fill = isBared ? BARED : along(EARTH, (depth - reveal - 1) / Math.max(deepest - reveal - 1, 1));
      const tile = { x: x * CELL + 1, y: y * CELL + 1, width: CELL - 2, height: CELL - 2 };
      const ink = { fill: isBared ? DEPTH_INK.bared : DEPTH_INK.buried, size: 9 };
      return [
        rectangle(tile, { fill, rx: 5 }),
        isNumbered && label(`${depth}`, [tile.x + 3, tile.y + 7], ink),
      ];
    }),
  );
  return group(cells);
}

/** A disc for each tool that hits a cell, with the number of its hits if there are several. */
function drawHits({ hits, tools }: Dig, theme: Theme): Markup {
  const cells = new Map<string, { at: Pixel; counts: Map<number, number> }>();
  for (const { tool, x, y } of hits) {
    const cell = cells.get(`${x},${y}`) ?? { at: centreOf(x, y), counts: new Map() };
    const index = tools.findIndex(({ name }) => name === tool);
    cell.counts.set(index, (cell.counts.get(index) ?? 0) + 1);
    cells.set(`${x},${y}`, cell);
  }
  const discs = [...cells].map(([place, { at, counts }]) =>
    [...counts].map(([index, count], i) => {
      const radius = Math.min(0.3 * CELL, (0.48 * CELL) / counts.size);
      const centre: Pixel = [at[0] + (2 * i + 1 - counts.size) * radius, at[1]];
      const fill = toolColour(index, theme);
      const text = `${[...tools[index].name.toUpperCase()][0] ?? ""}${count > 1 ? count : ""}`;
      return [
        circle(
          centre,
          radius,
          { fill, stroke: "#ffffff", "stroke-width": 1.5 },
          tooltip(`${tools[index].name} at ${place}`),
        ),
        label(text, centre, { fill: inkOn(fill), size: radius, bold: true, anchor: "middle" }),
      ];
    }),
  );
  return group(discs);
}

function drawTargets({ expose = [] }: Dig, theme: Theme): Markup {
  const paint = { fill: "none", stroke: theme.series[2], "stroke-width": 3, rx: 5 };
  return group(
    expose.map(({ x, y }) =>
      rectangle({ x: x * CELL + 2, y: y * CELL + 2, width: CELL - 4, height: CELL - 4 }, paint),
    ),
  );
}

/** The size of each of the two walls. */
function wallSize({ wall }: Dig, width: number, maxHeight: number): { width: number; height: number } {
  const side = Math.max(Math.min((width - 3 * MARGIN) / 2 / wall[0].length, maxHeight / wall.length), 0);
  return { width: side * wall[0].length, height: side * wall.length };
}

function draw(dig: Dig, { width, height, theme }: Canvas): Markup {
  const { wall, after, tools, hits } = dig;
  const size = wallSize(dig, width, height - HEADING_HEIGHT - LEGEND_HEIGHT);
  const content = { x: 0, y: 0, width: wall[0].length * CELL, height: wall.length * CELL };
  const left = (width - MARGIN) / 2 - size.width;
  const isNumbered = size.width / wall[0].length >= NUMBERED_CELL_PIXELS;
  const panels = [
    { heading: "Where to hit", parts: [drawWall(wall, dig, isNumbered), drawHits(dig, theme)] },
    { heading: "What is left", parts: [drawWall(after, dig, isNumbered), drawTargets(dig, theme)] },
  ];
  const keys = tools.map(
    ({ name }, i): Key => [
      `${name} × ${hits.filter(({ tool }) => tool === name).length}`,
      toolColour(i, theme),
    ],
  );
  keys.push([dig.expose ? "bare" : "shows what is under it", BARED]);
  return group(
    panels.map(({ heading, parts }, i) => {
      const frame = { x: left + i * (size.width + MARGIN), y: HEADING_HEIGHT, ...size };
      return [
        label(heading, [frame.x, HEADING_HEIGHT / 2], { fill: theme.ink, size: 15, bold: true }),
        fitted(content, frame, parts),
      ];
    }),
    legend(
      keys,
      { x: left, y: HEADING_HEIGHT + size.height + LEGEND_HEIGHT / 2, width: width - left },
      theme,
    ),
  );
}

function caption({ name = "Dig", found, total, cost, budget, hits, stopped }: Dig): Caption {
  return {
    title: name,
    facts: [
      ["found", `${showNumber(found)} of ${showNumber(total)}`],
      ["with", counted(hits.length, "hit")],
      ["cost", cost],
      ["budget", budget],
      ["proved", stopped === "optimal" ? "optimal" : undefined],
    ],
  };
}

const height = (dig: Dig, width: number): number =>
  wallSize(dig, width, width).height + HEADING_HEIGHT + LEGEND_HEIGHT;

export const digView = defineView({ schema: digSchema, prepare, caption, height, draw });
