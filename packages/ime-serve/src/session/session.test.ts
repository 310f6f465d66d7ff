import { readingOf, textOf } from "@karakuri/ime";
import { Random } from "@karakuri/runtime";
import { describe, expect, test } from "vitest";
import { MAX_INPUT_CHARACTERS, MAX_INPUT_KEYS } from "../limits.ts";
import { drawn, newSession, randomKeys, type } from "../testing/keys.ts";
import { contextAfter } from "./context.ts";
import type { Key, Screen } from "./screen.ts";

const after = (script: string) => type(newSession(), script);

describe("typing", () => {
  test.each([
    ["kanky", "かんｋｙ"],
    ["kanky<backspace><backspace>", "かん"],
    ["kaki<left>n", "かｎき"],
    ["kan<left>a<end>i", "かあんい"],
    ["kaki<home><delete>", "き"],
    ["kaki<ctrl-b><ctrl-b><ctrl-b><backspace><ctrl-f><ctrl-h>", "き"],
    ["Vim", "Vim"],
    ["ka<meta-x>", "か"],
    ["ka<escape>", ""],
  ])("%s shows %s", (script, shown) => {
    expect(after(script)).toMatchObject({ consumed: true });
    expect(drawn(after(script))).toBe(shown);
  });

  test("the cursor counts code points", () => {
    expect(after("𠮷𠮷a<left>").preedit?.cursor).toBe(2);
  });

  test.each(["enter", "backspace", "left", "escape", "ctrl-a", "f7"])(
    "with nothing typed, %s is the editor's",
    (key) => {
      expect(after(`<${key}>`)).toEqual({ consumed: false });
    },
  );

  test.each([
    ["hon<enter>", "ほん"],
    ["<space>", "\u3000"],
    ["<shift-space>", " "],
    ["kanji<f7><enter>", "カンジ"],
    ["kanji<f8><enter>", "ｶﾝｼﾞ"],
    ["kanji<space><f6><enter>", "かんじ"],
    ["github<f10><enter>", "github"],
    ["kitten<f10><f10><enter>", "KITTEN"],
    ["kyo<backspace>to<f10><enter>", "きto"],
    ["ab<f9><enter>", "ａｂ"],
    ["watashihagakkouni<space><right><f10><enter>", "私はgakkouni"],
    ["1+2*3=<space><space><enter>", "7"],
  ])("%s commits %s", (script, text) => {
    expect(after(script)).toEqual({ consumed: true, committed: text });
  });
});

describe("converting", () => {
  test("arrows move between segments, and with shift resize one", () => {
    const session = newSession();
    expect(drawn(type(session, "watashihagakkouni<space>"))).toBe("[私は]|学校に");
    expect(drawn(type(session, "<f7><right><right>"))).toBe("ワタシハ|[学校に]");
    expect(drawn(type(session, "<shift-left>"))).toBe("ワタシハ|[学校]|に");
    expect(drawn(type(session, "<shift-right><shift-right>"))).toBe("ワタシハ|[学校に]");
    expect(drawn(type(session, "<backspace>"))).toBe("わたしはがっこうに");
  });

  test("the second space opens a page of nine, from which a digit picks", () => {
    const session = newSession();
    expect(type(session, "kousei<space>").menu).toBeUndefined();
    expect(type(session, "<space>").menu).toMatchObject({ kind: "conversion", first: 0, focus: 1 });
    const { menu } = type(session, "<pagedown>");
    expect([menu?.first, menu?.focus, menu?.page.length]).toEqual([9, 9, 9]);
    expect(type(session, "3<enter>").committed).toBe(menu?.page[2].text);
  });

  test("going up from the first candidate gives the last", () => {
    const { menu } = after("kousei<space><up>");
    expect(menu?.focus).toBe(Number(menu?.size) - 1);
  });

  test("a letter commits, and starts the next input", () => {
    const screen = after("gakkou<space>a");
    expect([screen.committed, drawn(screen)]).toEqual(["学校", "あ"]);
  });

  test("tab takes up the suggestions", () => {
    const session = newSession();
    const { menu } = type(session, "arigat");
    expect(menu).toMatchObject({
      kind: "suggestion",
      page: expect.arrayContaining([{ text: "ありがとう" }]),
    });
    expect(type(session, "<backspace><tab><enter>").committed).toBe(menu?.page[0].text);
  });
});

describe("limits", () => {
  test("a long input is committed between syllables, and nothing is lost", () => {
    const session = newSession();
    session.press({ insert: "あ".repeat(MAX_INPUT_CHARACTERS - 1) });
    expect(type(session, "kyo").committed).toBeUndefined();
    const screen = type(session, "u");
    expect([screen.committed, drawn(screen)]).toEqual([`${"あ".repeat(MAX_INPUT_CHARACTERS - 1)}きょ`, "う"]);
  });

  test("so is one that has taken too many keys", () => {
    expect(after(`a${"<left>".repeat(MAX_INPUT_KEYS)}`)).toEqual({ consumed: true, committed: "あ" });
  });
});

test("under random keys the screen stays sound, and playback builds the same session", () => {
  const random = new Random(1);
  let session = newSession();
  let keys: Key[] = [];
  let context = "";
  let last: Screen = { consumed: false };
  for (let step = 0; step < 800; step++) {
    for (const key of randomKeys(random)) {
      const screen = session.press(key, context);
      const { preedit, menu, committed } = screen;
      if (last.preedit?.focus !== undefined) {
        if (committed) expect(committed).toBe(textOf(last.preedit.segments));
        else if (preedit) expect(readingOf(preedit.segments)).toBe(readingOf(last.preedit.segments));
      }
      if (menu?.focus !== undefined) {
        expect(menu.page[menu.focus - menu.first].text).toBe(preedit?.segments[Number(preedit.focus)].text);
      }
      if (step % 10 === 0) {
        session = newSession();
        for (const earlier of keys) session.replay(earlier, context);
        expect(session.press(key, context)).toEqual(screen);
      }
      keys = preedit ? [...(committed ? [] : keys), key] : [];
      context = contextAfter(context, screen);
      last = screen;
    }
  }
});
