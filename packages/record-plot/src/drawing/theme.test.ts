import { describe, expect, test } from "vitest";
import { inkOn, THEMES } from "./theme.ts";

const linear = (hex) =>
  [1, 3, 5].map((at) => ((Number.parseInt(hex.slice(at, at + 2), 16) / 255 + 0.055) / 1.055) ** 2.4);
const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const luminance = (hex) => dot(linear(hex), [0.2126, 0.7152, 0.0722]);

function contrast(a, b) {
  const [darker, lighter] = [luminance(a), luminance(b)].sort((x, y) => x - y);
  return (lighter + 0.05) / (darker + 0.05);
}

/** Viénot, Brettel and Mollon's simulation of red-green blindness, on linear RGB. */
const SIGHTS = {
  protanopia: [
    [0.11238, 0.88762, 0],
    [0.11238, 0.88762, 0],
    [0.00401, -0.00401, 1],
  ],
  deuteranopia: [
    [0.29275, 0.70725, 0],
    [0.29275, 0.70725, 0],
    [-0.02234, 0.02234, 1],
  ],
};

describe.each(Object.entries(THEMES))("%s", (_, theme) => {
  test("text has WCAG's contrast of 4.5", () => {
    for (const ink of [theme.ink, theme.muted, theme.alert]) {
      for (const ground of [theme.paper, theme.panel]) expect(contrast(ink, ground)).toBeGreaterThan(4.5);
    }
  });

  test("text on a bar can be read", () => {
    for (const fill of theme.series) expect(contrast(inkOn(fill), fill)).toBeGreaterThan(4);
  });

  test("the ramp only gets lighter", () => {
    const levels = theme.ramp.map(luminance);
    expect(levels).toEqual(levels.toSorted((a, b) => a - b));
  });

  test.each(Object.entries(SIGHTS))("the series stay apart with %s", (_, matrix) => {
    const seen = theme.series.map((hex) =>
      matrix.map((row) => Math.max(dot(row, linear(hex)), 0) ** (1 / 2.2)),
    );
    const close = seen.flatMap((a, i) =>
      seen
        .slice(0, i)
        .flatMap((b, j) =>
          Math.hypot(...a.map((value, k) => value - b[k])) < 0.12
            ? `${theme.series[j]} ${theme.series[i]}`
            : [],
        ),
    );
    expect(close).toEqual([]);
  });
});
