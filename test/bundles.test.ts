// The libraries as a web developer uses them: through a bundler, for Node or for a browser.
import { once } from "node:events";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import * as esbuild from "esbuild";
import { launch } from "puppeteer-core";
import * as vite from "vite";
import { describe, expect, onTestFinished, test } from "vitest";
import { listTools, ROOT } from "../scripts/workspace/packages.ts";
import { examplesIn } from "./support/examples.ts";
import { needs } from "./support/programs.ts";
import { runProgram, workFolder } from "./support/run.ts";

const tools = listTools();
const NEED_THEIR_PACKAGE = ["ime-convert", "ime-serve", "ime-train"];

/** A user's project, with our packages installed. */
function project(files: Record<string, string>) {
  const folder = workFolder(files);
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"));
  return folder;
}

/** A README's last example, with its top-level awaits in a function, since CommonJS has none. */
function exampleOf(folder: string) {
  const examples = examplesIn(readFileSync(join(folder, "README.md"), "utf8"));
  const { code } = examples.findLast(({ kind }) => kind === "js");
  const imports = code.match(/^import .*$/gm).join("\n");
  return `${imports}\n(async () => {${code.replace(/^import .*$/gm, "")}})();`;
}

const NODE_BUNDLERS = {
  "esbuild, as CommonJS": (entry: string, outdir: string) =>
    esbuild
      .build({
        entryPoints: [entry],
        bundle: true,
        platform: "node",
        outfile: join(outdir, "app.cjs"),
        logLevel: "error",
      })
      .then(() => "app.cjs"),
  "esbuild, as a module": (entry: string, outdir: string) =>
    esbuild
      .build({
        entryPoints: [entry],
        bundle: true,
        platform: "node",
        format: "esm",
        outfile: join(outdir, "app.mjs"),
        logLevel: "error",
      })
      .then(() => "app.mjs"),
  Vite: (entry: string, outDir: string) =>
    vite
      .build({
        configFile: false,
        logLevel: "error",
        ssr: { noExternal: true },
        build: {
          ssr: entry,
          outDir,
          emptyOutDir: false,
          rollupOptions: { output: { entryFileNames: "app.mjs", chunkFileNames: "[name]-[hash].mjs" } },
        },
      })
      .then(() => "app.mjs"),
};

describe("in a bundle for Node", () => {
  async function runBundled(bundler: string, code: string, isBesidePackages: boolean) {
    const source = project({ "entry.mjs": code });
    const cwd = isBesidePackages ? source : workFolder();
    for (const folder of new Set([source, cwd]))
      symlinkSync(join(ROOT, "fixtures"), join(folder, "fixtures"));
    const app = await NODE_BUNDLERS[bundler](join(source, "entry.mjs"), cwd);
    return runProgram(process.execPath, [app], {
      cwd,
      env: { NODE_PATH: "", XDG_RUNTIME_DIR: cwd, HOME: cwd },
    });
  }

  test.each(tools.map(({ name, folder }) => [name, folder]))("%s's example runs", async (name, folder) => {
    const outcome = await runBundled(
      "esbuild, as CommonJS",
      exampleOf(folder),
      NEED_THEIR_PACKAGE.includes(name),
    );
    expect(outcome).toMatchObject({ status: 0, stderr: "" });
  });

  const EVERYTHING = `${tools.map(({ manifest }) => `import "${manifest.name}";`).join("\n")}
    import { createReadStream } from "node:fs";
    import { fromPlaces, fromPoints, solveTour } from "@karakuri/tsp-ga";
    import { measureLevel } from "@karakuri/wave-rms";
    const grid = Array.from({ length: 400 }, (_, i) => ({ x: i % 20, y: Math.floor(i / 20) }));
    let threads = 1;
    process.on("worker", () => threads++);
    const { length } = await solveTour(fromPoints(grid), { threads: 2, effort: 300 });
    const { rms } = await measureLevel(createReadStream("fixtures/wave-rms/episode-2.mp3"));
    console.log(JSON.stringify({ length, hasWorkers: threads > 1, hasSound: rms > 0 }));`;

  test.each([
    ["esbuild, as a module", true],
    ["esbuild, as a module", false],
    ["Vite", false],
  ])("all load from %s, and have workers: %s", async (bundler, hasWorkers) => {
    const { records, stderr } = await runBundled(bundler, EVERYTHING, hasWorkers);
    expect([stderr, ...records()]).toEqual(["", { length: 400, hasWorkers, hasSound: true }]);
  });

  test.each(tools.map(({ name, folder }) => [name, folder]))(
    "%s's library has no command-line parser",
    (_, folder) => {
      expect(readFileSync(join(folder, "dist/index.js"), "utf8").includes("yargs")).toBe(false);
    },
  );
});

