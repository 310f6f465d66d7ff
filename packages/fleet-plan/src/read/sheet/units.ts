/** The units that loads and distances come in. */
import { wordsOf } from "@karakuri/places";

export interface Unit {
  name: string;
  measure: "mass" | "tons" | "volume" | "length";
  /** In kilograms, litres or metres. */
  size: number;
}

export const KILOMETRE: Unit = { name: "km", measure: "length", size: 1000 };

const UNITS: [RegExp, Unit][] = [
  [/^(?:kgs?|kilos?|kilograms?|キロ)$/, { name: "kg", measure: "mass", size: 1 }],
  [/^(?:g|grams?)$/, { name: "g", measure: "mass", size: 0.001 }],
  [/^(?:t|tonnes?|トン)$/, { name: "t", measure: "mass", size: 1000 }],
  [/^(?:lbs?|pounds?)$/, { name: "lb", measure: "mass", size: 0.45359237 }],
  [/^(?:oz|ounces?)$/, { name: "oz", measure: "mass", size: 0.45359237 / 16 }],
  // Short, long or metric, so it converts to nothing else.
  [/^tons?$/, { name: "tons", measure: "tons", size: 1 }],
  [/^(?:l|ltrs?|lit(?:re|er)s?)$/, { name: "l", measure: "volume", size: 1 }],
  [/^(?:m3|cbm)$/, { name: "m3", measure: "volume", size: 1000 }],
  [/^(?:ft3|cuft|cft)$/, { name: "ft3", measure: "volume", size: 28.316846592 }],
  [/^(?:km|kilomet(?:re|er)s?)$/, KILOMETRE],
  [/^(?:m|met(?:re|er)s?)$/, { name: "m", measure: "length", size: 1 }],
  [/^(?:mi|miles?|mph)$/, { name: "miles", measure: "length", size: 1609.344 }],
];
/** Hides the noise of a conversion, so that 0.1 t fits in 100 kg. */
const DECIMALS = 6;

export function unitNamed(word: string): Unit | undefined {
  return UNITS.find(([pattern]) => pattern.test(word))?.[1];
}

/** The first unit among a heading's words. */
export function unitIn(heading: string): Unit | undefined {
  const spelt = heading.replace(/cubic met(?:re|er)s?/i, "m3").replace(/cu(?:bic|\.)? f(?:ee)?t/i, "ft3");
  return wordsOf(spelt).map(unitNamed).find(Boolean);
}

/** Undefined if the units measure different things. Where either is unknown, they are taken to be the same. */
export function converted(value: number, from: Unit | undefined, to: Unit | undefined): number | undefined {
  if (!from || !to || from === to) return value;
  return from.measure === to.measure ? Number(((value * from.size) / to.size).toFixed(DECIMALS)) : undefined;
}
