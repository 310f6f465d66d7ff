import { defineTool, type Format, interruptible, option } from "@karakuri/cli";
import type { Figure } from "./album.ts";
import { type PlotOptions, SIDE, THEME_NAMES } from "./options.ts";

type FigureFormat = Format<Figure[], PlotOptions>;

const html = {
  extensions: [".html", ".htm"],
  render: async (figures, { options }) => (await import("./output/html.ts")).toHtml(figures, options),
} satisfies FigureFormat;

const svg: FigureFormat = {
  extensions: [".svg"],
  render: async (figures, { options }) =>
    (await import("./output/svg.ts")).toSvg(figures, options, interruptible),
};

const png: FigureFormat = {
  extensions: [".png"],
  binary: true,
  render: async (figures, { options }) =>
    (await import("./output/png.ts")).toPng(figures, options, interruptible),
};

const path: FigureFormat = {
  async render(figures, context) {
    const { writeTemporary } = await import("./output/temporary.ts");
    return `${await writeTemporary(await html.render(figures, context))}\n`;
  },
};

export default defineTool({
  name: "record-plot",
  summary: "Draw any karakuri record as HTML, SVG or PNG.",
  examples: [
    ["route-3d pairs.txt | record-plot -o cables.html", "Turn the cables over in a browser"],
    ["tsp-ga shops.csv | record-plot -o tour.svg", "Draw a round on a map"],
    ["model-decode *.mdl | record-plot -o models.html", "Browse many models in one page"],
    ["wave-rms *.wav | record-plot --theme dark -o levels.png", "Compare recordings in one chart"],
  ],
  notes: "With no -o, a pipe gets HTML, and a terminal the path of a page in a temporary folder.",
  options: {
    theme: option.choice("Colours (default: a page follows the system; a picture is light)", THEME_NAMES),
    width: option.integer("Width of a picture (default: 1200)", { ...SIDE, placeholder: "PIXELS" }),
    height: option.integer("Height of a picture (default: to suit the figure)", {
      ...SIDE,
      placeholder: "PIXELS",
    }),
    scale: option.number("Magnify a PNG, as for a dense screen", { min: 0.1, max: 8, default: 1 }),
    columns: option.integer("Figures side by side, in a picture of several", { min: 1 }),
    step: option.integer("The moment of a replay or a game to show", { min: 0 }),
    caption: option.flag("Leave titles and figures out of a picture", { default: true }),
  },
  formats: { html, svg, png, path },
  defaultFormat: "html; on a terminal, the path of a page in a temporary folder",
  formatFor: (_figures, terminal) => (terminal ? "path" : "html"),
  async *all(inputs, _options, run) {
    const { readFigures } = await import("./read.ts");
    const medium = run.format === "svg" || run.format === "png" ? "picture" : "page";
    const figures = await readFigures(inputs, medium, (error) => run.report(error));
    if (figures.length > 0) yield figures;
  },
});
