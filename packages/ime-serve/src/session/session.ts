import type { Prediction, RomajiTable, Segment } from "@karakuri/ime";
import type { LearningConverter } from "../history/learning-converter.ts";
import { MAX_INPUT_CHARACTERS, MAX_INPUT_KEYS } from "../limits.ts";
import { Composition } from "./composition.ts";
import { trimContext } from "./context.ts";
import { Conversion } from "./conversion.ts";
import { FORMS, type Form, isForm } from "./forms.ts";
import { type Command, commandOf, isNamed } from "./keymap.ts";
import type { Key, Menu, Preedit, Screen } from "./screen.ts";

const SUGGESTIONS = 3;
const PREDICTIONS = 27;
/** A shorter prefix says too little, and a longer one is a sentence that its writer will finish. */
const SUGGESTED_PREFIX = { min: 2, max: 24 };
/** The keys that mean something while nothing is typed, and the text that each gives. */
const IDLE_KEYS = new Map([
  ["space", "\u3000"],
  ["shift-space", " "],
  ["on", undefined],
]);

/** What all sessions share. */
export interface Resources {
  learner: LearningConverter;
  table: RomajiTable;
  suggests: boolean;
}

type Outcome = Pick<Screen, "consumed" | "committed">;
type Actions<Target> = Partial<Record<Command, (target: Target) => void>>;

const EDITING: Actions<Composition> = {
  backspace: (composition) => composition.backspace(),
  delete: (composition) => composition.delete(),
  left: (composition) => composition.move(-1),
  right: (composition) => composition.move(1),
  home: (composition) => composition.move(-Infinity),
  end: (composition) => composition.move(Infinity),
};

const CHOOSING: Actions<Conversion> = {
  left: (conversion) => conversion.moveFocus(-1),
  right: (conversion) => conversion.moveFocus(1),
  home: (conversion) => conversion.moveFocus(-Infinity),
  end: (conversion) => conversion.moveFocus(Infinity),
  convert: (conversion) => conversion.stepCandidate(1),
  next: (conversion) => conversion.stepCandidate(1),
  previous: (conversion) => conversion.stepCandidate(-1),
  nextPage: (conversion) => conversion.turnPage(1),
  previousPage: (conversion) => conversion.turnPage(-1),
  shrink: (conversion) => conversion.resize(-1),
  grow: (conversion) => conversion.resize(1),
};

/**
 * One place where a user types. Only its text outlasts a commit, and whether a key commits never depends on the
 * dictionary or the history, so the keys since the last commit, with the text before them, build a session again.
 */
export class Session {
  private composition: Composition;
  private conversion: Conversion | undefined;
  private context = "";
  private suggested: { prefix: string; phrases: Prediction[] } | undefined;
  private keyCount = 0;

  constructor(private readonly resources: Resources) {
    this.composition = new Composition(resources.table);
  }

  get isIdle(): boolean {
    return this.composition.isEmpty;
  }

  /** `context` is the text before the cursor. It is heeded when the key begins an input. */
  press(key: Key, context = ""): Screen {
    return this.screen(this.apply(key, context));
  }

  /** A click on a row of the open page. A suggestion is committed, and a candidate takes its segment's place. */
  pick(row: number): Screen {
    if (this.conversion) {
      this.conversion.pickByDigit(String(row + 1));
      return this.screen();
    }
    const phrase = this.suggestions()[row];
    if (!phrase) return this.screen();
    this.resources.learner.learnPhrase(phrase);
    this.clear();
    return { consumed: true, committed: phrase.text };
  }

  screen(outcome: Outcome = { consumed: true }): Screen {
    if (this.isIdle) return outcome;
    const { conversion } = this;
    if (conversion) return { ...outcome, preedit: conversion.preedit, menu: conversion.menu };
    const [before, after] = this.composition.shown;
    const segments = [{ reading: this.composition.reading, text: before + after }];
    const page = this.suggestions().map(({ text }) => ({ text }));
    const menu: Menu | undefined =
      page.length > 0 ? { kind: "suggestion", page, first: 0, size: page.length } : undefined;
    return { ...outcome, preedit: { segments, cursor: [...before].length }, menu };
  }

  /** Like `press`, but spends no time on a screen. */
  replay(key: Key, context = ""): void {
    this.apply(key, context);
  }

