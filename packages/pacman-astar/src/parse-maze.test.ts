import { InputError } from "@karakuri/core";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseMaze } from "./parse-maze.ts";
import { replay } from "./replay.ts";
import { mapOf } from "./testing/maps.ts";

const CLEAN = mapOf(9, "######", "#@. V#", "######");

function faultOf(text) {
  try {
    replay(parseMaze(text), "l");
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.describe();
    throw error;
  }
}

describe("parseMaze", () => {
  it("finds the actors and the dots", () => {
    expect(parseMaze(CLEAN)).toMatchObject({
      maxSteps: 9,
      width: 6,
      start: 7,
      dots: [8],
      enemies: [{ kind: "V", square: 10 }],
    });
  });

  it.each([
    ["CR LF", CLEAN.replaceAll("\n", "\r\n")],
    ["blank lines", `\n${CLEAN.replaceAll("\n", "\n\n")}`],
    ["indented lines with trailing space", CLEAN.replaceAll("\n", " \t\n  ")],
    ["lower case", CLEAN.toLowerCase()],
    ["full-width characters", "９\n６　３\n######\n＃＠．　Ｖ＃\n######"],
    ["no-break spaces", CLEAN.replaceAll(" ", "\u00a0")],
    ["a size like 6x3", CLEAN.replace("6 3", "6x3")],
  ])("reads %s", (_, text) => {
    expect(parseMaze(text)).toEqual(parseMaze(CLEAN));
  });

  it.each([
    [CLEAN.replace("9", "0"), 'line 1: the time limit is "0"; expected 1 to 10000 steps'],
    [CLEAN.replace("9", "10001"), "line 1: the time limit"],
    ["9\n", "line 1: the map ends after its time limit"],
    [CLEAN.replace("6 3", "6 99999999"), "line 2: the size is"],
    [CLEAN.replace("6 3", "3 6"), "line 3: the row is 6 wide; expected 3"],
    [CLEAN.replace("6 3", "6 4"), "line 5: the map ends after 3 rows; expected 4"],
    [CLEAN + CLEAN, 'line 6: found "9" after row 3'],
    [CLEAN.replace(" V", "\tV"), 'line 4: column 4 is "\\t"'],
    [CLEAN.replace("V#", "V."), 'line 4: column 6 is "."; expected # all round'],
    [CLEAN.replace("@", "."), "no Pac-Man"],
    [CLEAN.replace("V", "@"), "line 4: the @ in column 5 is a second Pac-Man"],
    [CLEAN.replace(".", " "), "no dots"],
    [CLEAN.replace(" V", "#V"), "line 4: the V in column 5 is walled in"],
    [mapOf(9, "#".repeat(105), `#@.${"L".repeat(101)}#`, "#".repeat(105)), "101 enemies; the limit is 100"],
    [mapOf(9, "#".repeat(67), ...Array(64).fill(`#${".".repeat(65)}#`), "#".repeat(67)), "4,160 open cells"],
  ])("names fault %#", (text, message) => {
    expect(faultOf(text)).toContain(message);
  });

  it("gives a playable map or a one-line error for any damaged text", () => {
    const edit = fc.tuple(
      fc.nat(CLEAN.length),
      fc.nat(2),
      fc.oneof(fc.constantFrom(..."#.@VJ 1\n"), fc.string({ unit: "binary" })),
    );
    const property = fc.property(fc.array(edit, { maxLength: 4 }), (edits) => {
      const text = edits.reduce(
        (old, [at, cut, added]) => old.slice(0, at) + added + old.slice(at + cut),
        CLEAN,
      );
      expect(faultOf(text) ?? "").not.toContain("\n");
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});
