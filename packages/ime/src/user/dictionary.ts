import { InputError, linesOf, pastLimit, quote } from "@karakuri/core";
import { type Dictionary, systemDictionary, toHiragana, type UserWord } from "@karakuri/ime-dictionary";
import { fieldsOf, unpadded } from "../fields.ts";
import { normalizeKana } from "../normalize.ts";

const MAX_USER_WORDS = 1_000_000;
const MOZC_FIELDS = 4;
const MAX_FIELD_CHARACTERS = 300;

/** Classes that MS-IME names otherwise, by the start or the whole of its name. */
const CLASS_ALIASES: [RegExp, string][] = [
  [/^[さざサザ]変(名詞|形動)|^名詞[サザ]変/, "名詞サ変"],
  [/^形容動詞|^形動名詞/, "名詞形動"],
  [/^形容詞/, "形容詞"],
  [/^副詞(?!的)|副詞$/, "副詞"],
  [/連体詞$/, "連体詞"],
  [/^地名接尾/, "接尾地名"],
  [/^(姓名|人名)接尾/, "接尾人名"],
  [/接尾語$/, "接尾一般"],
  [/接頭語$|^前置助数詞/, "接頭語"],
  [/助数詞/, "助数詞"],
  [/^(地名|国$|支庁|県$|郡$|区$|市$|町$|村$|駅$)/, "地名"],
  [/^(社名|組織|建築物)/, "組織"],
  [/^物品/, "固有名詞"],
  [/^顔$/, "顔文字"],
  [/^英字/, "アルファベット"],
  [/^姓$|^姓のみ/, "姓"],
  [/^名のみ/, "名"],
  [/^あわ行/, "動詞ワ行五段"],
  [/^ら行変格/, "動詞ラ変"],
  [/^一段動詞/, "動詞一段"],
  [/^[さサ]変動詞/, "動詞サ変"],
  [/^[ざザ]変動詞/, "動詞ザ変"],
  [/^[かカ]変動詞/, "動詞カ変"],
  [/^(慣用句|単漢字)/, "独立語"],
  [/^短縮(よみ|読み|語)/, "短縮よみ"],
  [/^(数量|数詞|冠数詞)/, "数"],
  [/^副詞的名詞|^名詞非接尾|^品詞なし|^その他自立語|代名詞$|^解析不能文字/, "名詞"],
];
const GODAN_ROWS = { hiragana: "かがさたなばまら", katakana: "カガサタナバマラ" };

function classOf(name: string, dictionary: Dictionary): string | undefined {
  if (dictionary.tables.wordClasses.some(([known]) => known === name)) return name;
  const row = GODAN_ROWS.hiragana.indexOf(name[0]);
  if (row >= 0 && /^.行(五段|促音便|特殊|$)/.test(name)) return `動詞${GODAN_ROWS.katakana[row]}行五段`;
  return CLASS_ALIASES.find(([pattern]) => pattern.test(name))?.[1];
}

function readRow(row: string, line: number, dictionary: Dictionary): UserWord {
  const fields = fieldsOf(row);
  // Mozc writes all four fields of a row, with no padding, so any space in its word is part of it.
  const isExact = fields.length === MOZC_FIELDS && /^\S+$/.test(fields[2]);
  const [reading, bareText, className] = fields.map(unpadded);
  const text = isExact ? fields[1] : bareText;
  if (!reading || !text) {
    throw new InputError(`found ${quote(row)}; expected a reading, a word and its class, with tabs between`, {
      line,
    });
  }
  if (Math.max(reading.length, text.length) > MAX_FIELD_CHARACTERS) {
    throw new InputError(`found ${quote(row)}; expected at most ${MAX_FIELD_CHARACTERS} characters a field`, {
      line,
    });
  }
  // Google IME may put the entry's language after a colon.
  const wordClass = classOf(normalizeKana(className || "名詞").replace(/:.*/, ""), dictionary);
  if (!wordClass) {
    throw new InputError(
      `the class is ${quote(className)}; expected one such as 名詞, 人名 or 動詞カ行五段`,
      { line },
    );
  }
  return { reading: toHiragana(normalizeKana(reading)), text, wordClass };
}

/** Mozc takes any reading, so only a file in which many rows look swapped is refused. */
function checkColumns(words: UserWord[], lines: number[]): void {
  const isSwapped = ({ reading, text }: UserWord): boolean =>
    /(?!々)\p{Script=Han}/u.test(reading) && /^[ぁ-ゖァ-ヶー]+$/.test(text);
  if (3 * words.filter(isSwapped).length <= words.length) return;
  const first = words.findIndex(isSwapped);
  throw new InputError(
    `the reading is ${quote(words[first].reading)}; expected kana (are the columns swapped?)`,
    {
      line: lines[first],
    },
  );
}

const isComment = (row: string): boolean => /^\s*"?[#!][^\t]*\t*$|^#/.test(row);

/** Reads an export of Mozc, Google IME or MS-IME: `reading TAB word TAB class`, then perhaps a comment. */
export function readUserDictionary(source: string): UserWord[] {
  if (source.trim() === "") throw new InputError("empty; expected lines of a reading, a word and its class");
  const dictionary = systemDictionary();
  const words: UserWord[] = [];
  const lines: number[] = [];
  linesOf(source).forEach((row, index) => {
    if (row.trim() === "" || isComment(row)) return;
    if (words.length === MAX_USER_WORDS) throw pastLimit(MAX_USER_WORDS, "words", { line: index + 1 });
    words.push(readRow(row, index + 1, dictionary));
    lines.push(index + 1);
  });
  checkColumns(words, lines);
  return words;
}
