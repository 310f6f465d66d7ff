// Gathers what pages and PNG files need: the browser's code, the coastline, fonts and the rasteriser.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { feature } from "topojson-client";

const locate = createRequire(import.meta.url).resolve;

const COPIES = {
  "resvg.wasm": "@resvg/resvg-wasm/index_bg.wasm",
  "sans.ttf": "@expo-google-fonts/noto-sans/400Regular/NotoSans_400Regular.ttf",
  "sans-bold.ttf": "@expo-google-fonts/noto-sans/600SemiBold/NotoSans_600SemiBold.ttf",
  "japanese.ttf": "@expo-google-fonts/noto-sans-jp/400Regular/NotoSansJP_400Regular.ttf",
};

function writeLand(assets: string): string {
  const source = locate("world-atlas/land-50m.json");
  const atlas = JSON.parse(readFileSync(source, "utf8"));
  const rounded = (_key: string, value: unknown): unknown =>
    typeof value === "number" ? Math.round(value * 1000) / 1000 : value;
  writeFileSync(join(assets, "land.json"), JSON.stringify(feature(atlas, atlas.objects.land), rounded));
  return source;
}

export default async function (assets: string): Promise<string[]> {
  const { metafile } = await build({
    absWorkingDir: import.meta.dirname,
    entryPoints: ["src/page/flat.ts", "src/page/solid.ts", "src/page/page.css"],
    outdir: assets,
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    metafile: true,
    logLevel: "warning",
  });
  for (const [name, source] of Object.entries(COPIES)) copyFileSync(locate(source), join(assets, name));
  const bundled = Object.keys(metafile.inputs).map((source) => resolve(import.meta.dirname, source));
  return [...bundled, ...Object.values(COPIES).map((source) => locate(source)), writeLand(assets)];
}
