import type { Chain } from "@karakuri/core/records/chain";
import { Budget, type SearchOptions } from "@karakuri/runtime";
import type { Dictionary, Position, Word } from "../dictionary.ts";
import { buildGraph, type Graph } from "../graph.ts";
import { type Trail, TrailSearch, WORK_PER_SECOND } from "./trail-search.ts";

/** Where fatal words lead. No word starts with it. */
const DEAD_END = "";

/** Puts a trail's words in order (Hierholzer). */
function walk({ start, uses }: Trail, graph: Graph, groups: Word[][]): Word[] {
  const exits = Array.from({ length: graph.letters }, (): { word: Word; to: number }[] => []);
  for (let link = uses.length - 1; link >= 0; link--) {
    const { from, to } = graph.links[link];
    for (let i = uses[link] - 1; i >= 0; i--) exits[from].push({ word: groups[link][i], to });
  }
  const path: { word: Word; to: number }[] = [];
  const backwards: Word[] = [];
  for (;;) {
    const exit = exits[path.at(-1)?.to ?? start]?.pop();
    if (exit) path.push(exit);
    else if (path.length > 0) backwards.push(path.pop()?.word as Word);
    else return backwards.reverse();
  }
}

function isChain(chain: Word[], letter: string | undefined, dictionary: Dictionary): boolean {
  const follows = (word: Word, i: number): boolean =>
    i === 0
      ? letter === undefined || word.first === letter
      : word.first === chain[i - 1].last && !dictionary.isFatal(chain[i - 1]);
  return chain.every(follows) && new Set(chain).size === chain.length;
}

/**
 * Finds the longest chain of unused words from a position. A word that ends in ん can only close it.
 *
 * @throws InputError if the position is faulty.
 */
export async function longestChain(
  dictionary: Dictionary,
  options: Position & SearchOptions = {},
): Promise<Chain> {
  const budget = Budget.start(options, WORK_PER_SECOND);
  const { words, letter } = dictionary.resolve(options);
  const { graph, groups, vertices } = buildGraph(words, (word) =>
    dictionary.isFatal(word) ? DEAD_END : word.last,
  );
  // A letter that no word has is one more vertex, with no way out.
  const start = letter === undefined ? undefined : (vertices.get(letter) ?? graph.letters++);
  const search = new TrailSearch(graph, start, budget, (length) => options.onProgress?.(`${length} words`));
  const isProved = await search.run();
  const chain = walk(search.best, graph, groups);
  if (chain.length !== search.best.length || !isChain(chain, letter, dictionary))
    throw new Error("the search gave a broken chain");
  return {
    type: "chain",
    after: options.after,
    length: chain.length,
    bound: search.bound,
    available: words.length,
    stopped: isProved ? "optimal" : budget.stopped,
    words: chain.map(({ text }) => text),
  };
}
