import { counted, InputError, quote } from "@karakuri/core";
import { type Dig, digSchema } from "@karakuri/core/records/dig";
import { MARGIN, pairHeight, pairOf } from "../drawing/chart.ts";
import { type Key, type Legend, legend } from "../drawing/legend.ts";
import { group, type Markup, tooltip } from "../drawing/markup.ts";
import { circle, extent, fit, fitted, type Pixel, rectangle } from "../drawing/shapes.ts";
import { label, showNumber, textWidth } from "../drawing/text.ts";
import { along, inkOn, THEMES, type Theme } from "../drawing/theme.ts";
import { type Canvas, type Caption, defineView, type Table } from "../view.ts";

/** The side of a cell, in the drawing's own units. */
const CELL = 40;
/** Text is left out where it has no room at this size. */
const LEAST_TEXT_PIXELS = 11;
const MAX_CELLS = 40_000;
/** From the shallowest cell that hides what is under it, to the deepest. */
const EARTH = ["#c9a57a", "#8d6f55", "#4c4446"];
const BARED = "#fff1c4";
const DEPTH_INK = { bared: "#8d6f55", buried: "#ffffff" };
const HEADING_HEIGHT = 40;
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

function drawWall(depths: number[][], dig: Dig, scale: number): Markup {
  const size = Math.max(0.24 * CELL, LEAST_TEXT_PIXELS / scale);
  const isNumbered = size < 0.75 * CELL;
  const { wall } = dig;
  const reveal = dig.expose ? 0 : dig.reveal;
  const deepest = extent(wall.flat())[1];
  const cells = depths.map((row, y) =>
    row.map((depth, x) => {
      const isBared = depth <= reveal;
      const fill = isBared ? BARED : along(EARTH, (depth - reveal - 1) / Math.max(deepest - reveal - 1, 1));
      const tile = { x: x * CELL + 1, y: y * CELL + 1, width: CELL - 2, height: CELL - 2 };
      const ink = { fill: isBared ? DEPTH_INK.bared : DEPTH_INK.buried, size };
      return [
        rectangle(tile, { fill, rx: 5 }, isNumbered && tooltip(`depth ${depth} at ${x}, ${y}`)),
        isNumbered && label(`${depth}`, [tile.x + 3, tile.y + 2 + 0.55 * size], ink),
      ];
    }),
  );
  return group(cells);
}

/** For each cell that is hit, how often by each tool. */
function hitsByCell({ hits, tools }: Dig): Map<string, { at: Pixel; counts: Map<number, number> }> {
  const cells = new Map<string, { at: Pixel; counts: Map<number, number> }>();
  for (const { tool, x, y } of hits) {
    const cell = cells.get(`${x}, ${y}`) ?? { at: centreOf(x, y), counts: new Map() };
    const index = tools.findIndex(({ name }) => name === tool);
    cell.counts.set(index, (cell.counts.get(index) ?? 0) + 1);
    cells.set(`${x}, ${y}`, cell);
  }
  return cells;
}

/** A disc for each tool that hits a cell, with the number of its hits if there are several. */
function drawHits(dig: Dig, scale: number, theme: Theme): Markup {
  const discs = [...hitsByCell(dig)].map(([place, { at, counts }]) =>
    [...counts].map(([index, count], i) => {
      const { name } = dig.tools[index];
      const radius = Math.min(Math.max(0.3 * CELL, LEAST_TEXT_PIXELS / scale), (0.48 * CELL) / counts.size);
      const centre: Pixel = [at[0] + (2 * i + 1 - counts.size) * radius, at[1]];
      const fill = toolColour(index, theme);
      const text = `${[...name.toUpperCase()][0] ?? ""}${count > 1 ? count : ""}`;
      const size = Math.max(radius, LEAST_TEXT_PIXELS / scale);
      const paint = { fill, stroke: "#ffffff", "stroke-width": 1.5 };
      return [
        circle(centre, radius, paint, tooltip(`${name} × ${count} at ${place}`)),
        textWidth(text, size) < 2 * radius &&
          label(text, centre, { fill: inkOn(fill), size, bold: true, anchor: "middle" }),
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

function legendOf({ tools, hits, expose }: Dig, width: number, theme: Theme): Legend {
  const keys = tools.map(
    ({ name }, i): Key => [
      `${name} × ${hits.filter(({ tool }) => tool === name).length}`,
      toolColour(i, theme),
    ],
  );
  return legend([...keys, [expose ? "bare" : "shows what is under it", BARED]], width - 2 * MARGIN, theme);
}

function draw(dig: Dig, { width, height, theme }: Canvas): Markup {
  const { wall, after } = dig;
  const key = legendOf(dig, width, theme);
  const cells = pairOf({ width, height: height - key.height - MARGIN });
  const content = { x: 0, y: 0, width: wall[0].length * CELL, height: wall.length * CELL };
  const { scale } = fit(content, { ...cells[0], height: cells[0].height - HEADING_HEIGHT });
  const size = { width: scale * content.width, height: scale * content.height };
  const frames = cells.map(({ x, y, width }) => ({
    x: x + (width - size.width) / 2,
    y: y + HEADING_HEIGHT,
    ...size,
  }));
  const panels = [
    { heading: "Where to hit", parts: [drawWall(wall, dig, scale), drawHits(dig, scale, theme)] },
    { heading: "What is left", parts: [drawWall(after, dig, scale), drawTargets(dig, theme)] },
  ];
  return group(
    panels.map(({ heading, parts }, i) => [
      label(heading, [frames[i].x, frames[i].y - HEADING_HEIGHT / 2], {
        fill: theme.ink,
        size: 15,
        bold: true,
      }),
      fitted(content, frames[i], parts),
    ]),
    key.at(MARGIN, frames[1].y + size.height + MARGIN / 2),
  );
}

function height(dig: Dig, width: number): number {
  const aspect = Math.min(dig.wall.length / dig.wall[0].length, 2);
  const walls = pairHeight(width, (own) => aspect * own + HEADING_HEIGHT);
  return walls + legendOf(dig, width, THEMES.light).height + MARGIN;
}

/** The cells that are hit, and then the rest. */
function figures(dig: Dig): Table {
  const { wall, after, tools } = dig;
  const hits = hitsByCell(dig);
  const rows = wall.flatMap((row, y) =>
    row.map((depth, x) => {
      const counts = [...(hits.get(`${x}, ${y}`)?.counts ?? [])];
      const used = counts.map(([tool, count]) => `${tools[tool].name} × ${count}`).join(", ");
      return { cells: [`${x}`, `${y}`, used, `${depth}`, `${after[y][x]}`] };
    }),
  );
  return {
    columns: ["x", "y", "Hits", "Depth", "Left"].map((heading) => ({ heading, numeric: heading !== "Hits" })),
    rows: rows.sort((a, b) => Number(a.cells[2] === "") - Number(b.cells[2] === "")),
  };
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

export const digView = defineView({ schema: digSchema, prepare, caption, height, draw, figures });
