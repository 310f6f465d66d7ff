import { readFileSync } from "node:fs";

export interface Case {
  reading: string;
  accepted: string[];
}

interface Score {
  /** The share of lines that are right. */
  right: number;
  /** The edit distance to the nearest accepted text, over its length. */
  characterErrors: number;
}

export function readRows(path: string): string[][] {
  const lines = readFileSync(path, "utf8").split("\n");
  return lines.filter((line) => line !== "" && !line.startsWith("#")).map((line) => line.split("\t"));
}

export function readCases(path: string): Case[] {
  return readRows(path).map(([reading, ...accepted]) => ({ reading, accepted }));
}

function editDistance(a: string[], b: string[]): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (const [i, character] of a.entries()) {
    const next = [i + 1];
    for (const [j, other] of b.entries()) {
      next.push(Math.min(row[j] + Number(character !== other), row[j + 1] + 1, next[j] + 1));
    }
    row = next;
  }
  return row[b.length];
}

export function score(cases: Case[], outputs: string[]): Score {
  const characters = (text: string): string[] => [...text.normalize("NFKC")];
  let [right, errors, length] = [0, 0, 0];
  cases.forEach(({ accepted }, i) => {
    const [nearest] = accepted
      .map((text) => ({ distance: editDistance(characters(outputs[i]), characters(text)), text }))
      .sort((a, b) => a.distance - b.distance);
    right += Number(nearest.distance === 0);
    errors += nearest.distance;
    length += characters(nearest.text).length;
  });
  return { right: right / cases.length, characterErrors: errors / length };
}
