import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../../scripts/workspace/packages.ts";
import { opensFileItself } from "./script.ts";
import { batchIn, outcomes } from "./testing/batch.ts";

const FIXTURES = join(ROOT, "fixtures/trace-sim");
/** One of our tools, answering no. */
const NO = `trace-sim '${FIXTURES}/floating.txt' --target '${FIXTURES}/pyramid.mdl'`;
const CRASH = "sh -c 'exit 1'";

test.each([
  [CRASH, "failed", 1],
  ["echo half; exit 1", "failed", 1],
  [`${CRASH} | cat`, "failed", 1],
  ['echo "len=$(tsp-ga | cat)"', "failed", 2],
  ['sort <(tsp-ga "$FILE")', "failed", 2],
  [`echo "$(${CRASH})"; echo more`, "failed", 1],
  [`${CRASH} || echo handled`, "done", 0],
  [`echo "$(${CRASH} || echo handled)"`, "done", 0],
  [`x=$(${CRASH}) || x=handled; if ${CRASH}; then echo; fi`, "done", 0],
  [`x=$(${CRASH}); echo more`, "failed", 1],
  [`x=$(${CRASH})$(echo)`, "failed", 1],
  [`if ! x="$(${CRASH} | cat)"; then echo handled; fi`, "done", 0],
  [NO, "done", 1],
  [`${NO} | cat; ${NO}`, "done", 1],
  [`x=$(${NO}); echo "$x"`, "done", 1],
  [`(${NO}) | cat`, "done", 1],
  [`${NO} && echo yes`, "done", 1],
  [`${NO} || exit 1`, "done", 1],
  [`${NO} || test $? = 1`, "done", 0],
  [`${NO} | sh -c 'cat; exit 1'`, "failed", 1],
  [`${NO}; ${CRASH}`, "failed", 1],
  [`${NO} || ${CRASH}`, "failed", 1],
  [`(${NO} || ${CRASH}) | cat`, "failed", 1],
])("%s is %s", async (pipeline, outcome, status) => {
  const { run, results } = batchIn({ a: "no places" });
  expect((await run(pipeline)).records()).toMatchObject([{ outcome, status }]);
  expect(results()).toEqual(outcome === "done" ? ["a.out"] : []);
});

test("--allow-status makes an answer of grep's 1, for as long as it is given", async () => {
  const { run, read } = batchIn({ a: "x\n" });
  expect(await run("grep -c y")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--allow-status 1"),
  });
  expect((await run("grep -c y", "--allow-status", "1")).status).toBe(1);
  expect(read("out/a.out")).toBe("0\n");
  expect(outcomes(await run("grep -c y", "--allow-status", "1"))).toEqual(["unchanged"]);
  expect(outcomes(await run("grep -c y"))).toEqual(["failed"]);
  expect(outcomes(await run("grep y < missing", "--allow-status", "1"))).toEqual(["failed"]);
});

test("{} gets a hint", async () => {
  expect((await batchIn({ a: "x" }).run("wc -c {}")).stderr).toContain('its path is "$FILE"');
});

test.each([
  ['ffmpeg -i "$FILE" -f wav - | wave-rms', true],
  ["ffmpeg -af 'pan=mono|c0=c0' -i $FILE -", true],
  ['test -e x || cat "$FILE"', true],
  ['sort | sed "s|^|$FILE|"', false],
  ['cat "$FILENAME"', false],
])("whether %s opens the file itself", (pipeline, expected) => {
  expect(opensFileItself(pipeline)).toBe(expected);
});

test.each(['cat - "$FILE"', 'while read l; do echo "$FILE $l"; done', 'tsp-ga --start "$FILE"'])(
  "%s wants both, and fails until it is given stdin",
  async (pipeline) => {
    const { run, results } = batchIn({ a: "x\n" });
    expect(await run(pipeline)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('add < "$FILE"'),
    });
    expect(results()).toEqual([]);
  },
);

test('< "$FILE" gives both', async () => {
  const { run, read } = batchIn({ a: "x" });
  await run('cat - "$FILE" < "$FILE"');
  expect(read("out/a.out")).toBe("xx");
});
