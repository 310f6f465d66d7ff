import { readFileSync } from "node:fs";
import type { AnyRecord } from "../index.ts";

/** Text that would do harm if it were taken for markup, with characters that XML cannot hold. */
export const HOSTILE = `</script><script>window.hacked=1</script><img src=x onerror="hacked=1">&'$&\u0001\ud800`;

/** The records of `fixtures/record-plot/TYPE.jsonl`. */
export function samplesOf(type: string): AnyRecord[] {
  const text = readFileSync(
    new URL(`../../../../fixtures/record-plot/${type}.jsonl`, import.meta.url),
    "utf8",
  );
  return text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** The samples, with every free text in them hostile. */
export function hostileSamplesOf(type: string): AnyRecord[] {
  const isFree = /^(name|tool|text|reading|message|stderr|output|best|evidence|words|winning|suggestion)$/;
  const records = samplesOf(type).map((record) => ({ ...record, name: HOSTILE }));
  return JSON.parse(JSON.stringify(records), (key, value) => {
    if (!isFree.test(key) || value === null) return value;
    return Array.isArray(value) ? [HOSTILE] : HOSTILE;
  });
}

/** The text of each `<text>` element of an SVG file. */
export function textsOf(svg: string): string[] {
  return [...svg.matchAll(/<text[^>]*>(.*?)<\/text>/g)].map(([, text]) => text.replace(/<[^>]*>/g, ""));
}
