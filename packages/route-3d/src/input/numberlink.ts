import { InputError, type Line, quote } from "@karakuri/core";
import type { Point } from "@karakuri/voxel";
import { checkPairCount, checkSize, type Pair, type Problem } from "../problem/problem.ts";
import { filledLines } from "./lines.ts";

const SIZE = /^SIZE\s*(\d+)\s*[X×]\s*(\d+)(?:\s*[X×]\s*(\d+))?$/i;
const LINE_NUM = /^LINE_NUM\s*(\d+)$/i;
const POINT = String.raw`\(\s*(\d+)\s*,\s*(\d+)\s*(?:,\s*(\d+)\s*)?\)`;
const LINE = new RegExp(String.raw`^LINE\s*#\s*(\d+)\s*${POINT}[\s-]*${POINT}$`, "i");

/** Whether a text has the heading of a Numberlink problem or answer. */
export function looksLikeNumberlink(opening: string): boolean {
  return /^[^\S\n]*SIZE[^\S\n]*\d/im.test(opening.normalize("NFKC"));
}

/** Reads `SIZE 10X10X2`. With two sides it is a single layer. */
export function parseSizeLine(line: Line | undefined): Point {
  const match = SIZE.exec(line?.text ?? "");
  if (!match) {
    throw new InputError(`found ${quote(line?.text ?? "")}; expected a line like SIZE 10X10X2`, {
      line: line?.number,
    });
  }
  const size: Point = [Number(match[1]), Number(match[2]), Number(match[3] ?? 1)];
  checkSize(size, line?.number);
  return size;
}

/** A problem of the DA Symposium's 2017 and 2018 contests. Its layers count from 1. */
export function parseNumberlink(text: string): Problem {
  const lines = filledLines(text);
  refuseOtherGames(lines);
  const [sizeLine, countLine, ...rest] = lines;
  const size = parseSizeLine(sizeLine);
  const count = Number(LINE_NUM.exec(countLine?.text ?? "")?.[1]);
  if (!(count > 0)) {
    const message = `found ${quote(countLine?.text ?? "")}; expected a line like LINE_NUM 4`;
    throw new InputError(message, { line: countLine?.number });
  }
  checkPairCount(count, countLine.number);
  const pairs: Pair[] = [];
  for (const line of rest) {
    const [number, pair] = parseLine(line, size);
    const place = { line: line.number };
    if (number < 1 || number > count)
      throw new InputError(`found LINE#${number}; expected 1 to ${count}`, place);
    if (pairs[number - 1]) throw new InputError(`found a second LINE#${number}; expected each once`, place);
    pairs[number - 1] = pair;
  }
  if (rest.length < count) {
    throw new InputError(`LINE_NUM is ${count}, but there are ${rest.length} lines`, {
      line: countLine.number,
    });
  }
  return { kind: "numberlink", size, pairs };
}

function parseLine({ text, number }: Line, size: Point): [number, Pair] {
  const match = LINE.exec(text);
  const lacksLayer = match && size[2] > 1 && !(match[4] && match[7]);
  if (!match || lacksLayer) {
    throw new InputError(`found ${quote(text)}; expected a line like LINE#1 (0,0,1) (2,0,1)`, {
      line: number,
    });
  }
  const pointAt = (group: number): Point => [
    Number(match[group]),
    Number(match[group + 1]),
    Number(match[group + 2] ?? 1) - 1,
  ];
  return [Number(match[1]), { from: pointAt(2), to: pointAt(5), line: number }];
}

function refuseOtherGames(lines: Line[]): void {
  const games: [RegExp, string][] = [
    [/^VIA/i, "vias belong to the 2016 contest"],
    [/^BLOCK/i, "blocks belong to the 2019 contest"],
  ];
  for (const { text, number } of lines) {
    const game = games.find(([pattern]) => pattern.test(text))?.[1];
    if (game) {
      throw new InputError(`${game}, which is another game; expected a problem of 2017 or 2018`, {
        line: number,
      });
    }
    if (/^LAYER/i.test(text)) {
      throw new InputError("this is an answer; expected a problem (--check takes an answer)", {
        line: number,
      });
    }
  }
}
