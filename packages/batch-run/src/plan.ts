import { existsSync, realpathSync, statSync } from "node:fs";
import { extname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { InputError, quote } from "@karakuri/core";
import { glob } from "tinyglobby";

/** One input, and where its result goes. */
export interface Task {
  input: string;
  /** Relative to the results' folder. */
  result: string;
}

export interface Selection {
  folder: string;
  out: string;
  globs: string[];
  extension: string;
}

function isWithin(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== ".." && !isAbsolute(steps);
}

/** `a.csv` gives `a.EXT`. Inputs that differ only in their extension keep it: `a.csv.EXT`, `a.tsv.EXT`. */
export function nameResults(files: string[], extension: string): string[] {
  const stem = (file: string): string => file.slice(0, file.length - extname(file).length);
  const claims = new Map<string, number>();
  // Compared without case, as some file systems do.
  for (const name of files.flatMap((file) => [...new Set([stem(file), file])])) {
    claims.set(name.toLowerCase(), (claims.get(name.toLowerCase()) ?? 0) + 1);
  }
  const suffix = extension.replace(/^\.?(?=.)/, ".");
  return files.map((file) => (claims.get(stem(file).toLowerCase()) === 1 ? stem(file) : file) + suffix);
}

/** Finds the inputs, in order of name, and names their results. */
export async function planTasks({ folder, out, globs, extension }: Selection): Promise<Task[]> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError("is not a folder", { source: folder });
  }
  if (/[\\/]/.test(extension))
    throw new InputError(`--ext is ${quote(extension)}; expected an ending such as jsonl`);
  const realFolder = realpathSync(folder);
  const realOut = existsSync(out) ? realpathSync(out) : resolve(out);
  if (realOut === realFolder)
    throw new InputError("--out is the folder of inputs; give the results one of their own");

  const matches = await glob(globs, { cwd: realFolder, expandDirectories: false, caseSensitiveMatch: false });
  const outsider = matches.find((file) => !isWithin(realFolder, resolve(realFolder, file)));
  if (outsider) throw new InputError(`--glob picks ${quote(outsider)}, which is outside ${folder}`);
  const isResult = (file: string): boolean =>
    isWithin(realFolder, realOut) && isWithin(realOut, join(realFolder, file));
  const files = matches.filter((file) => !isResult(file)).sort();
  if (files.length === 0) {
    throw new InputError(
      `no file matches ${globs.map(quote).join(" or ")}; --glob '**/*' looks in subfolders too`,
      {
        source: folder,
      },
    );
  }

  const results = nameResults(files, extension);
  const inputs = new Set(files.map((file) => join(realFolder, file)));
  const clash = results.find((result) => inputs.has(join(realOut, result)));
  if (clash) throw new InputError("is an input, and a result would replace it", { source: join(out, clash) });
  return files.map((file, i) => ({ input: join(folder, file), result: results[i] }));
}
