import type { Word } from "./dictionary.ts";

/** The words from one letter to another. To the game they are all alike. */
interface Link {
  from: number;
  to: number;
  count: number;
}

/** Letters as numbered vertices, and words as edges between them. It can be posted to a worker. */
export interface Graph {
  letters: number;
  links: Link[];
}

/** Groups words by their ends. `groups[i]` holds the words of `graph.links[i]`. */
export function buildGraph(
  words: Word[],
  lastOf: (word: Word) => string = (word) => word.last,
): { graph: Graph; groups: Word[][]; vertices: Map<string, number> } {
  const vertices = new Map<string, number>();
  const vertexOf = (letter: string): number => {
    if (!vertices.has(letter)) vertices.set(letter, vertices.size);
    return vertices.get(letter) as number;
  };
  const linkAt = new Map<number, number>();
  const links: Link[] = [];
  const groups: Word[][] = [];
  for (const word of words) {
    const from = vertexOf(word.first);
    const to = vertexOf(lastOf(word));
    let link = linkAt.get(pairKey(from, to));
    if (link === undefined) {
      link = links.push({ from, to, count: 0 }) - 1;
      linkAt.set(pairKey(from, to), link);
      groups.push([]);
    }
    links[link].count++;
    groups[link].push(word);
  }
  return { graph: { letters: vertices.size, links }, groups, vertices };
}

/** One number for two vertices, of which there are fewer than 2^15. */
export function pairKey(from: number, to: number): number {
  return (from << 15) | to;
}
