import type { PlotOptions } from "../options.ts";

/** What a page holds for its code to draw. */
export interface PageData extends Pick<PlotOptions, "theme" | "step"> {
  /** Each subject is packed JSON, and is unpacked only when it is chosen. */
  figures: { type: string; title: string; subject: string }[];
}
