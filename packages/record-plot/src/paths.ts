// A picture is made to be passed on, so it must not say where its input was kept.
import { tellingPlaces } from "./drawing/names.ts";

const SEPARATOR = /[/\\]/;
/** A name such as `A/B test` is no path: it has a space, and neither a root nor an extension. */
const PATH = /^(?:[/\\~.]|\w:[/\\])|\.\w+$|^\S+$/;
/** The folders of a path that stands in a message or a command. */
const FOLDERS = /(?<=^|[\s"'(=])(?:~|\.\.?|\w:)?[/\\](?:[^\s/\\]+[/\\])+/g;

const PATH_FIELDS = ["name", "output"];
const MESSAGE_FIELDS = ["stderr", "reason", "fault", "players"];
/** The records within a replay or a trace. */
const INNER_FIELDS = ["source", "target"];

type Fields = Record<string, unknown>;

/** Each path's file name, with only the folders that tell it from the others. */
function endsOf(paths: string[]): Map<string, string> {
  const distinct = [...new Set(paths)].filter((path) => PATH.test(path));
  const backwards = distinct.map((path) => path.split(SEPARATOR).reverse());
  const ends = tellingPlaces(backwards).map((telling, i) => {
    const kept = backwards[i].filter(
      (part, depth) => depth === 0 || (part !== "" && telling.includes(depth)),
    );
    return kept.reverse().join("/");
  });
  return new Map(distinct.map((path, i) => [path, ends[i]]));
}

/** Takes the folders out of the paths in records, in place. */
export function dropFolders(records: Fields[]): void {
  const all = records.flatMap((record) => [record, ...INNER_FIELDS.flatMap((field) => record[field] ?? [])]);
  for (const field of PATH_FIELDS) {
    const named = (all as Fields[]).filter((record) => typeof record[field] === "string");
    const ends = endsOf(named.map((record) => record[field] as string));
    for (const record of named) {
      const path = record[field] as string;
      const end = ends.get(path) ?? path;
      record[field] = end;
      if (end !== path) editMessages(record, (message) => message.replaceAll(path, () => end));
    }
  }
  for (const record of records) editMessages(record, (message) => message.replace(FOLDERS, ""));
}

function editMessages(record: Fields, edit: (message: string) => string): void {
  for (const field of MESSAGE_FIELDS) {
    const value = record[field];
    if (typeof value === "string") record[field] = edit(value);
    else if (Array.isArray(value)) record[field] = value.map(edit);
  }
}
