import { verdictSchema } from "@karakuri/core/records/verdict";
import { showNumber } from "../drawing/text.ts";
import { asWords, MAX_LISTED_WORDS, type WordList } from "../drawing/words.ts";
import { lenient, type RecordOf } from "../lenient.ts";
import { type Caption, defineView } from "../view.ts";

const schema = lenient(verdictSchema, ["losing", "undecided", "stopped"]);
type Verdict = RecordOf<typeof schema>;

const KINDS = [
  { field: "winning", heading: "Winning", series: 2 },
  { field: "undecided", heading: "Undecided", series: 0 },
  { field: "losing", heading: "Losing", series: 3 },
] as const;

type Position = Omit<Verdict, (typeof KINDS)[number]["field"]> & {
  lists: { words: string[]; count: number }[];
};

function prepare([verdict]: Verdict[]): Position {
  const { winning, losing, undecided, ...rest } = verdict;
  const lists = KINDS.map(({ field }) => verdict[field] ?? []);
  return {
    ...rest,
    lists: lists.map((words) => ({ words: words.slice(0, MAX_LISTED_WORDS), count: words.length })),
  };
}

function listsOf({ lists }: Position): WordList[] {
  return KINDS.map(
    ({ heading, series }, i): WordList => ({
      ...lists[i],
      heading: `${heading}: ${showNumber(lists[i].count)}`,
      colour: (theme) => theme.series[series],
    }),
  ).filter(({ count }, i) => count > 0 || i === 0);
}

function caption({ name = "Verdict", after, outcome, suggestion }: Position): Caption {
  return {
    title: name,
    facts: [
      ["after", after],
      ["for the player to move", outcome],
      ["play", suggestion],
    ],
  };
}

export const verdictView = defineView({ schema, prepare, caption, ...asWords(listsOf) });
