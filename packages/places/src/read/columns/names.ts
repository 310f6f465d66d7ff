import { quote } from "@karakuri/core";
import { headingKey, looksNumeric } from "@karakuri/table";
import { wordsOf } from "./headings.ts";
import { type Source, sampleOf } from "./source.ts";

/** The likeliest first. */
export const NAME = ["name", "名前", "名称", "店名", "店舗名", "施設名", "地点名", "title", "label"];
/** What a stop may be. The likeliest first. */
const STOP = [
  "customer",
  "client",
  "recipient",
  "shop",
  "store",
  "stop",
  "place",
  "site",
  "station",
  "company",
  "business",
  "location",
  "配送先",
  "顧客",
  "顧客名",
];
/** Those who visit a stop have names too. */
const VISITOR = [
  "driver",
  "vehicle",
  "van",
  "truck",
  "route",
  "courier",
  "rep",
  "technician",
  "担当者",
  "車両",
];
const ID = ["id", "orderid"];
/** Shares of the places that have a name to themselves. A customer may have two orders; a team has many. */
const HALF = 0.5;
const MOST = 0.7;
/** Dates, times, colours and links differ from row to row, but name nothing. */
const NO_NAME = /^(?:\d{4}[-/:]\d\d?[-/:]\d|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?:\d\d|#[\da-f]{6}$|https?:)/i;

/** An id is still worth carrying where it stands in for a name. */
export function headsIds(heading: string): boolean {
  return ID.includes(headingKey(heading));
}

/**
 * The column that names the places: the one asked for, or called a name; or else the likeliest whose text tells
 * them apart; or else one of ids.
 *
 * @param taken The columns of the position.
 */
export function nameColumn<Item>(source: Source<Item>, taken: number[], asked?: string): number | undefined {
  if (asked !== undefined) return askedColumn(source, asked);
  const { headings, sample } = source;
  const free = [...headings.keys()].filter((column) => !taken.includes(column));
  const keys = headings.map(headingKey);
  const headed = (names: string[]): number[] =>
    names.flatMap((name) => free.filter((column) => keys[column] === name));
  const hasWord = (column: number, names: string[]): boolean =>
    wordsOf(headings[column]).some((word) => names.includes(word));
  const isText = (column: number): boolean =>
    hasWord(column, NAME) ||
    sampleOf(source, column).some((cell) => !looksNumeric(cell) && !NO_NAME.test(cell));
  const firstThatDiffers = (columns: number[], share: number): number | undefined =>
    columns.find(
      (column) => new Set(sampleOf(source, column)).size > share * sample.length && isText(column),
    );

  const stops = headed(STOP.flatMap((stop) => [`${stop}name`, stop]));
  const others = free.filter((column) => !hasWord(column, VISITOR));
  const named = others.filter((column) => hasWord(column, NAME));
  const unnamed = others.filter((column) => !named.includes(column));
  return (
    headed(NAME).find((column) => sampleOf(source, column).length > 0) ??
    firstThatDiffers(stops, HALF) ??
    firstThatDiffers(named, MOST) ??
    firstThatDiffers(unnamed, MOST) ??
    firstThatDiffers(unnamed, HALF) ??
    [...headed(ID), ...stops.filter(isText), ...named].at(0)
  );
}

function askedColumn<Item>({ headings, fault }: Source<Item>, asked: string): number {
  const exact = headings.indexOf(asked);
  const column = exact >= 0 ? exact : headings.map(headingKey).indexOf(headingKey(asked));
  if (column >= 0) return column;
  const known = headings.filter(Boolean).map(quote).join(", ");
  throw fault(`has no column ${quote(asked)} for --name-column${known && `; expected one of ${known}`}`);
}
