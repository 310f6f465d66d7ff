import { isVideo, type ProbedStream, type Recording } from "@karakuri/audio";
import { counted } from "@karakuri/core";
import { type Delivery, keepsDepth, storedSample } from "./output/delivery.ts";
import { coversOf, readTags } from "./tags/read.ts";

const TRACK_KINDS: Record<string, (stream: ProbedStream) => boolean> = {
  "video track": isVideo,
  "audio track": ({ codec_type }) => codec_type === "audio",
  "subtitle track": ({ codec_type }) => codec_type === "subtitle",
  attachment: ({ codec_type }) => codec_type === "attachment",
  "track of chapter pictures": ({ disposition }) => Boolean(disposition?.timed_thumbnails),
};

/** What the source had and the result lacks, found by reading both. */
export function lossesOf(source: Recording, result: Recording, delivery: Delivery): string[] {
  const [had, has] = [readTags(source), readTags(result)];
  // A field may come back under another name, or in another spelling.
  const values = new Set(has.fields.values());
  const fields = [...had.fields].filter(([key, value]) => !has.fields.has(key) && !values.has(value));
  const [picturesBefore, picturesAfter] = [
    had.pictures.length || coversOf(source.probe).length,
    has.pictures.length || coversOf(result.probe).length,
  ];
  const tracks = ({ probe }: Recording, isOfKind: (stream: ProbedStream) => boolean): number =>
    (probe?.streams ?? [{ index: 0, codec_type: "audio" }]).filter(isOfKind).length;
  const counts: [noun: string, lost: number][] = [
    ["picture", picturesBefore - picturesAfter],
    ["chapter", had.chapters.length - has.chapters.length],
    ...Object.entries(TRACK_KINDS).map(([noun, isOfKind]): [string, number] => [
      noun,
      tracks(source, isOfKind) - tracks(result, isOfKind),
    ]),
  ];
  return [
    ...formLosses(source, result, delivery),
    ...counts.filter(([, lost]) => lost > 0).map(([noun, lost]) => counted(lost, noun)),
    ...fields.map(([key]) => `the ${key} tag`),
    ...[...had.others].filter((name) => !has.others.has(name)),
  ];
}

function formLosses(source: Recording, result: Recording, delivery: Delivery): string[] {
  const [before, after] = [source.layout, result.layout];
  const stored = storedSample(source);
  const losses = [];
  if (after.sampleRate !== before.sampleRate)
    losses.push(`the rate of ${before.sampleRate} Hz (now ${after.sampleRate})`);
  if (after.channels !== before.channels)
    losses.push(`the ${before.channels} channels (now ${after.channels})`);
  if (stored && !delivery.bitrate && !keepsDepth(source, delivery)) {
    losses.push(
      `the depth of ${8 * stored.bytes} bits${stored.kind === "float" ? ", float" : ""} (now ${8 * delivery.sample.bytes})`,
    );
  }
  return losses;
}
