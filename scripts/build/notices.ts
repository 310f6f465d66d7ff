import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Package, readManifest } from "../workspace/packages.ts";

const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;

function noticeOf(folder: string): string {
  const { name, version, license } = readManifest(folder);
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), "utf8").trim());
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
}

/** Writes the licence of each third-party package that one of `sources` belongs to. */
export function writeNotices(target: Package, sources: string[]): void {
  const folders = new Set(sources.flatMap((source) => PACKAGE_FOLDER.exec(source)?.[0] ?? []));
  const notices = [`${target.manifest.name} includes these packages.`, ...[...folders].sort().map(noticeOf)];
  writeFileSync(
    join(target.folder, "dist/THIRD-PARTY-NOTICES.txt"),
    `${notices.join(`\n\n${"-".repeat(72)}\n\n`)}\n`,
  );
}
