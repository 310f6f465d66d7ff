import { Converter, defaultRomajiTable } from "@karakuri/ime";
import type { Random } from "@karakuri/runtime";
import type { History } from "../history/history.ts";
import { LearningConverter } from "../history/learning-converter.ts";
import type { Key, Screen } from "../session/screen.ts";
import { type Resources, Session } from "../session/session.ts";

/** `kanji<space><shift-left>` as keys. */
export function keysOf(script: string): Key[] {
  return (script.match(/<[^>]+>|./gu) ?? []).map((key) => ({ press: key.replace(/^<(.+)>$/, "$1") }));
}

/** The preedit, with bars between segments and brackets round the one in focus. */
export function drawn({ preedit }: Screen): string {
  return (preedit?.segments ?? [])
    .map(({ text }, i) => (i === preedit?.focus ? `[${text}]` : text))
    .join("|");
}

export const converter = new Converter();
const table = defaultRomajiTable();

export function resourcesWith(history?: History): Resources {
  return { learner: new LearningConverter(converter, history), table, suggests: true };
}

export function newSession(history?: History): Session {
  return new Session(resourcesWith(history));
}

/** Types a script, and gives the last screen. */
export function type(session: Session, script: string): Screen {
  return keysOf(script).reduce<Screen>((_, key) => session.press(key), { consumed: false });
}

const SYLLABLES =
  "a i u e o ka ki ku ko sa shi ta tte to na ni no ha ma ri ru wo nn ga de kyou xtu - . 1 2+3=".split(" ");
const COMMON_KEYS = "space space space enter left right shift-left shift-right backspace".split(" ");
const RARE_KEYS = `escape delete home end tab up pagedown pageup ctrl-delete f6 f7 f8 f9 f10 on meta-x
  shift-space A Z q 0 9 ' " \\ ( 𠮷`.split(/\s+/);
const ODD_TEXT = ["゛", "ｶﾞ", "ヴ", "う゛", "𠮷野家", "👩‍👩‍👧", "a b", "　", "か\u3099", "漢字"];

/** A syllable, a command or something odd, in the mix that reaches most states. */
export function randomKeys(random: Random): Key[] {
  const pick = (from: string[]): string => from[random.below(from.length)];
  const draw = random.float();
  if (draw < 0.5) return keysOf(pick(SYLLABLES));
  if (draw < 0.95) return [{ press: pick(draw < 0.8 ? COMMON_KEYS : RARE_KEYS) }];
  return [{ insert: pick(ODD_TEXT) }];
}
