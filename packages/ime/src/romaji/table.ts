import { InputError, linesOf, pastLimit, quote } from "@karakuri/core";
import { systemDictionary } from "@karakuri/ime-dictionary";
import { fieldsOf, unpadded } from "../fields.ts";

interface Rule {
  output: string;
  /** Keys that are put back, as the second `t` of `tt`. */
  pending: string;
}

/** What typing has produced, and the keys that wait for more. */
export interface Typed {
  output: string;
  pending: string;
}

const MAX_RULE_CHARACTERS = 32;
/** Every prefix of a rule is kept too. Mozc has about 300 rules. */
const MAX_RULES = 100_000;

/** Hepburn spellings that Mozc's table lacks. No other row starts with these keys. */
const HEPBURN_ROWS = "mb\tん\tb\nmp\tん\tp\ntch\tっ\tch\ndzu\tづ\n";

/** Rules from keys to kana. */
export class RomajiTable {
  private readonly rules = new Map<string, Rule>();
  private readonly prefixes = new Set<string>();

  /** Reads a table as Mozc and Google IME export it: `keys TAB output`, then perhaps `TAB pending keys`. */
  constructor(source: string) {
    linesOf(source).forEach((line, index) => {
      const isComment = line.startsWith("#") && !line.startsWith("#\t");
      if (line.trim() !== "" && !isComment) this.addRow(line, index + 1);
    });
    if (this.rules.size === 0) throw new InputError("no rules; expected lines of keys, a tab, and kana");
    if (![...this.rules.keys()].some((keys) => /^[!-~]/.test(keys))) {
      throw new InputError("no rule starts with a key; expected keys, then kana (are the columns swapped?)");
    }
  }

  private addRow(row: string, line: number): void {
    const [keys, output, pending = ""] = fieldsOf(row.normalize("NFC")).map(unpadded);
    if (keys === "" || output === undefined) {
      throw new InputError(`found ${quote(row)}; expected keys, a tab, and kana`, { line });
    }
    if (Math.max(keys.length, output.length, pending.length) > MAX_RULE_CHARACTERS) {
      throw new InputError(
        `found ${quote(row)}; expected fields of at most ${MAX_RULE_CHARACTERS} characters`,
        { line },
      );
    }
    this.rules.set(keys, { output, pending });
    if (this.rules.size > MAX_RULES) throw pastLimit(MAX_RULES, "rules", { line });
    for (let length = 1; length < keys.length; length++) this.prefixes.add(keys.slice(0, length));
  }

  /** Adds one key to those that wait. */
  press(pending: string, key: string): Typed {
    return this.resolve(pending + key, true);
  }

  /** Ends the input: a waiting `n` becomes ん, and keys that spell nothing stay as typed. */
  flush(pending: string): string {
    return this.resolve(pending, false).output;
  }

  /** The kana for a whole run of keys. */
  transliterate(keys: string): string {
    let output = "";
    let pending = "";
    for (const key of keys) {
      const typed = this.press(pending, key);
      output += typed.output;
      pending = typed.pending;
    }
    return output + this.flush(pending);
  }

  private resolve(keys: string, mayWait: boolean): Typed {
    let output = "";
    let pending = keys;
    // A user's rules may put back keys that lead to the same rule again.
    let putBacksLeft = mayWait ? MAX_RULE_CHARACTERS : 0;
    while (pending !== "" && !(mayWait && this.prefixes.has(pending))) {
      let length = Math.min(pending.length, MAX_RULE_CHARACTERS);
      while (length > 0 && !this.rules.has(pending.slice(0, length))) length--;
      const rule = this.rules.get(pending.slice(0, length));
      if (rule && (rule.pending === "" || putBacksLeft-- > 0)) {
        output += rule.output;
        pending = rule.pending + pending.slice(length);
      } else {
        output += pending[0];
        pending = pending.slice(1);
      }
    }
    return { output, pending };
  }
}

/** Mozc's table, with the Hepburn spellings of `shimbun` and `matcha`. */
export function defaultRomajiTable(): RomajiTable {
  return new RomajiTable(`${systemDictionary().grammar.romaji}\n${HEPBURN_ROWS}`);
}
