import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { generatedFiles } from "../scripts/generate/files.ts";
import { listTools, ROOT } from "../scripts/workspace/packages.ts";

const read = (path: string) => readFileSync(join(ROOT, path), "utf8");

test("generated files are up to date (npm run generate)", async () => {
  for (const [path, content] of Object.entries(await generatedFiles()))
    expect(read(path), path).toBe(content);
});

test.each(["README.md", "docs/limits.md"])("%s has a row for every tool", (page) => {
  const firstCells =
    read(page)
      .match(/^\|[^|]*/gm)
      ?.join(" ") ?? "";
  expect(
    listTools()
      .filter(({ name }) => !firstCells.includes(name))
      .map(({ name }) => name),
  ).toEqual([]);
});
