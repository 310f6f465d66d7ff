import { type Dictionary, type Entry, isCounter, PartId } from "@karakuri/ime-dictionary";
import { readCount } from "../numbers/counting.ts";
import { matchAt } from "../search/nodes.ts";
import { literalWord, makeWord, type Word } from "../word.ts";

const NUMERAL =
  /[何数][十百千万億]{0,3}|(?:[0-9０-９]{1,20}(?:[.,．][0-9０-９]{1,20}){0,6}[百千万億兆]{0,2}){1,4}|[〇一二三四五六七八九十百千][〇一二三四五六七八九十百千万億兆]{0,19}/y;
/** Signs such as % stay as they are written. */
const COUNTER = /[\p{Script=Han}ぁ-ゖァ-ヶー]{0,4}/uy;
/** The initials that a counter takes from the number before it. */
const CHANGED_INITIAL = /^[ばびぶべぼぱぴぷぺぽぜ]/;
const NUMERAL_COST = 1500;

/** The counter that is written so, in its plain reading and at the cost of its commonest one. */
function counterWritten(dictionary: Dictionary, text: string): Entry | undefined {
  const forms = dictionary
    .entriesWritten(text)
    .filter((entry) => isCounter(dictionary.leftId(entry)) && isCounter(dictionary.rightId(entry)))
    .map((entry) => dictionary.entry(entry))
    .sort((a, b) => a.cost - b.cost);
  const plain = forms.find(({ reading }) => !CHANGED_INITIAL.test(reading)) ?? forms[0];
  return plain && { ...forms[0], text, reading: plain.reading };
}

function readInContext(numeral: string, counter: Entry, before: string, after: string): string | undefined {
  if (counter.text === "日" && before.endsWith("月") && /^[0０]?[1１一]$/.test(numeral)) return "ついたち";
  if (counter.text === "日" && numeral === "数") return "すうじつ";
  const isFraction = counter.text === "分" && /^の[0-9０-９一二三四五六七八九十]/.test(after);
  const isTenths = counter.text === "分" && before.endsWith("割");
  if (isFraction || isTenths) return `${readCount(numeral)}${isFraction ? "ぶん" : "ぶ"}`;
  return readCount(numeral, counter);
}

/** Calls `add` with the numeral that starts at `start`, alone and with each counter that may follow it. */
export function findCounts(
  dictionary: Dictionary,
  line: string,
  start: number,
  add: (word: Word) => void,
): void {
  const numeral = matchAt(NUMERAL, line, start);
  const reading = numeral && readCount(numeral);
  if (!numeral || !reading) return;
  const leftId = /^[0-9０-９]/.test(numeral) ? PartId.digits : PartId.kanjiNumeral;
  const number = literalWord(numeral, leftId, NUMERAL_COST, reading);
  // Alone, 何 and 数 are なに and かず.
  if (!/^[何数]$/.test(numeral)) add(number);
  const from = start + numeral.length;
  const limit = from + (matchAt(COUNTER, line, from) as string).length;
  for (let end = from + 1; end <= limit; end++) {
    const counter = counterWritten(dictionary, line.slice(from, end));
    if (!counter) continue;
    add(
      makeWord({
        reading: readInContext(numeral, counter, line.slice(0, start), line.slice(end)) as string,
        text: line.slice(start, end),
        leftId,
        rightId: counter.rightId,
        cost: number.cost + dictionary.costsAfter(PartId.digits)[counter.leftId] + counter.cost,
      }),
    );
  }
}