  /** After playback, puts back the choices on the screen: a new dictionary or history may rank others first. */
  restore(shown: Preedit): void {
    this.conversion?.restore(shown);
  }

  private apply(key: Key, context: string): Outcome {
    if (this.isIdle) {
      this.context = context;
      this.resources.learner.refresh();
    }
    const outcome = "press" in key && isNamed(key.press) ? this.obey(key.press) : this.write(key);
    if (this.isIdle) this.clear();
    else this.keyCount++;
    return outcome;
  }

  private write(key: Key): Outcome {
    if (this.keyCount < MAX_INPUT_KEYS && "press" in key && this.conversion?.pickByDigit(key.press)) {
      return { consumed: true };
    }
    const committed = this.conversion || this.isFull(key) ? this.commit() : undefined;
    if ("press" in key) this.composition.type(key.press);
    else this.composition.insert(key.insert);
    return { consumed: true, committed };
  }

  private isFull(key: Key): boolean {
    const { reading, isWaiting, isEmpty } = this.composition;
    if (this.keyCount >= MAX_INPUT_KEYS) return true;
    // A syllable that has begun may finish.
    if (isEmpty || (isWaiting && "press" in key)) return false;
    return reading.length + ("insert" in key ? key.insert.length : 1) > MAX_INPUT_CHARACTERS;
  }

  private obey(name: string): Outcome {
    if (this.isIdle) return { consumed: IDLE_KEYS.has(name), committed: IDLE_KEYS.get(name) };
    const command = commandOf(name);
    if (command === "commit" || this.keyCount >= MAX_INPUT_KEYS)
      return { consumed: true, committed: this.commit() };
    if (command && isForm(command)) this.transliterate(command);
    else if (command && this.conversion) this.choose(command, this.conversion);
    else if (command) this.edit(command);
    // Even an unbound key is consumed: an editor that got it back would drop the preedit.
    return { consumed: true };
  }

  private edit(command: Command): void {
    const {
      context,
      resources: { learner },
    } = this;
    if (command === "cancel") this.clear();
    else if (command === "convert")
      this.begin((reading) => new Conversion(learner, context, learner.convert(reading, context)));
    else if (command === "next")
      this.begin((reading) => Conversion.predict(learner, context, reading, PREDICTIONS));
    else EDITING[command]?.(this.composition);
  }

  private choose(command: Command, conversion: Conversion): void {
    if (command === "forget") {
      this.resources.learner.forget(conversion.focused.text);
      this.suggested = undefined;
    }
    if (command === "cancel" || command === "backspace" || command === "forget") this.conversion = undefined;
    else CHOOSING[command]?.(conversion);
  }

  private transliterate(form: Form): void {
    if (!this.conversion) {
      const whole = (reading: string): Segment => ({ reading, text: "", ending: "", candidates: [] });
      this.begin((reading) => new Conversion(this.resources.learner, this.context, [whole(reading)]));
    }
    if (!this.conversion) return;
    const { reading, text, start, end } = this.conversion.focused;
    const forms = FORMS[form](reading, this.composition.spelling(start, end) || reading);
    this.conversion.choose(forms[(forms.indexOf(text) + 1) % forms.length]);
  }

  private begin(convert: (reading: string) => Conversion): void {
    this.composition.move(Infinity);
    // A user's romaji table may settle the waiting keys on nothing.
    if (!this.isIdle) this.conversion = convert(this.composition.reading);
  }

  private commit(): string {
    const text = this.conversion?.commit() ?? this.composition.reading;
    this.context = trimContext(this.context + text);
    this.clear();
    return text;
  }

  private clear(): void {
    this.composition = new Composition(this.resources.table);
    this.conversion = undefined;
    this.suggested = undefined;
    this.keyCount = 0;
  }

  private suggestions(): Prediction[] {
    const { learner, suggests } = this.resources;
    const { prefix } = this.composition;
    if (!suggests || prefix.length < SUGGESTED_PREFIX.min || prefix.length > SUGGESTED_PREFIX.max) return [];
    // Half of the keys of romaji add no kana.
    if (prefix !== this.suggested?.prefix) {
      this.suggested = { prefix, phrases: learner.predict(prefix, SUGGESTIONS, this.context) };
    }
    return this.suggested.phrases;
  }
}
