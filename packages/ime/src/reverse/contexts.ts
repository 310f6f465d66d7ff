/** Model-written rules for words whose reading depends on their neighbours, which the dictionary's costs cannot tell. */

const KANJI = "\\p{Script=Han}";
const KATAKANA = "[ァ-ヶー]{2}";
const NUMBER = "[0-9０-９〇一二三四五六七八九十百千万億何数半幾]";
const DURATION = `${NUMBER}(?:秒|分|時間|日|週|[ヶかカケヵ箇]?月|年|世紀|世代)[間半]?(?:ほど|くらい|ぐらい|以上)?`;
/** A word of time or manner stands before a noun without joining it: 今日会社へ行く. */
const NOUN = `(?:${KATAKANA}|${KANJI}(?<![日朝昼晩夜週月年今度回然局々時分近初際直接部皆番応旦生来当]))`;
/** The plain form of a verb or an adjective, or の or な: what leads to a noun. */
const MODIFIER = "[うくぐすつぬぶむるいただのな]";
const PROVINCE = `山城|大和|河内|和泉|摂津|伊賀|伊勢|志摩|尾張|三河|遠江|駿河|伊豆|甲斐|相模|武蔵|安房|上総|下総|常陸|近江|美濃|飛騨|信濃|上野|下野|陸奥|出羽|若狭|越[前中後]|加賀|能登|佐渡|丹[波後]|但馬|因幡|伯耆|出雲|石見|隠岐|播磨|美作|備[前中後]|安芸|周防|長門|紀伊|淡路|阿波|讃岐|伊予|土佐|筑[前後]|豊[前後]|肥[前後]|日向|大隅|薩摩|壱岐|対馬`;
const ALONE = `(?<!${KANJI}|[ァ-ヶー0-9０-９])`;
const WORD_END = `(?!${KANJI})`;

/** A text, its reading, and patterns for what must come before and after. The first rule that fits holds. */
type Row = [text: string, reading: string, before: string, after?: string];

