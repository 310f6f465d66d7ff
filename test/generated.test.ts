import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { generatedFiles } from "../scripts/generate/files.ts";
import { listTools, ROOT } from "../scripts/workspace/packages.ts";

const read = (path: string) => readFileSync(join(ROOT, path), "utf8");

test("the README lists every tool, in its own words", () => {
  const readme = read("README.md").replaceAll("**", "");
  for (const { name, manifest } of listTools())
    expect(readme).toContain(`[\`${name}\`](packages/${name}) | ${manifest.description} |`);
});

test("generated files are up to date (npm run generate)", async () => {
  for (const [path, content] of Object.entries(await generatedFiles()))
    expect(read(path), path).toBe(content);
});

test("the limits have a row for every tool that reads input", () => {
  const firstCells =
    read("docs/limits.md")
      .match(/^\|[^|]*/gm)
      ?.join(" ") ?? "";
  expect(
    listTools()
      .filter(({ name }) => name !== "karakuri" && !firstCells.includes(name))
      .map(({ name }) => name),
  ).toEqual([]);
});
