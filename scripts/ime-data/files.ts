import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { dataFile } from "../../packages/ime-dictionary/src/source/files.ts";

export function writeData(name: string, content: string | NodeJS.ArrayBufferView): void {
  const params = { [constants.BROTLI_PARAM_QUALITY]: 10, [constants.BROTLI_PARAM_LGWIN]: 24 };
  const compressed = brotliCompressSync(content, { params });
  writeFileSync(dataFile(name), compressed);
  console.log(`${name}.br: ${compressed.length.toLocaleString("en")} bytes`);
}

export function inScratchFolder<T>(use: (folder: string) => T): T {
  const folder = mkdtempSync(join(tmpdir(), "ime-data-"));
  try {
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Unpacks a Debian package without installing it, and lends `use` the root of its files. */
export function withDebianPackage<T>(name: string, use: (root: string) => T): T {
  return inScratchFolder((folder) => {
    execFileSync("apt-get", ["download", name], { cwd: folder, stdio: "inherit" });
    execFileSync("dpkg-deb", ["--extract", readdirSync(folder)[0], "root"], { cwd: folder });
    return use(join(folder, "root"));
  });
}
