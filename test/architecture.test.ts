import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { listPackages, listTools, SCOPE } from "../scripts/workspace/packages.ts";

const packages = listPackages();
const toolNames = listTools().map(({ manifest }) => manifest.name);

function sourcesOf(folder: string) {
  return readdirSync(join(folder, "src"), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts") && !file.endsWith(".test.ts") && !file.includes("testing/"))
    .map((file) => {
      const path = join(folder, "src", file);
      const code = readFileSync(path, "utf8").replace(/\/\*.*?\*\/|^\s*\/\/.*?$/gms, "");
      return {
        path,
        code,
        imports: [...code.matchAll(/\b(?:from |import\()"([^"]+)"/g)].map(([, specifier]) => specifier),
      };
    });
}

const workspaceNeeds = ({ manifest }) =>
  Object.keys(manifest.devDependencies ?? {}).filter((name) => name.startsWith(SCOPE));

describe.each(packages.map((found) => [found.name, found] as const))("%s", (name, found) => {
  const sources = sourcesOf(found.folder);

  test("imports only the libraries that it declares, and no tool", () => {
    const imported = sources.flatMap(({ imports }) =>
      imports.flatMap((path) => /^@karakuri\/[^/]+/.exec(path)?.[0] ?? []),
    );
    expect(workspaceNeeds(found)).toEqual(expect.arrayContaining(imported));
    expect(workspaceNeeds(found).filter((needed) => toolNames.includes(needed))).toEqual([]);
    expect(
      Object.keys(found.manifest.dependencies ?? {}).filter((needed) => needed.startsWith(SCOPE)),
    ).toEqual([]);
  });

  test("reaches into no other folder", () => {
    const targets = sources.flatMap(({ path, imports }) =>
      imports
        .filter((specifier) => specifier.startsWith("."))
        .map((specifier) => resolve(dirname(path), specifier)),
    );
    expect(targets.filter((target) => !target.startsWith(`${found.folder}/`))).toEqual([]);
  });

  test("has no circle of imports, even of types", () => {
    const needsOf = new Map(
      sources.map(({ path, imports }) => [
        path,
        imports.map((specifier) => resolve(dirname(path), specifier)),
      ]),
    );
    // Take away every file that needs none of the rest, or that none of the rest needs. Circles remain.
    for (const _ of sources) {
      const needed = new Set([...needsOf.values()].flat());
      for (const [path, needs] of needsOf) {
        if (!needed.has(path) || !needs.some((other) => needsOf.has(other))) needsOf.delete(path);
      }
    }
    expect([...needsOf.keys()]).toEqual([]);
  });

  if (name === "cli") return;
  test("leaves `process` to cli", () => {
    expect(
      sources.filter(({ code }) => /(?<![-\w])process\.\w|"node:process"/.test(code)).map(({ path }) => path),
    ).toEqual([]);
  });
});

test("libraries point towards core, with no cycle", () => {
  const placed = new Set<string>();
  for (const _ of packages) {
    for (const found of packages) {
      if (workspaceNeeds(found).every((needed) => placed.has(needed))) placed.add(found.manifest.name);
    }
  }
  expect(placed.size).toBe(packages.length);
  expect(workspaceNeeds(packages.find(({ name }) => name === "core"))).toEqual([]);
});
