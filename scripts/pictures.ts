// Draws the docs' pictures from fixtures/ into docs/images/, with the built tools.
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./workspace/packages.ts";
import { strictBash, TOOL_ENVIRONMENT } from "./workspace/shell.ts";

/** One thread and a counted effort give the same answer on any machine. */
const SEARCH = "--effort 300 --threads 1";
const TOWN = "--map ../road-matrix/town.osm.pbf --no-cache";

/** Each makes one record, from within its tool's fixtures folder. */
const COMMANDS = {
  tangle: `route-3d crowded.txt ${SEARCH}`,
  cables: `route-3d cables.csv --walls chassis.json --clearance 2.5 --bend-cost 10 ${SEARCH}`,
  model: "model-import castle.vox",
  nanobots: `model-solve coral.mdl --format json ${SEARCH}`,
  tour: `tsp-ga places.txt ${SEARCH}`,
  streets: `tsp-ga ../road-matrix/shops.csv ${TOWN} ${SEARCH}`,
  fleet: `fleet-plan orders.csv ${TOWN} --vehicles 3 --capacity kg=600 --shift 8:00-17:00 ${SEARCH}`,
  gears: "tsp-ga gears.tsp --effort 1500 --threads 1",
  maze: `pacman-astar arcade.txt ${SEARCH}`,
  wave: `wave-rms --maximize --shape saw --harmonics 25 ${SEARCH}`,
};

type Subject = keyof typeof COMMANDS;

const SMALL = "--width 720 --height 540";
const HERO: Subject[] = ["streets", "fleet", "tangle", "nanobots"];
const GALLERY: Subject[] = [
  "streets",
  "fleet",
  "tour",
  "cables",
  "model",
  "nanobots",
  "gears",
  "maze",
  "wave",
];
const IMAGES = join(ROOT, "docs/images");

function run(script: string, cwd: string, input = ""): string {
  return execFileSync("bash", strictBash(script), { cwd, input, env: TOOL_ENVIRONMENT, encoding: "utf8" });
}

function recordOf(subject: Subject): string {
  const [tool] = COMMANDS[subject].split(" ");
  return run(COMMANDS[subject], join(ROOT, "fixtures", tool));
}

function draw(name: string, subjects: Subject[], options: string): void {
  run(`record-plot ${options} -o ${name}.png`, IMAGES, subjects.map(recordOf).join(""));
  console.log(`docs/images/${name}.png`);
}

mkdirSync(IMAGES, { recursive: true });
draw("hero", HERO, "--theme dark --no-caption --width 1280 --height 840 --scale 1.5");
for (const subject of GALLERY) draw(subject, [subject], SMALL);
