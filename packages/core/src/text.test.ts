import { expect, test } from "vitest";
import { alignColumns, linesOf } from "./text.ts";

test("lines may end in any way, but not at the CR that paste leaves", () => {
  expect(linesOf("\ufeffa\r\nb\rc\r\td\n")).toEqual(["a", "b", "c\td", ""]);
});

test("columns line up by their width on a terminal", () => {
  expect(
    alignColumns(
      [
        ["東京", "1"],
        ["e\u0301", "200"],
        ["a\nb", "3"],
      ],
      "lr",
    ),
  ).toEqual(["東京    1", "e\u0301     200", "a b     3"]);
});
