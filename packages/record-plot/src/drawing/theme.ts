import { interpolateRgb, piecewise } from "d3-interpolate";

export interface Theme {
  paper: string;
  /** A surface that stands a little off the paper. */
  panel: string;
  rule: string;
  ink: string;
  muted: string;
  alert: string;
  sea: string;
  land: string;
  coast: string;
  /** Main roads, other streets, and shores, on a street map. */
  road: string;
  street: string;
  water: string;
  floor: string;
  wall: string;
  /** The floor where the sun does not reach it. */
  shadow: string;
  /** For telling things apart, most distinct first. They follow Okabe and Ito's and Paul Tol's schemes. */
  series: string[];
  /** For low to high. It only gets lighter, so it reads without its hues. */
  ramp: string[];
  /** For a line, from its start to its end. Every part stands out from the paper. */
  route: string[];
}

export const THEMES = {
  light: {
    paper: "#fcfbf8",
    panel: "#f2f0ea",
    rule: "#dedbd2",
    ink: "#1d2330",
    muted: "#646b7a",
    alert: "#bf3f00",
    sea: "#dfebf4",
    land: "#f6f3ea",
    coast: "#c5d0da",
    road: "#d6cbb4",
    street: "#e0ddd4",
    water: "#a9cdea",
    floor: "#ebe8e0",
    wall: "#b9c2d4",
    shadow: "#cdcbd0",
    series: "#1673c7 #ee9b00 #00a37a #d9530b #cf78ad #5cbcf0 #4b3aa6 #e3cf3a #96285a #22262e".split(" "),
    ramp: ["#4a45c4", "#2f80e0", "#22b3c7", "#7cd6a3", "#ffdf78"],
    route: ["#1673c7", "#6a4fd0", "#c93f8c", "#e8720c"],
  },
  dark: {
    paper: "#11151d",
    panel: "#1b212c",
    rule: "#2d3544",
    ink: "#e9ecf2",
    muted: "#98a1b3",
    alert: "#ff9159",
    sea: "#151e2e",
    land: "#252e3d",
    coast: "#39455a",
    road: "#434c5e",
    street: "#29303e",
    water: "#27507a",
    floor: "#293243",
    wall: "#76849f",
    shadow: "#1b212e",
    series: "#3d97f2 #ffb224 #12bd92 #f26a24 #e58fc2 #8fd6ff #7058dc #f5e663 #b53670 #eef0f4".split(" "),
    ramp: ["#5650d8", "#3488ec", "#25bbd0", "#82dcaa", "#ffe283"],
    route: ["#45b4ff", "#9a8cff", "#f572b6", "#ffb224"],
  },
} satisfies Record<string, Theme>;

export type ThemeName = keyof typeof THEMES;

export function seriesColour({ series }: Theme, index: number): string {
  return series[index % series.length];
}

/** The colour at a fraction of the way along a list of colours. */
export function along(colours: string[], fraction: number): string {
  return piecewise(interpolateRgb, colours)(Math.min(Math.max(fraction, 0), 1));
}

export function mix(from: string, to: string, fraction: number): string {
  return interpolateRgb(from, to)(fraction);
}

/** Shadows lean to blue, which keeps yellows from turning muddy. */
export const SHADOW = "#0d1240";

/** The luminance at which dark and white text have the same contrast. */
const MIDDLE_LUMINANCE = 0.19;

/** Dark or white, whichever is easier to read on a colour written as `#rrggbb`. */
export function inkOn(colour: string): string {
  const [red, green, blue] = [1, 3, 5].map(
    (at) => (Number.parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2,
  );
  return 0.21 * red + 0.72 * green + 0.07 * blue > MIDDLE_LUMINANCE ? THEMES.dark.paper : "#ffffff";
}