const ROWS: Row[] = [
  ["何", "なん", "", "[だでとのてなら]"],
  ["何", "なに", ALONE, "[がをにかもよ]|$"],
  ["一日", "ついたち", "月"],
  ["一日", "いちにち", `(?<!${NUMBER})`],
  ["後", "ご", `${DURATION}|${KANJI}{2}|${KATAKANA}`, `(?![ろれ半者方部輩悔日継退援])`],
  ["後", "あと", `[ただ]|(?<!そ)の`, `(?!ろ|${KANJI})`],
  ["後", "あと", ALONE, "で|から|[はのもを]"],
  [
    "中",
    "じゅう",
    "一[日晩年生]|年がら年|世界|日本|国|町|街|村|家|体|身体|顔|部屋|そこら|今日|今年|夜通し",
    WORD_END,
  ],
  ["中", "なか", `${MODIFIER}(?<![しみ]|っ)`, `(?![国学心央止間身旬年古世部高性立断継途級])`],
  ["中", "ちゅう", `${KATAKANA}|[しみり]`, WORD_END],
  ["家", "け", `${KATAKANA}|徳川|将軍|[公侯伯子男]爵`, WORD_END],
  ["付", "づけ", `${NUMBER}[日月]|本日|同日|昨日|末`, "(?![きいくけ])"],
  ["日付", "にちづけ", NUMBER],
  ["会社", "かいしゃ", "[日朝晩週局]|最近"],
  ["付け", "づけ", `${NUMBER}[日月]|本日|同日`],
  ["付", "つき", `${KANJI}{2}|${KATAKANA}`, "(?![きいくけか近属与録加着帯])"],
  ["入れ", "はいれ", "[にへ]|早く", "$|[。！!」よ]"],
  ["方", "ほう", `(?<![こそあど])の|[たいだなるくすつむうぶ]`, "が|へ|[にを]向|を[見み]"],
  ["人", "じん", KATAKANA, WORD_END],
  ["川", "がわ", KATAKANA],
  ["山", "さん", KATAKANA, WORD_END],
  ["海", "かい", KATAKANA, WORD_END],
  ["朝", "ちょう", KATAKANA, WORD_END],
  ["国", "のくに", PROVINCE, `(?![際立内道家民分府])`],
  ["頃", "ごろ", `いつ|${KANJI}|[0-9０-９]`],
  ["風", "ふう", "いう|[こそあど]んな"],
  ["位", "くらい", "[こそあど][のれ]", WORD_END],
  ["分", "ぶん", "[こそあ]の|[たるい]", "[はもだをの、]"],
  [
    "物",
    "ぶつ",
    "対象|化合|廃棄|生成|構造|建造|混合|酸化|排出|含有|堆積|付着|副産|郵便|出版|著作|可燃|障害|危険",
    WORD_END,
  ],
  ["金", "かね", ALONE, "[をがも](?!含)|に(?:な|困)|な[いく]|[払出貸返持稼]"],
  ["主", "しゅ", ALONE, "と(?:し|す|な)|たる"],
  ["基", "もと", ALONE, "[とに]"],
  ["素", "もと", "の", WORD_END],
  ["生", "なま", ALONE, "で|の(?:まま|声|魚|肉|野菜|演奏|データ)"],
  ["角", "かど", ALONE, "を(?:曲|丸|右|左)|が(?:立|取)|の[店家]"],
  ["隙", "すき", ALONE, WORD_END],
  ["弾", "たま", ALONE, "[がをはも]"],
  ["間", "あいだ", "[のるい]", "[にはでをのも、]"],
  ["上", "うえ", "一番|[のたる]", "[にはでをのもかへ、]"],
  ["下", "か", "状況|条件|環境|支配|管理|影響|体制|政権|統治|占領|監視|指揮|水面|氷点|戦時", WORD_END],
  ["市", "し", `${KANJI}{2}|${KATAKANA}|する`, WORD_END],
  ["行っ", "おこなっ", `${KANJI}{2}[をも]|${KATAKANA}を`],
  ["行っ", "いっ", "[にへ]|まで"],
  ["表し", "ひょうし", "[敬謝弔賛祝]意を|の意を"],
  ["表す", "ひょうす", "[敬謝弔賛祝]意を|の意を"],
  ["放っ", "ほうっ", "", "て[お置]|と[いくけこ]"],
  ["空い", "すい", "(?:腹|なか|道|電車|道路|車内)[がはも]?"],
  ["空い", "あい", ""],
  ["辛い", "からい", "(?:カレー|料理|味|キムチ|ラーメン|スープ)[がはも]"],
  ["辛い", "からい", "", "カレー|料理|味|物|もの|ラーメン|スープ|ソース|食べ"],
  // The second half of a compound is voiced.
  ...Object.entries({
    会社: "がいしゃ",
    不足: "ぶそく",
    通り: "どおり",
    時計: "どけい",
    風呂: "ぶろ",
    合戦: "がっせん",
    小屋: "ごや",
    暮らし: "ぐらし",
    離れ: "ばなれ",
    作り: "づくり",
    固め: "がため",
    帰り: "がえり",
    疲れ: "づかれ",
    払い: "ばらい",
    箱: "ばこ",
    棚: "だな",
    袋: "ぶくろ",
    畑: "ばたけ",
  }).map(([text, reading]): Row => [text, reading, `${NOUN}(?<!${NUMBER})`, "[がをにはのもでとだ、。]|$"]),
];

/** A reading that a text should have from some offset up to `end`. */
export interface Expected {
  end: number;
  reading: string;
}

const ROWS_BY_INITIAL = new Map<string, Row[]>();
for (const row of ROWS) ROWS_BY_INITIAL.set(row[0][0], [...(ROWS_BY_INITIAL.get(row[0][0]) ?? []), row]);
const patterns = new Map<Row, RegExp>();

function fits(row: Row, line: string, start: number): boolean {
  const [text, , before, after = ""] = row;
  if (!line.startsWith(text, start)) return false;
  const pattern = patterns.get(row) ?? new RegExp(`(?<=${before})${text}(?=${after})`, "uy");
  patterns.set(row, pattern);
  pattern.lastIndex = start;
  return pattern.test(line);
}

/** The readings that the rules ask for in a line, by the offset at which each starts. */
export function expectedReadings(line: string): Map<number, Expected> {
  const expected = new Map<number, Expected>();
  for (let start = 0; start < line.length; start++) {
    const row = ROWS_BY_INITIAL.get(line[start])?.find((each) => fits(each, line, start));
    if (row) expected.set(start, { end: start + row[0].length, reading: row[1] });
  }
  return expected;
}
