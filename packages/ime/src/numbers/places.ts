export const MYRIAD = 1e4;

const ROWS: [place: number, readings: string][] = [
  [1, "いち/いっ に さん よん/よ/よっ ご ろく/ろっ なな/しち はち/はっ きゅう/く"],
  [10, "じゅう にじゅう さんじゅう よんじゅう ごじゅう ろくじゅう ななじゅう はちじゅう きゅうじゅう"],
  [100, "ひゃく にひゃく さんびゃく よんひゃく ごひゃく ろっぴゃく ななひゃく はっぴゃく きゅうひゃく"],
  [1000, "せん/いっせん にせん さんぜん よんせん ごせん ろくせん ななせん はっせん きゅうせん"],
  [1e4, "まん"],
  [1e8, "おく"],
  [1e12, "ちょう"],
];

/** The readings of the digits 1 to 9 in each place, the usual one first. Those in っ come before a counter such as ぷん. */
export const PLACES: [place: number, readings: string[][]][] = ROWS.map(([place, readings]) => [
  place,
  readings.split(" ").map((forms) => forms.split("/")),
]);
