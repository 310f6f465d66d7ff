export const THEME_NAMES = ["light", "dark"] as const;

/** The least and the most pixels along a side of a picture. */
export const SIDE = { min: 200, max: 16_000 };

export interface PlotOptions {
  /** A page follows the reader's system unless told. A picture is light. */
  theme?: (typeof THEME_NAMES)[number];
  /** Of a picture, in pixels. The default is 1200, or more for a sheet of many figures. */
  width?: number;
  /** The default suits the figure. */
  height?: number;
  /** How many pixels of a PNG stand for one of those. The default is 1. */
  scale?: number;
  /** How many figures stand side by side on a sheet. */
  columns?: number;
  /** The moment of a replay or a game that a picture shows, and at which a page waits. */
  step?: number;
  /** False leaves titles and figures out of a picture. */
  caption?: boolean;
}
