import { InputError, type Line } from "@karakuri/core";
import type { Point } from "@karakuri/voxel";
import { checkSize, type Problem, type Room, volumeOf } from "../problem/problem.ts";

/** Reads the text of a maze for its walls alone. */
export function parseWalls(text: string): Room {
  return roomOf(readBlocks(text));
}

/** A block for each x, a line for each y and a character for each z: `s` start, `g` goal, `#` wall. */
export function parseMaze(text: string): Problem {
  const blocks = readBlocks(text);
  const pair = { from: findMark(blocks, "s", "start"), to: findMark(blocks, "g", "goal") };
  return { kind: "maze", ...roomOf(blocks), pairs: [pair] };
}

/** Blocks of equal height, of lines of equal width. */
function readBlocks(text: string): Line[][] {
  const lines = text.normalize("NFKC").split("\n");
  const filled = lines.filter((line) => line.trim() !== "");
  if (filled.length === 0) throw new InputError("the input is empty; expected a maze");
  refuseSeparators(filled);
  // Where spaces stand for open cells, they count at the end of a line too, and may fill one.
  const hasOpenSpaces = !text.includes(".") && filled.some((line) => / \S/.test(line));
  const width = hasOpenSpaces
    ? filled.reduce((most, line) => Math.max(most, line.trimEnd().length), 0)
    : filled[0].trimEnd().length;

  const blocks: Line[][] = [[]];
  for (const [i, raw] of lines.entries()) {
    const row = hasOpenSpaces ? raw.slice(0, width) : raw.trimEnd();
    if (row.length === width) blocks[blocks.length - 1].push({ text: row, number: i + 1 });
    else if (row.trim() === "") blocks.push([]);
    else throw new InputError(`the maze's line has ${row.length} cells; expected ${width}`, { line: i + 1 });
  }
  const kept = blocks.filter((block) => block.length > 0);
  const uneven = kept.find((block) => block.length !== kept[0].length);
  if (uneven) {
    const message = `the maze's block has ${uneven.length} lines; expected ${kept[0].length}, like the first`;
    throw new InputError(message, { line: uneven[0].number });
  }
  return kept;
}

/** Any character but `#` is an open cell, so separators or an indent would open ways that the author never drew. */
function refuseSeparators(lines: string[]): void {
  const isSpacedOut = (line: string): boolean => /^[^\s,;]([\s,;][^\s,;])+[\s,;]*$/.test(line);
  if (lines.every(isSpacedOut) || lines.some((line) => line.trim().includes("\t"))) {
    throw new InputError("the maze has separators between its cells; expected one character for each cell");
  }
  if (lines.every((line) => /^\s/.test(line))) {
    throw new InputError('every line of the maze is indented; remove the indent, or write open cells as "."');
  }
}

function roomOf(blocks: Line[][]): Room {
  const size: Point = [blocks.length, blocks[0].length, blocks[0][0].text.length];
  checkSize(size);
  const walls = new Uint8Array(volumeOf(size));
  for (const [row, { text }] of blocks.flat().entries()) {
    for (let z = text.indexOf("#"); z >= 0; z = text.indexOf("#", z + 1)) walls[row * size[2] + z] = 1;
  }
  return { size, walls };
}

function findMark(blocks: Line[][], letter: string, meaning: string): Point {
  const pattern = new RegExp(letter, "gi");
  let found: Point | undefined;
  for (const [x, block] of blocks.entries()) {
    for (const [y, { text, number }] of block.entries()) {
      for (const { index } of text.matchAll(pattern)) {
        if (found)
          throw new InputError(`the maze has a second "${letter}"; expected one ${meaning}`, {
            line: number,
          });
        found = [x, y, index];
      }
    }
  }
  if (!found)
    throw new InputError(`the maze has no "${letter}"; expected one ${meaning} (or give it as --walls)`);
  return found;
}
