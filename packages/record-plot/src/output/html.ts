import { createHash } from "node:crypto";
import { assets, type Figure } from "../album.ts";
import { element, Markup } from "../drawing/markup.ts";
import type { PlotOptions } from "../options.ts";
import { pack } from "../packing.ts";
import type { PageData } from "../page/data.ts";

/** One file that holds the figures and the code that draws them. Its policy lets it request nothing. */
export async function toHtml(figures: Figure[], { theme, step }: PlotOptions): Promise<string> {
  const data: PageData = { theme, step, figures: [] };
  for (const { view, subject } of figures) {
    const { title } = view.caption(subject);
    data.figures.push({
      type: view.schema.entries.type.literal,
      title,
      subject: await pack(JSON.stringify(subject)),
    });
  }
  const script = assets.text(figures.some(({ view }) => view.solid) ? "solid.js" : "flat.js");
  const hash = createHash("sha256").update(script).digest("base64");
  const policy = `default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'; img-src data:`;
  const [{ title }, ...others] = data.figures;
  const head = element(
    "head",
    {},
    element("meta", { charset: "utf-8" }),
    element("meta", { "http-equiv": "Content-Security-Policy", content: policy }),
    element("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    element("title", {}, others.length > 0 ? `${title} and ${others.length} more` : title),
    element("link", { rel: "icon", href: "data:," }),
    element("style", {}, new Markup(assets.text("page.css"))),
  );
  const json = new Markup(JSON.stringify(data).replaceAll("<", "\\u003c"));
  const body = element(
    "body",
    {},
    element("noscript", {}, "This page needs JavaScript. record-plot also writes SVG and PNG, which do not."),
    element("script", { id: "data", type: "application/json" }, json),
    element("script", {}, new Markup(script)),
  );
  return `<!doctype html>\n${element("html", { lang: "en" }, head, body).source}\n`;
}
