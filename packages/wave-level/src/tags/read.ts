import { buffer } from "node:stream/consumers";
import {
  Ffmpeg,
  ffmpegInput,
  holds,
  type Probe,
  type ProbedStream,
  type Recording,
  type TagBlock,
} from "@karakuri/audio";
import { readCafInfo, readCues, readInfoList, readTextChunk } from "./chunks.ts";
import { parseComments, readComments, readPicture } from "./comments.ts";
import { readId3, readId3v1 } from "./id3.ts";
import { parseId3 } from "./id3-frames.ts";
import { FRONT_COVER, Tags } from "./tags.ts";

export const ID3_BLOCKS = ["ID3v2", "id3 ", "ID3 "];
/** Blocks that describe the old samples or fill space. None is copied, and none is missed. */
const SPENT_BLOCKS = [
  ...["fmt ", "ds64", "fact", "JUNK", "junk", "PAD ", "FLLR", "PEAK", "levl", "MD5 ", "rgad"],
  ...["COMM", "FVER", "CHAN", "desc", "chan", "free", "peak", "ovvw", "PADDING", "SEEKTABLE"],
];

export function tagBlocks({ tags }: Recording): TagBlock[] {
  return tags.filter(({ id }) => !SPENT_BLOCKS.includes(id));
}

function onlyNamed(name: string): Tags {
  const tags = new Tags();
  tags.others.add(name);
  return tags;
}

function readBlock({ id, body }: TagBlock, { tags: all, layout }: Recording): Tags {
  if (!body || id === "APEv2") return onlyNamed(id.length > 5 ? id : `the ${id.trim()} tag`);
  const id3 = ID3_BLOCKS.includes(id) && parseId3(body);
  if (id3) return readId3(id3);
  switch (id) {
    case "ID3v1":
      return readId3v1(body);
    case "VORBIS_COMMENT":
      return readComments(parseComments(body));
    case "PICTURE":
      return readPicture(body);
    case "LIST":
      return holds(body, "adtl") ? new Tags() : readInfoList(body);
    case "cue ":
      return readCues(
        body,
        all.flatMap((block) => (block.id === "LIST" && block.body) || []),
        layout.sampleRate,
      );
    case "info":
      return readCafInfo(body);
    default:
      return readTextChunk(id, body);
  }
}

export function coversOf(probe: Probe | undefined): ProbedStream[] {
  return (
    probe?.streams.filter(({ disposition }) => disposition?.attached_pic && !disposition.timed_thumbnails) ??
    []
  );
}

/** All but the covers that only ffmpeg can fetch. */
export function readTags(recording: Recording): Tags {
  const tags = new Tags();
  const isId3 = ({ id }: TagBlock): number => Number(ID3_BLOCKS.includes(id));
  // ID3 first, since it says most, and states its encoding.
  for (const block of tagBlocks(recording).sort((a, b) => isId3(b) - isId3(a)))
    tags.fillFrom(readBlock(block, recording));
  const { probe, level } = recording;
  if (probe) {
    const probed = new Tags();
    for (const [key, value] of Object.entries(
      (probe.demuxer === "ogg" ? probe.audio : probe.format).tags ?? {},
    ))
      probed.addField(key, value);
    for (const { start_time, end_time, tags: own } of probe.chapters) {
      probed.chapters.push({ start: Number(start_time), end: Number(end_time), title: own?.title ?? "" });
    }
    tags.fillFrom(probed);
  }
  for (const [i, chapter] of tags.chapters.entries()) {
    chapter.end = Math.max(chapter.start, chapter.end ?? tags.chapters[i + 1]?.start ?? level.duration);
  }
  return tags;
}

export async function readTagsAndCovers(recording: Recording): Promise<Tags> {
  const tags = readTags(recording);
  const { probe } = recording;
  if (!probe || tags.pictures.length > 0) return tags;
  for (const { index, codec_name } of coversOf(probe)) {
    const output = ["-map", `0:${index}`, "-c", "copy", "-frames:v", "1", "-f", "image2pipe", "pipe:1"];
    const ffmpeg = await Ffmpeg.start(
      "ffmpeg",
      [...ffmpegInput(probe.path, probe.demuxer), ...output],
      "reading a cover",
    );
    const data = await buffer(ffmpeg.child.stdout);
    await ffmpeg.finish();
    tags.pictures.push({
      mime: `image/${codec_name === "mjpeg" ? "jpeg" : codec_name}`,
      type: FRONT_COVER,
      data,
    });
  }
  return tags;
}
