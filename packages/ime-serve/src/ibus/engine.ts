import { textOf } from "@karakuri/ime";
import { LearningConverter } from "../history/learning-converter.ts";
import { contextAfter, trimContext } from "../session/context.ts";
import type { Key, Screen } from "../session/screen.ts";
import { type Resources, Session } from "../session/session.ts";

/** From IBus's `IBusInputPurpose` and `IBusInputHints`. */
const PURPOSE = { password: 8, pin: 9 };
const HINT = { private: 1 << 11, hiddenText: 1 << 12 };

/** The keys of a Japanese keyboard that turn kana on or off, while nothing is typed. */
const MODE_KEYS = new Map([
  ["henkan", true],
  ["kana", true],
  ["muhenkan", false],
  ["eisu", false],
]);

/** A secret field gets its keys untouched. In a private one, the history is neither read nor written. */
type Field = "ordinary" | "private" | "secret";

/** Where an engine draws. */
export interface Display {
  /** Inserts what was committed, and replaces the preedit and the candidates. */
  show(screen: Screen): void;
  showMode(isOn: boolean): void;
}

/** The input method, for whichever field has the focus. */
export class Engine {
  private session: Session;
  private field: Field = "ordinary";
  private isOn = true;
  private context = "";

  constructor(
    private readonly resources: Resources,
    private readonly display: Display,
    private readonly toggleKey: string,
  ) {
    this.session = new Session(resources);
  }

  /** Returns whether the key was used. If not, the application gets it. */
  press(key: Key): boolean {
    if (this.field === "secret") return false;
    const mode = "press" in key ? this.modeAfter(key.press) : undefined;
    if (mode !== undefined) {
      this.setMode(mode);
      return true;
    }
    return this.update(this.isOn ? this.session.press(key, this.context) : { consumed: false });
  }

  /** A button of the candidate window, which may be pressed after the input has ended. */
  pressButton(name: string): void {
    if (!this.session.isIdle) this.press({ press: name });
  }

  click(index: number): void {
    if (!this.session.isIdle) this.update(this.session.pick(index));
  }

  toggle(): void {
    this.setMode(!this.isOn);
  }

  focus(): void {
    this.display.showMode(this.isOn);
  }

  /** The focus or the cursor has moved. IBus itself has left the preedit in the field, as text. */
  reset(): void {
    const { resources } = this;
    const wasIdle = this.session.isIdle;
    const learner =
      this.field === "ordinary" ? resources.learner : new LearningConverter(resources.learner.converter);
    this.session = new Session({ ...resources, learner });
    this.context = "";
    if (!wasIdle) this.display.show({ consumed: true });
  }

  /** IBus tells only of changes, so the type holds for each later field until it does. */
  setContentType(purpose: number, hints: number): void {
    const isSecret = purpose === PURPOSE.password || purpose === PURPOSE.pin || hints & HINT.hiddenText;
    const field = isSecret ? "secret" : hints & HINT.private ? "private" : "ordinary";
    if (field === this.field) return;
    const { preedit } = this.session.screen();
    if (preedit) this.display.show({ consumed: true, committed: textOf(preedit.segments) });
    this.field = field;
    this.reset();
  }

  /** While there is a preedit, some applications count it in, so their word is taken only between inputs. */
  setTextBefore(text: string): void {
    if (this.session.isIdle && this.field !== "secret") this.context = trimContext(text);
  }

  private modeAfter(name: string): boolean | undefined {
    if (name === this.toggleKey || name === "hankaku") return !this.isOn;
    return this.session.isIdle ? MODE_KEYS.get(name) : undefined;
  }

  private setMode(isOn: boolean): void {
    this.pressButton("enter");
    this.isOn = isOn;
    this.display.showMode(isOn);
  }

  private update(screen: Screen): boolean {
    this.context = contextAfter(this.context, screen);
    if (screen.consumed) this.display.show(screen);
    return screen.consumed;
  }
}
