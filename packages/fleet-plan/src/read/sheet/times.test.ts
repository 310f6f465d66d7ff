import { expect, test } from "vitest";
import { Clock, HOUR, MINUTE, parseDuration } from "./times.ts";

const inHours = (windows) => windows?.flat().map((time) => time / HOUR);

test.each([
  ["9:00-12:30", [9, 12.5]],
  ["9-12; 14-16", [9, 12, 14, 16]],
  ["09:00 – 10:00, 15:00 to 16:00", [9, 10, 15, 16]],
  ["2-4 pm", [14, 16]],
  ["11-1pm", [11, 13]],
  ["12 AM - 2:30 p.m.", [0, 14.5]],
  ["１４時～１６時半", [14, 16.5]],
  ["午後2時から4時まで", [14, 16]],
  ["9h30-11h", [9.5, 11]],
  ["0900-1730", [9, 17.5]],
  ["22:00-2:00", [22, 26]],
  ["23:00-25:00", [23, 25]],
  ["by 9:30", [0, 9.5]],
  ["14時以降", [14, Infinity]],
  ["午前中", [0, 12]],
  ["any time", []],
  ["2030-03-02T09:00:00+01:00/2030-03-02T10:00Z", [33, 35]],
  ["2030-03-01 09:00 - 2030-03-01 11:00", [9, 11]],
])("reads the window %s", (text, hours) => {
  expect(inHours(new Clock(["2030-03-01", text]).windows(text))).toEqual(hours);
});

test.each([
  "2-4",
  "0.375",
  "9:00",
  "9-5",
  "9:00-5:00",
  "17:00-9:00",
  "9.30-11.30",
  "9:5-10",
  "540-720",
  "by 4",
  "9:75-11:00",
  "soon",
])("refuses the window %s", (text) => expect(new Clock().windows(text)).toBeUndefined());

test.each([
  ["15", 900],
  ["7,5", 450],
  ["0:15", 900],
  ["0:01:30", 90],
  ["90 s", 90],
  ["1h30", 5400],
  ["1.5 hours", 5400],
  ["10分", 600],
  ["15:00", undefined],
  ["-5", undefined],
])("reads the duration %s", (text, seconds) => expect(parseDuration(text, MINUTE)).toBe(seconds));

test("a break lies wholly within its span", () => {
  const [lunch, tea] = new Clock().breaks("30@11:30-13:30; 15 min @ 15:00");
  expect([lunch, tea].map(({ windows }) => inHours(windows))).toEqual([
    [11.5, 13],
    [15, 15],
  ]);
  expect(new Clock().breaks("90@12:00-13:00")).toBeUndefined();
});