describe("in a browser", () => {
  const pageScript = (dictionary: string) => `
    import { fromStops, planFleet } from "@karakuri/fleet-plan";
    import { convert, loadDictionary } from "@karakuri/ime-convert";
    import dictionaryUrl from "@karakuri/ime-convert/${dictionary}";
    import { parseProblem, solveRouting } from "@karakuri/route-3d";
    import { fromPlaces, fromPoints, solveTour } from "@karakuri/tsp-ga";

    /** Only a page that stays responsive runs the timer that ends this search. */
    async function stoppedByTimer(search) {
      return (await search({ timeLimit: 600, signal: AbortSignal.timeout(300) })).stopped;
    }
    const scattered = (count) =>
      Array.from({ length: count }, (_, i) => ({ name: "P" + i, lat: 46 + ((i * 7919) % 10007) / 1e5, lon: 8 + ((i * i) % 10009) / 1e5, kg: i && 1 }));

    window.results = (async () => {
      await loadDictionary(dictionaryUrl);
      const square = [[0, 0], [1, 1], [0, 1], [1, 0]].map(([x, y]) => ({ x, y }));
      const crowded = await (await fetch("crowded.txt")).text();
      return {
        isShared: typeof SharedArrayBuffer !== "undefined",
        text: convert("kyouhaiitenkidesune"),
        length: (await solveTour(fromPoints(square))).length,
        endings: [
          await stoppedByTimer((options) => solveTour(fromPlaces(scattered(5000)), options)),
          await stoppedByTimer((options) => planFleet(fromStops(scattered(400), { capacity: { kg: 30 } }), options)),
          await stoppedByTimer((options) => solveRouting(parseProblem(crowded), options)),
        ],
      };
    })();`;

  const BUNDLERS = {
    esbuild: async () => {
      const folder = project({ "app.js": pageScript("dictionary.bin") });
      const outdir = join(folder, "dist");
      await esbuild.build({
        entryPoints: [join(folder, "app.js")],
        bundle: true,
        format: "esm",
        loader: { ".bin": "file" },
        outdir,
      });
      writeFileSync(join(outdir, "index.html"), '<script type="module" src="app.js"></script>');
      return outdir;
    },
    Vite: async () => {
      const root = project({
        "app.js": pageScript("dictionary.bin?url"),
        "index.html": '<script type="module" src="./app.js"></script>',
      });
      await vite.build({ root, configFile: false, logLevel: "error" });
      return join(root, "dist");
    },
  };

  async function serve(folder: string) {
    const server = createServer(({ url }, response) => {
      if (url === "/favicon.ico") return response.end();
      response.setHeader("Content-Type", url === "/" ? "text/html" : "text/javascript");
      return response.end(readFileSync(join(folder, url === "/" ? "index.html" : url)));
    }).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    return `http://127.0.0.1:${server.address().port}/`;
  }

  test.for(Object.keys(BUNDLERS))(
    "the solvers run from %s, with no special headers",
    async (bundler, context) => {
      const executablePath = needs(context, "chromium");
      const folder = await BUNDLERS[bundler]();
      cpSync(join(ROOT, "fixtures/route-3d/crowded.txt"), join(folder, "crowded.txt"));
      const browser = await launch({
        executablePath,
        timeout: 0,
        args: process.getuid?.() === 0 ? ["--no-sandbox"] : [],
      });
      onTestFinished(() => browser.close());
      const page = await browser.newPage();
      const errors = [];
      page.on("pageerror", (error) => errors.push(error.stack));
      await page.goto(await serve(folder), { timeout: 0 });
      expect([await page.evaluate("window.results"), ...errors]).toEqual([
        {
          isShared: false,
          text: "今日はいい天気ですね",
          length: 4,
          endings: ["interrupt", "interrupt", "interrupt"],
        },
      ]);
    },
  );
});
