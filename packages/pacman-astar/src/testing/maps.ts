import fc from "fast-check";
import { randomMaze } from "./random-maze.ts";

/** The text of a map with these rows. */
export function mapOf(maxSteps: number, ...rows: string[]): string {
  return `${maxSteps}\n${rows[0].length} ${rows.length}\n${rows.join("\n")}\n`;
}

/** Maps that are small enough to search exhaustively: rooms, trees and loops, with any mix of enemies. */
export const smallMaps: fc.Arbitrary<string> = fc
  .record({
    size: fc.constantFrom(
      { columns: 3, rows: 3, pitch: 2 },
      { columns: 4, rows: 2, pitch: 2 },
      { columns: 3, rows: 2, pitch: 3 },
      { columns: 4, rows: 3, pitch: 1 },
    ),
    loops: fc.constantFrom(0, 0.5, 1),
    dots: fc.constantFrom(0.15, 0.3, 0.5),
    enemies: fc.string({ unit: fc.constantFrom(..."VHLRJ"), maxLength: 3 }),
    maxSteps: fc.constantFrom(1, 6, 14, 25, 60),
    seed: fc.nat(),
  })
  .map(({ size, ...recipe }) => randomMaze({ ...size, ...recipe }));
