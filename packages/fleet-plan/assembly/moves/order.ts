// Draws the order in which removed requests go back.
import { List } from "../problem/list";
import { Node } from "../problem/node";
import { dimensions, hasWindows, kinds, loadScale, stops } from "../problem/problem";
import { below } from "./random";

/** A number for each stop, to sort by, least first. */
type Key = StaticArray<f64>;

const SHUFFLED: Key = new StaticArray<f64>(0);
/** Each key as often as it should be drawn. */
const draws = new List<Key>();
let byWorth = SHUFFLED;

function keyOf(value: (stop: Node) => f64): Key {
  const key = new StaticArray<f64>(stops.length);
  for (let i = 0; i < stops.length; i++) key[i] = value(stops.at(i));
  return key;
}

function add(weight: i32, value: (stop: Node) => f64): void {
  const key = keyOf(value);
  for (let i = 0; i < weight; i++) draws.push(key);
}

function bulk(stop: Node): f64 {
  let sum: f64 = 0;
  for (let d = 0; d < dimensions; d++) sum += stop.amount[d] * loadScale[d];
  return sum;
}

/** The time there and back from the nearest depot. */
export function remoteness(index: i32): f64 {
  const stop = stops.at(index);
  let least: f64 = Infinity;
  for (let i = 0; i < kinds.length; i++) {
    const kind = kinds.at(i);
    least = min(least, kind.legTime(kind.start, stop) + kind.legTime(stop, kind.end));
  }
  return least;
}

function prepare(): void {
  byWorth = keyOf((stop: Node): f64 => -stop.worth);
  for (let i = 0; i < 4; i++) draws.push(SHUFFLED);
  add(hasWindows ? 2 : 4, (stop: Node): f64 => -bulk(stop));
  add(2, (stop: Node): f64 => -remoteness(stop.index));
  add(1, (stop: Node): f64 => remoteness(stop.index));
  if (!hasWindows) return;
  add(2, (stop: Node): f64 => stop.close - stop.open);
  add(2, (stop: Node): f64 => stop.open);
  add(2, (stop: Node): f64 => -stop.close);
}

/** @param mayFail Whether some may find no place, so that it matters which come first. */
export function sortRequests(requests: List<Node>, mayFail: bool): void {
  if (draws.length === 0) prepare();
  const key = draws.at(below(draws.length));
  if (key === SHUFFLED || mayFail)
    for (let i = requests.length - 1; i > 0; i--) requests.swap(i, below(i + 1));
  if (key !== SHUFFLED) sortBy(requests, key);
  if (mayFail && below(2) === 0) sortBy(requests, byWorth);
}

/** An insertion sort, which is stable, and the quickest for a dozen items. */
function sortBy(requests: List<Node>, key: Key): void {
  for (let i = 1; i < requests.length; i++) {
    const request = requests.at(i);
    let j = i;
    for (; j > 0 && key[requests.at(j - 1).index] > key[request.index]; j--)
      requests.set(j, requests.at(j - 1));
    requests.set(j, request);
  }
}
