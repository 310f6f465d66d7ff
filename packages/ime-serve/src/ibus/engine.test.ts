import { expect, test } from "vitest";
import { History } from "../history/history.ts";
import type { Screen } from "../session/screen.ts";
import { drawn, keysOf, resourcesWith } from "../testing/keys.ts";
import { Engine } from "./engine.ts";

const PRIVATE = 1 << 11;

function field() {
  const history = new History();
  const seen = { text: "", screen: { consumed: false } as Screen, isOn: true };
  const display = {
    show(screen: Screen) {
      seen.text += screen.committed ?? "";
      seen.screen = screen;
    },
    showMode(isOn: boolean) {
      seen.isOn = isOn;
    },
  };
  const engine = new Engine(resourcesWith(history), display, "ctrl-space");
  /** Gives the keys that were handed back. */
  const type = (script: string) =>
    keysOf(script)
      .filter((key) => !engine.press(key))
      .flatMap(Object.values)
      .join("");
  return { engine, seen, type, entries: () => history.filter(() => true) };
}

test("turning kana off commits, and hands back keys until it is on again", () => {
  const { type, seen } = field();
  expect(type("kanji<space><ctrl-space>ab<space>")).toBe("abspace");
  expect([seen.text.length, seen.isOn]).toEqual([2, false]);
  expect(type("<hankaku>a<muhenkan><enter><muhenkan>x<henkan>i")).toBe("x");
  expect([seen.text.slice(2), drawn(seen.screen), seen.isOn]).toEqual(["ア", "い", true]);
});

test.each([
  ["nothing", "弾く", () => {}],
  ["a reset", "引く", (engine: Engine) => engine.reset()],
  ["a key for the application", "引く", (engine: Engine) => engine.press({ press: "left" })],
  ["other text", "引く", (engine: Engine) => engine.setTextBefore("線を")],
])("after ピアノを and %s, ひく is %s", (_, text, act) => {
  const { engine, type, seen } = field();
  type("pianowo<space><enter>");
  act(engine);
  type("hiku<space><enter>");
  expect(seen.text).toBe(`ピアノを${text}`);
});

test.each([
  [8, 0],
  [9, 0],
  [0, 1 << 12],
])(
  "a field of purpose %i and hints %i gets its keys untouched, after a change of focus too",
  (purpose, hints) => {
    const { engine, type, entries } = field();
    engine.setContentType(purpose, hints);
    engine.reset();
    expect([type("ka<f7><enter>"), entries()]).toEqual(["kaf7enter", []]);
  },
);

test("a private field neither reads the history nor adds to it", () => {
  const { engine, type, seen, entries } = field();
  type("gakkou<f7><enter>");
  const before = entries();
  type("himitsu<f7>");
  engine.setContentType(0, PRIVATE);
  engine.reset();
  type("gakkou<space><enter>naisho<f7><enter>arigat");
  engine.click(0);
  expect([seen.text.slice(0, 13), entries()]).toEqual(["ガッコウヒミツ学校ナイショ", before]);
  engine.setContentType(0, 0);
  type("gakkou<space>");
  expect(drawn(seen.screen)).toBe("[ガッコウ]");
});

test("a click takes a candidate of the open page, or commits a suggestion", () => {
  const { engine, type, seen } = field();
  type("kousei<space><space>");
  engine.pressButton("pagedown");
  const candidate = seen.screen.menu?.page[3].text;
  engine.click(3);
  type("<enter>arigat");
  const suggestion = seen.screen.menu?.page[1].text;
  engine.click(16);
  engine.click(1);
  engine.click(0);
  expect([seen.text, seen.screen.preedit]).toEqual([`${candidate}${suggestion}`, undefined]);
});
