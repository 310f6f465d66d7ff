import { expect, test } from "vitest";
import { dropFolders } from "./paths.ts";

test.each([
  [
    ["/home/me/a.csv", "/home/me/a.csv", "b/c.csv"],
    ["a.csv", "a.csv", "c.csv"],
  ],
  [
    ["/home/me/2024/jan/a.csv", "/home/me/2025/jan/a.csv"],
    ["2024/a.csv", "2025/a.csv"],
  ],
  [
    ["work/a.csv", "/home/me/work/a.csv"],
    ["a.csv", "me/a.csv"],
  ],
  [
    ["../My Files/a b", "C:\\Users\\me\\c", "A/B test"],
    ["a b", "c", "A/B test"],
  ],
])("a path keeps only the folders that tell it from the others (%#)", (paths, ends) => {
  const records = paths.map((name) => ({ name }));
  dropFolders(records);
  expect(records.map(({ name }) => name)).toEqual(ends);
});

test("messages and commands lose their folders too", () => {
  const records = [
    {
      name: "my work/a.csv",
      output: "/tmp/out/a.out",
      stderr: "tsp-ga: my work/a.csv:3: no /home/me/maps/x.pbf at 5 km/h",
    },
    { players: ["/home/me/bot --book ~/games/book.txt", "./bot"] },
  ];
  dropFolders(records);
  expect(records).toEqual([
    { name: "a.csv", output: "a.out", stderr: "tsp-ga: a.csv:3: no x.pbf at 5 km/h" },
    { players: ["bot --book book.txt", "./bot"] },
  ]);
});
