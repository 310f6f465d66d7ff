// What a stranger does with a fresh clone: start it, batch it, pack it, and install it elsewhere.
// It all happens in a copy, since building would pull the bins from under the other tests.
import { execFile } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { publint } from "publint";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { fixturesFolder, readFixtures, wordsOf } from "../scripts/workspace/fixtures.ts";
import { listTools, ROOT } from "../scripts/workspace/packages.ts";
import { checkRecords } from "./support/records.ts";
import { runProgram, workFolder } from "./support/run.ts";

const SLOW = { timeout: 600_000 };
const tools = listTools();
const scratch = fs.mkdtempSync(join(tmpdir(), "karakuri-install-"));
const clone = join(scratch, "clone");

/** This Node, and any others to try the tarballs on: KARAKURI_TEST_NODES=/opt/node24/bin/node. */
const nodes = [process.execPath, ...(process.env.KARAKURI_TEST_NODES?.split(delimiter) ?? [])];

const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^npm_(config_local_prefix|package|lifecycle)/.test(name),
    ),
  ),
  PATH: process.env.PATH?.split(delimiter)
    .filter((folder) => !folder.startsWith(ROOT))
    .join(delimiter),
  TURBO_CACHE_DIR: join(scratch, "turbo-cache"),
  npm_config_prefer_offline: "true",
  NO_COLOR: "1",
};

async function call(command: string[], cwd = clone) {
  const [program, ...args] = command;
  return (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 1 << 28 })).stdout;
}

beforeAll(async () => {
  const files = (
    await call(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], ROOT)
  ).split("\0");
  for (const file of files.filter((name) => name && fs.existsSync(join(ROOT, name)))) {
    fs.cpSync(join(ROOT, file), join(clone, file));
  }
  // The same sources were just built, so their outputs are reused.
  const cache = join(ROOT, ".turbo/cache");
  if (fs.existsSync(cache)) fs.cpSync(cache, env.TURBO_CACHE_DIR, { recursive: true });
  const author = [
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.invalid",
    "-c",
    "commit.gpgsign=false",
  ];
  for (const step of [
    ["init", "-q"],
    ["add", "-A"],
    [...author, "commit", "-qm", "Copy"],
  ])
    await call(["git", ...step]);
});

afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }));

test("npm start installs, builds and shows every tool; npx then finds them", SLOW, async () => {
  const shown = await call(["npm", "start"]);
  for (const { name } of tools) expect(shown).toContain(`$ ${readFixtures(name).demo}\n`);
  expect(await call(["npx", "--no", "--", "trace-encode", "--version"])).toBe(
    `${tools[0].manifest.version}\n`,
  );
});

test("npm run batch runs every tool, and then only what a change touches", SLOW, async () => {
  await call(["npm", "run", "batch"]);
  for (const { name } of tools) {
    for (const { output } of readFixtures(name).runs.filter((run) => run.output.endsWith(".jsonl"))) {
      await checkRecords(fs.readFileSync(join(clone, "out", name, output), "utf8"));
    }
  }
  expect(fs.readFileSync(join(clone, "out/index.html"), "utf8")).toContain("tsp-ga/");

  async function wouldRunAfterChanging(file?: string) {
    if (file) fs.appendFileSync(join(clone, file), "\n");
    const { tasks } = JSON.parse(await call(["node_modules/.bin/turbo", "run", "batch", "--dry=json"]));
    await call(["git", "checkout", "-q", "."]);
    return tasks
      .filter(
        ({ task, command, cache }) =>
          task === "batch" && command !== "<NONEXISTENT>" && cache.status === "MISS",
      )
      .map((task) => task.package);
  }
  expect(await wouldRunAfterChanging()).toEqual([]);
  expect(await wouldRunAfterChanging("fixtures/tsp-ga/fixtures.json")).toEqual(["@karakuri/tsp-ga"]);
  expect(await wouldRunAfterChanging("packages/ltg/src/index.ts")).toEqual([
    "@karakuri/karakuri",
    "@karakuri/ltg-judge",
    "@karakuri/ltg-play",
  ]);
});

