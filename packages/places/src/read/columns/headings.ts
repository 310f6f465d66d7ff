import { findPointColumns, headingKey } from "@karakuri/table";
import type { Space } from "../../places.ts";

/** What the user says that coordinates are. */
export type Stated = "earth" | "plane" | undefined;

const LATITUDE = [
  "lat",
  "latitude",
  "lattitude",
  "gpslatitude",
  "緯度",
  "北緯",
  "南緯",
  "latitud",
  "latitudine",
  "breitengrad",
  "breite",
  "纬度",
  "위도",
  "широта",
];
const LONGITUDE = [
  "lon",
  "lng",
  "long",
  "longitude",
  "longtitude",
  "gpslongitude",
  "経度",
  "東経",
  "西経",
  "longitud",
  "longitudine",
  "längengrad",
  "länge",
  "经度",
  "경도",
  "долгота",
];
const X = ["x", "x座標", "xcoord", "easting"];
const Y = ["y", "y座標", "ycoord", "northing"];
/** With a coordinate's name, these head its hemisphere: `latitude_ref`, `Lon Dir`. */
export const SIDE = ["ref", "hem", "hemi", "hemisphere", "dir", "direction", "ns", "ew"];

/** `GPSLatitudeRef` has the words gps, latitude and ref. */
export function wordsOf(heading: string): string[] {
  return heading
    .normalize("NFKC")
    .split(/[^\p{L}\p{N}'’]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z])/u)
    .map(headingKey)
    .filter(Boolean);
}

/** The columns headed by one of `names`, or failing that, with one as a word: `stop_lat`. */
function columnsNamed(headings: string[], names: string[]): number[] {
  const whole = [...headings.keys()].filter((column) => names.includes(headingKey(headings[column])));
  const hasWord = (column: number): boolean =>
    wordsOf(headings[column].replace(/[([].*/s, "")).some((word) => names.includes(word));
  const found = whole.length > 0 ? whole : [...headings.keys()].filter(hasWord);
  const figures = found.filter((column) => !headsHemispheres(headings[column]));
  return figures.length > 0 ? figures : found;
}

/** Whether a heading says that its column holds N and S, or E and W. */
export function headsHemispheres(heading: string): boolean {
  const words = wordsOf(heading);
  if (/^(?:ns|ew|we|northsouth|eastwest|hemi?|hemisphere|南北|東西)$/.test(words.join(""))) return true;
  const hasAxis = words.some((word) => LATITUDE.includes(word) || LONGITUDE.includes(word));
  return hasAxis && (words.some((word) => SIDE.includes(word)) || /(?:n\/s|e\/w)\W*$/i.test(heading));
}

/** The columns that may hold each coordinate, if these are the headings of places. */
export function coordinateColumns(
  headings: string[],
  stated?: Stated,
): { space: Space; axes: number[][] } | undefined {
  const earth = [LATITUDE, LONGITUDE].map((names) => columnsNamed(headings, names));
  const plane = [X, Y].map((names) => columnsNamed(headings, names));
  const isFound = ([first, second]: number[][]): boolean =>
    first.length > 0 && second.length > 0 && first[0] !== second[0];
  if (isFound(earth) && !(stated === "plane" && isFound(plane))) return { space: "earth", axes: earth };
  if (!isFound(plane)) return undefined;
  const points = findPointColumns({ cells: headings, line: 1 });
  const z = points.find(({ columns }) => columns[0] === plane[0][0])?.columns[2];
  return z === undefined ? { space: "plane", axes: plane } : { space: "solid", axes: [...plane, [z]] };
}
