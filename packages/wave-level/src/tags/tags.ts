export interface Picture {
  mime: string;
  /** As ID3 and FLAC number them. */
  type: number;
  data: Buffer;
}

export const FRONT_COVER = 3;

/** In seconds. */
export interface Chapter {
  start: number;
  /** Undefined where it runs on to the next. */
  end?: number;
  title: string;
}

/** Figures of the old level or the old encoding, which would now be wrong. */
const STALE = /^(replaygain_|r128_|mp3gain_|itun(norm|smpb|pgap)$|waveformatextensible_channel_mask$)/i;
/** What a writer says of itself and its container. */
const HOUSEKEEPING = /^(encoder|major_brand|minor_version|compatible_brands|duration)$/i;

export function isStale(key: string): boolean {
  return STALE.test(key);
}

/** The names that each kind of tag has for a field. Any other field keeps its own name, where the tag allows. */
export const FIELDS: { key: string; id3: string[]; comment?: string; riff?: string; aiff?: string }[] = [
  { key: "title", id3: ["TIT2", "TT2"], riff: "INAM", aiff: "NAME" },
  { key: "artist", id3: ["TPE1", "TP1"], riff: "IART", aiff: "AUTH" },
  { key: "album", id3: ["TALB", "TAL"], riff: "IPRD" },
  { key: "album_artist", id3: ["TPE2", "TP2"], comment: "ALBUMARTIST" },
  { key: "track", id3: ["TRCK", "TRK"], comment: "TRACKNUMBER", riff: "IPRT" },
  { key: "disc", id3: ["TPOS", "TPA"], comment: "DISCNUMBER" },
  { key: "date", id3: ["TDRC", "TYER", "TYE"], riff: "ICRD" },
  { key: "genre", id3: ["TCON", "TCO"], riff: "IGNR" },
  { key: "composer", id3: ["TCOM", "TCM"] },
  { key: "copyright", id3: ["TCOP", "TCR"], riff: "ICOP", aiff: "(c) " },
  { key: "publisher", id3: ["TPUB", "TPB"] },
  { key: "isrc", id3: ["TSRC", "TRC"] },
  { key: "comment", id3: ["COMM", "COM"], riff: "ICMT", aiff: "ANNO" },
  { key: "lyrics", id3: ["USLT", "ULT"] },
  { key: "encoder", id3: ["TSSE", "TSS"], riff: "ISFT" },
];

/** What a file says of its recording, in no format's terms. */
export class Tags {
  /** By ffmpeg's names, in lower case. */
  readonly fields = new Map<string, string>();
  readonly pictures: Picture[] = [];
  readonly chapters: Chapter[] = [];
  /** The names of things that only their own format can hold. */
  readonly others = new Set<string>();

  /** A field that comes again lists its values. */
  addField(name: string, value: string): void {
    const key = name.toLowerCase();
    if (value === "" || isStale(key) || HOUSEKEEPING.test(key)) return;
    const earlier = this.fields.get(key);
    this.fields.set(key, earlier === undefined ? value : `${earlier}; ${value}`);
  }

  /** What `other` has and this lacks. */
  missingFrom(other: Tags): Tags {
    const missing = new Tags();
    for (const [key, value] of other.fields) if (!this.fields.has(key)) missing.fields.set(key, value);
    if (this.pictures.length === 0) missing.pictures.push(...other.pictures);
    if (this.chapters.length === 0) missing.chapters.push(...other.chapters);
    return missing;
  }

  /** Takes in another tag of the same file, which says less or is less to be trusted. */
  fillFrom(other: Tags): void {
    const { fields, chapters } = this.missingFrom(other);
    for (const [key, value] of fields) this.fields.set(key, value);
    this.chapters.push(...chapters);
    this.pictures.push(...other.pictures);
    for (const name of other.others) this.others.add(name);
  }
}