describe("tarballs", () => {
  const prefix = join(scratch, "from-tarballs");
  const modules = join(prefix, "lib/node_modules");

  beforeAll(async () => {
    const workspaces = tools.map(({ name }) => `--workspace=packages/${name}`);
    await call(["npm", "pack", ...workspaces, "--pack-destination", scratch, "--loglevel=error"]);
    const tarballs = fs.readdirSync(scratch).filter((file) => file.endsWith(".tgz"));
    await call(
      ["npm", "install", "--global", "--prefix", prefix, ...tarballs.map((file) => `./${file}`)],
      scratch,
    );
  }, SLOW.timeout);

  describe.each(nodes)("on %s", (node) => {
    test.each(tools.map(({ name }) => name))("%s does its job, and carries its licences", async (name) => {
      const cwd = workFolder();
      fs.cpSync(fixturesFolder(name), cwd, { recursive: true });
      const PATH = [join(prefix, "bin"), dirname(node), env.PATH].join(delimiter);
      for (const run of readFixtures(name).runs) {
        const stdin = run.stdin && fs.readFileSync(join(cwd, run.stdin));
        const { status, stderr, bytes } = await runProgram(join(prefix, "bin", name), wordsOf(run), {
          cwd,
          stdin,
          env: { PATH },
        });
        expect([status, bytes.length > 0], stderr).toEqual([run.status ?? 0, true]);
      }
      const read = (file: string) => fs.readFileSync(join(modules, "@karakuri", name, file), "utf8");
      expect(read(`dist/${name}.1`)).toContain(".SH OPTIONS");
      expect(read("LICENSE")).toContain("MIT License");
      expect(read("dist/THIRD-PARTY-NOTICES.txt")).toContain("yargs");
    });

    test("every library loads", async () => {
      const imports = tools.map(({ manifest }) => `import "${manifest.name}";`).join("");
      const loaded = await runProgram(node, ["--input-type=module", "-e", imports], {
        cwd: dirname(modules),
      });
      expect(loaded).toMatchObject({ status: 0, stderr: "" });
    });
  });

  test.each(tools.map(({ name }) => name))("publint finds no fault in %s", async (name) => {
    const { messages } = await publint({
      pkgDir: join(modules, "@karakuri", name),
      pack: false,
      level: "warning",
    });
    expect(messages).toEqual([]);
  });

  test("every library has its types", async () => {
    const lines = tools.map(({ manifest }, i) => `export * as tool${i} from "${manifest.name}";`);
    const misuse =
      'import type { Tour } from "@karakuri/tsp-ga";\n// @ts-expect-error\nexport const length: Tour["length"] = "far";';
    fs.writeFileSync(join(prefix, "lib/user.mts"), [...lines, misuse].join("\n"));
    const flags = [
      "--noEmit",
      "--strict",
      "--module",
      "nodenext",
      "--types",
      "node",
      "--typeRoots",
      join(ROOT, "node_modules/@types"),
    ];
    const checked = await runProgram("tsc", [...flags, "user.mts"], { cwd: dirname(modules) });
    expect(checked).toMatchObject({ status: 0, stdout: "" });
  });
});

test("the whole repository installs globally from git", SLOW, async () => {
  const prefix = join(scratch, "from-git");
  await call(
    ["npm", "install", "--global", "--install-links", "--prefix", prefix, `git+file://${clone}`],
    scratch,
  );
  expect(fs.readdirSync(join(prefix, "bin"))).toEqual(tools.map(({ name }) => name));
  for (const name of ["ime-convert", "tsp-ga", "wave-rms", "record-plot"]) {
    const run = readFixtures(name).runs.at(-1) ?? {};
    expect(await call([join(prefix, "bin", name), ...wordsOf(run)], fixturesFolder(name))).not.toBe("");
  }
});

test("changeset version gives every package one version, and each tool a changelog", SLOW, async () => {
  fs.writeFileSync(join(clone, ".changeset/trial.md"), '---\n"@karakuri/core": major\n---\n\nA trial.\n');
  await call(["node_modules/.bin/changeset", "version"]);
  const next = `${Number.parseInt(tools[0].manifest.version, 10) + 1}.0.0`;
  for (const { name } of tools) {
    expect(fs.readFileSync(join(clone, "packages", name, "CHANGELOG.md"), "utf8")).toContain(`## ${next}`);
  }
});
