import { expect, test } from "vitest";
import { isKeyName, keyOf } from "./keys.ts";

const [SHIFT, CAPS_LOCK, CONTROL, ALT, NUM_LOCK, ALT_GR, RELEASED] = [1, 2, 4, 8, 16, 128, 1 << 30];

test.each([
  [0x61, NUM_LOCK, { press: "a" }],
  [0x41, SHIFT, { press: "A" }],
  [0x40, ALT_GR, { press: "@" }],
  [0xa5, 0, { press: "¥" }],
  [0x1003042, 0, { press: "あ" }],
  [0x4e, CONTROL | CAPS_LOCK, { press: "ctrl-n" }],
  [0x76, ALT, { press: "meta-v" }],
  [0x20, SHIFT, { press: "shift-space" }],
  [0xfe20, SHIFT, { press: "shift-tab" }],
  [0xff53, SHIFT, { press: "shift-right" }],
  [0xff9b, 0, { press: "pagedown" }],
  [0xffc4, 0, { press: "f7" }],
  [0xffae, NUM_LOCK, { insert: "." }],
  [0x1008ff13, 0, { press: "other" }],
  [0x61, RELEASED, undefined],
  [0xffe1, 0, undefined],
])("keysym %i in state %i is %j", (keysym, state, key) => {
  expect(keyOf(keysym, state)).toEqual(key);
});

test("a key that types cannot be the toggle", () => {
  const names = ["ctrl-j", "shift-space", "f12", "meta-`", "a", "shift-a", "shift-ctrl-j", "ctrl-", "f13"];
  expect(names.filter(isKeyName)).toEqual(names.slice(0, 4));
});
