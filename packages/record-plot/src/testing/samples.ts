import { readFileSync } from "node:fs";
import { runShell } from "../../../../test/support/run.ts";
import type { AnyRecord } from "../index.ts";
import { unpackJson } from "../packing.ts";

/** Text that would do harm if it were taken for markup, with characters that XML cannot hold. */
export const HOSTILE = `</script><script>window.hacked=1</script><img src=x onerror="hacked=1">&'$&\u0001\ud800`;

export function recordsIn(file: URL): AnyRecord[] {
  return readFileSync(file, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** The records of `fixtures/record-plot/TYPE.jsonl`. */
export function samplesOf(type: string): AnyRecord[] {
  return recordsIn(new URL(`../../../../fixtures/record-plot/${type}.jsonl`, import.meta.url));
}

let round: Promise<AnyRecord> | undefined;

/** A round of the sample town, as tsp-ga writes it. */
export function streetTour(): Promise<AnyRecord> {
  const command = "cd fixtures/road-matrix; tsp-ga shops.csv --map town.osm.pbf --no-cache --threads 1";
  round ??= runShell(command).then(({ records }) => records()[0]);
  return round;
}

/** A page with its figures unpacked. */
export async function contentOf(html: string): Promise<string> {
  const packed = [...html.matchAll(/"subject":"([^"]+)"/g)];
  return html + JSON.stringify(await Promise.all(packed.map(([, subject]) => unpackJson(subject))));
}

/** The samples, with every free text in them hostile. */
export function hostileSamplesOf(type: string): AnyRecord[] {
  const isFree =
    /^(name|tool|text|reading|message|stderr|output|best|evidence|words|winning|suggestion|vehicle|detail|credit)$/;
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
