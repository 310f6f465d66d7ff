import { defineTool, jsonFormat, option, tableOptions, textFormat } from "@karakuri/cli";
import { InputError } from "@karakuri/core";
import type { Dig } from "@karakuri/core/records/dig";
import { parseCells, parseItem, parseTool } from "./formats/options.ts";
import { readSites } from "./formats/sites.ts";
import { describeDig } from "./formats/text.ts";
import { MAX_DEPTH } from "./puzzle.ts";
import { planDig } from "./solve.ts";

const unlessEmpty = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);

export default defineTool({
  name: "fossil-dig",
  summary: "Plan the fewest or cheapest hits that find every item in a wall.",
  examples: [
    ["fossil-dig wall.txt", "Find every 2x2 item at the least cost"],
    ["fossil-dig wall.txt --goal hits --item 3x3", "Find every 3x3 item in the fewest hits"],
    ["fossil-dig wall.txt --budget 20", "Find as much as 20 hit points can"],
    ["fossil-dig wall.txt | fossil-dig --expose 3,4-5,6", "Then dig out an item that showed"],
  ],
  notes: [
    "A wall is rows of digits, each a cell's depth. x is the column and y the row, from 0 at the",
    "top left. The tools are pick:1:010/121/010 and hammer:2:121/222/121 unless --tool is given.",
  ].join("\n"),
  search: true,
  options: {
    goal: option.choice("What to keep least", ["cost", "hits"], { default: "cost" }),
    budget: option.integer("The most that the hits may cost", { min: 0 }),
    item: option.repeated(
      option.custom(
        "A shape to find, as WxH or a mask like 010/111; repeat for more (default 2x2)",
        parseItem,
        {
          placeholder: "SHAPE",
        },
      ),
    ),
    tool: option.repeated(
      option.custom("A tool to use: pick, hammer or NAME:COST:PATTERN; repeat for more", parseTool, {
        placeholder: "TOOL",
      }),
    ),
    reveal: option.integer("The depth at which a cell shows an item (default 1)", { min: 0, max: MAX_DEPTH }),
    expose: option.repeated(
      option.custom('Dig these cells down to depth 0: "x,y x,y" or a rectangle x,y-x,y', parseCells, {
        placeholder: "CELLS",
      }),
    ),
    ...tableOptions,
  },
  formats: { json: jsonFormat<Dig>(), text: textFormat(describeDig) },
  prepare(options) {
    if (options.expose.length > 0 && options.item.length > 0)
      throw new InputError("give --item or --expose, not both");
  },
  each(input, options, run) {
    const sites = readSites(input, { ...options, onWarning: (message) => run.warn(message) });
    return run.forEach(sites, async ({ name, wall, rules }): Promise<Dig> => {
      const { type, ...dig } = await planDig(wall, {
        goal: options.goal,
        budget: options.budget,
        tools: unlessEmpty(options.tool) ?? rules.tools,
        items: unlessEmpty(options.item) ?? rules.items,
        reveal: options.reveal ?? rules.reveal,
        expose: unlessEmpty(options.expose.flat()),
        ...run.search(),
      });
      if (dig.found < dig.total && (dig.expose || dig.budget === undefined))
        run.answerNo(`the plan reaches only ${dig.found} of ${dig.total}`);
      return { type, name, ...dig };
    });
  },
});
