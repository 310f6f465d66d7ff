import { type Input, InputError, quote } from "@karakuri/core";

/** One option of a tool. Make it with `option`. */
export interface Option<Value> {
  description: string;
  /** What help calls the value. A flag has none. */
  placeholder?: string;
  short?: string;
  choices?: readonly string[];
  default?: unknown;
  /** Makes the value from each occurrence on the command line, of which there may be none. */
  resolve(given: string[], openFile: (path: string) => Input): Value;
}

export type OptionSet = Record<string, Option<unknown>>;

export type OptionValues<Declared extends OptionSet> = {
  [Key in keyof Declared]: Declared[Key] extends Option<infer Value> ? Value : never;
};

interface Settings<Default> {
  placeholder?: string;
  short?: string;
  default?: Default;
}

interface Range {
  min?: number;
  max?: number;
  /** A lower limit that is itself refused. */
  above?: number;
}

/** An option with no default may be undefined. */
type Defaulted<Value, Default> = Option<undefined extends Default ? Value | undefined : Value>;

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** An option with its own parser, which throws an `InputError` such as `expected N or XxYxZ`. */
function custom<Value, Default extends Value | undefined = undefined>(
  description: string,
  parse: (text: string, openFile: (path: string) => Input) => Value,
  settings: Settings<Default> & { choices?: readonly string[] } = {},
): Defaulted<Value, NoInfer<Default>> {
  return {
    description,
    placeholder: "VALUE",
    ...settings,
    resolve(given, openFile) {
      const last = given.at(-1);
      return (last === undefined ? settings.default : parse(last, openFile)) as Value;
    },
  };
}

function describeRange({ min, max, above }: Range): string {
  if (min !== undefined && max !== undefined) return ` from ${min} to ${max}`;
  const lower = above !== undefined ? ` above ${above}` : min !== undefined ? ` of at least ${min}` : "";
  return max === undefined ? lower : `${lower} up to ${max}`;
}

function parseNumber(text: string, range: Range, whole: boolean): number {
  const plain = text.normalize("NFKC").trim();
  const value = DECIMAL.test(plain) ? Number(plain) : Number.NaN;
  const { min = -Infinity, max = Infinity, above = -Infinity } = range;
  const isKind = whole ? Number.isSafeInteger(value) : Number.isFinite(value);
  if (isKind && value >= min && value <= max && value > above) return value;
  throw new InputError(`expected a ${whole ? "whole " : ""}number${describeRange(range)}`);
}

export const option = {
  custom,

  /** With a default of true it is turned off by `--no-NAME`. */
  flag(description: string, settings: Settings<boolean> = {}): Option<boolean> {
    return {
      description,
      ...settings,
      resolve: (given) => (given.length > 0 ? given.at(-1) === "true" : (settings.default ?? false)),
    };
  },

  text<Default extends string | undefined = undefined>(
    description: string,
    settings: Settings<Default> = {},
  ): Defaulted<string, NoInfer<Default>> {
    return custom<string, Default>(description, (text) => text, { placeholder: "TEXT", ...settings });
  },

  number<Default extends number | undefined = undefined>(
    description: string,
    settings: Settings<Default> & Range = {},
  ): Defaulted<number, NoInfer<Default>> {
    const parse = (text: string): number => parseNumber(text, settings, false);
    return custom<number, Default>(description, parse, { placeholder: "N", ...settings });
  },

  integer<Default extends number | undefined = undefined>(
    description: string,
    settings: Settings<Default> & Range = {},
  ): Defaulted<number, NoInfer<Default>> {
    const parse = (text: string): number => parseNumber(text, settings, true);
    return custom<number, Default>(description, parse, { placeholder: "N", ...settings });
  },

  choice<const Choice extends string, Default extends NoInfer<Choice> | undefined = undefined>(
    description: string,
    choices: readonly Choice[],
    settings: Settings<Default> = {},
  ): Defaulted<Choice, NoInfer<Default>> {
    const parse = (text: string): Choice => {
      const choice = choices.find((name) => name.toLowerCase() === text.toLowerCase());
      if (choice === undefined) throw new InputError(`expected one of ${choices.join(", ")}`);
      return choice;
    };
    return custom<Choice, Default>(description, parse, { placeholder: "NAME", choices, ...settings });
  },

  /** A file to read, or `-` for stdin. */
  file(description: string, placeholder = "FILE"): Option<Input | undefined> {
    return custom(description, (path, openFile) => openFile(path), { placeholder });
  },

  /** Lets an option be given many times. Otherwise the last one wins. */
  repeated<Value>(single: Option<Value | undefined>): Option<Value[]> {
    return {
      ...single,
      resolve: (given, openFile) => given.map((text) => single.resolve([text], openFile) as Value),
    };
  },
};

const DELIMITER_NAMES: Record<string, string> = {
  tab: "\t",
  "\\t": "\t",
  space: " ",
  comma: ",",
  semicolon: ";",
};

function parseDelimiter(text: string): string {
  if (Object.hasOwn(DELIMITER_NAMES, text)) return DELIMITER_NAMES[text];
  if (/^[^"\r\n\ufeff]$/.test(text)) return text;
  throw new InputError(`expected one character, such as ${quote(";")}, or tab or space`);
}

/** For tools that read tables. The values are those that `@karakuri/table` takes. */
export const tableOptions = {
  delimiter: custom("What parts the cells of a table: a character, tab or space", parseDelimiter, {
    placeholder: "CHAR",
  }),
  decimal: option.choice("The decimal mark, where a table leaves it open", ["point", "comma"]),
  header: option.choice("Whether a table has a header, where that is in doubt", ["yes", "no"]),
  sheet: option.text("The sheet of an XLSX workbook, by name or number", { placeholder: "NAME" }),
};
