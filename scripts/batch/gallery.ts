import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { element, Markup } from "../../packages/record-plot/src/drawing/markup.ts";
import { plotHtml, plotSvg } from "../../packages/record-plot/src/index.ts";
import { type FixtureRun, outputFolder, readFixtures, wordsOf } from "../workspace/fixtures.ts";
import { listTools, type Package, ROOT } from "../workspace/packages.ts";

const PICTURES = "gallery";
const PREVIEW_LINES = 12;
const PREVIEW_COLUMNS = 100;

const STYLE = `
  body { font: 15px system-ui, sans-serif; margin: 2rem; color: #1c2128; background: #f3f4f6 }
  h2 small { font-weight: normal; color: #57606a }
  section { display: grid; grid-template-columns: repeat(auto-fill, minmax(340px, 1fr)); gap: 1rem }
  figure { margin: 0; padding: 0.75rem; background: white; border-radius: 8px; overflow: hidden }
  img { width: 100%; height: 240px; object-fit: contain }
  pre { font-size: 12px; overflow: hidden; white-space: pre }
  figcaption { font: 12px ui-monospace, monospace; overflow-wrap: anywhere }`;

function image(path: string): Markup {
  return element("img", { src: encodeURI(path), alt: path, loading: "lazy" });
}

/** Draws records as a picture that links to their page. */
async function picture(stem: string, text: string): Promise<Markup> {
  const records = text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  writeFileSync(join(outputFolder(PICTURES), `${stem}.svg`), await plotSvg(records));
  writeFileSync(join(outputFolder(PICTURES), `${stem}.html`), await plotHtml(records));
  return element("a", { href: encodeURI(`${PICTURES}/${stem}.html`) }, image(`${PICTURES}/${stem}.svg`));
}

async function preview(tool: string, output: string): Promise<Markup> {
  const bytes = readFileSync(join(outputFolder(tool), output));
  const text = bytes.toString();
  if (output.endsWith(".jsonl")) return picture(`${tool}-${output}`, text);
  if (/\.(svg|png)$/.test(output)) return image(`${tool}/${output}`);
  if (output.endsWith(".html") || /[\0\ufffd]/.test(text))
    return element("p", {}, `${bytes.length.toLocaleString("en")} bytes`);
  return element(
    "pre",
    {},
    text.split("\n", PREVIEW_LINES).map((line) => [line.slice(0, PREVIEW_COLUMNS), element("br", {})]),
  );
}

async function figure(tool: string, run: FixtureRun): Promise<Markup> {
  const link = element("a", { href: encodeURI(`${tool}/${run.output}`) }, run.output);
  const caption = element("figcaption", {}, [tool, ...wordsOf(run), "> "].join(" "), link);
  return element("figure", {}, await preview(tool, run.output), caption);
}

async function section({ name, manifest }: Package): Promise<Markup[]> {
  // The manifest, not the folder, says what there is: a cache hit leaves stale files behind.
  const figures = await Promise.all(readFixtures(name).runs.map((run) => figure(name, run)));
  return [
    element("h2", {}, `${name} `, element("small", {}, manifest.description)),
    element("section", {}, figures),
  ];
}

/** Writes a page that shows every result of the batch, and returns its path. */
export async function writeGallery(): Promise<string> {
  rmSync(outputFolder(PICTURES), { recursive: true, force: true });
  mkdirSync(outputFolder(PICTURES));
  const head = [
    element("meta", { charset: "utf-8" }),
    element("title", {}, "karakuri gallery"),
    element("style", {}, new Markup(STYLE)),
  ];
  const page = element(
    "html",
    { lang: "en" },
    head,
    element("h1", {}, "karakuri"),
    await Promise.all(listTools().map(section)),
  );
  const path = join(ROOT, "out/index.html");
  writeFileSync(path, `<!doctype html>\n${page.source}\n`);
  return path;
}
