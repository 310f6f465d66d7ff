import { type Dirent, existsSync, readdir, realpathSync, statSync } from "node:fs";
import { basename, dirname, extname, isAbsolute, join, relative, resolve, sep } from "node:path";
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
  /** A file that the caller will write. */
  report: string | undefined;
  globs: string[];
  extension: string;
}

function isWithin(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== ".." && !isAbsolute(steps);
}

function stem(file: string): string {
  return file.slice(0, file.length - extname(file).length);
}

function suffixOf(extension: string): string {
  return extension.replace(/^\.?(?=.)/, ".");
}

/** `a.csv` gives `a.EXT`. Inputs that differ only in their extension keep it: `a.csv.EXT`, `a.tsv.EXT`. */
export function nameResults(files: string[], extension: string): string[] {
  const claims = new Map<string, number>();
  // Compared without case, as some file systems do.
  for (const name of files.flatMap((file) => [...new Set([stem(file), file])])) {
    claims.set(name.toLowerCase(), (claims.get(name.toLowerCase()) ?? 0) + 1);
  }
  return files.map(
    (file) => (claims.get(stem(file).toLowerCase()) === 1 ? stem(file) : file) + suffixOf(extension),
  );
}

/** Each task under the name that its result would have if its namesakes came or went, where no other has it. */
export function otherNames(tasks: Task[], extension: string): Task[] {
  const taken = new Set(tasks.map(({ result }) => result));
  return tasks.flatMap(({ input, result }) =>
    [stem(basename(input)), basename(input)]
      .map((name) => ({ input, result: join(dirname(result), name + suffixOf(extension)) }))
      .filter((other) => !taken.has(other.result)),
  );
}

/** The files that match, and any folder that cannot be read, which must fail rather than pass for empty. */
async function findFiles(folder: string, globs: string[]): Promise<string[]> {
  const unreadable: string[] = [];
  const list = (
    path: string,
    options: { withFileTypes: true },
    done: (error: Error | null, entries: Dirent[]) => void,
  ): void =>
    readdir(path, options, (error, entries) => {
      const isMerelyAbsent = ["ENOENT", "ENOTDIR"].includes(error?.code ?? "") && !path.includes("\ufffd");
      if (error && !isMerelyAbsent) unreadable.push(relative(folder, path));
      done(error, entries);
    });
  const fs = { readdir: list as typeof readdir };
  const files = await glob(globs, { cwd: folder, expandDirectories: false, caseSensitiveMatch: false, fs });
  return [...files, ...unreadable];
}

/** The same for all the names of one file, though it may not exist yet. */
function identify(path: string): string {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    const folder = dirname(resolve(path));
    return join(identify(folder), basename(path));
  }
}

function refuseClashes(tasks: Task[], out: string, report: string | undefined): void {
  const inputs = new Set(tasks.map(({ input }) => identify(input)));
  const results = tasks.map(({ result }) => join(out, result));
  const clash = results.find((result) => inputs.has(identify(result)));
  if (clash) throw new InputError("is an input, and a result would replace it", { source: clash });
  if (report === undefined) return;
  const reported = identify(report);
  const role = inputs.has(reported)
    ? "an input"
    : results.some((result) => identify(result) === reported) && "a result";
  if (role) throw new InputError(`is also ${role}; write to another file`, { source: report });
}

/** Finds the inputs, in order of name, and names their results. */
export async function planTasks({ folder, out, report, globs, extension }: Selection): Promise<Task[]> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError("is not a folder", { source: folder });
  }
  if (/[\\/]/.test(extension))
    throw new InputError(`--ext is ${quote(extension)}; expected an ending such as jsonl`);
  const realFolder = realpathSync(folder);
  const realOut = existsSync(out) ? realpathSync(out) : resolve(out);
  if (realOut === realFolder)
    throw new InputError("--out is the folder of inputs; give the results one of their own");

  const matches = await findFiles(realFolder, globs);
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
  const tasks = files.map((file, i) => ({ input: join(folder, file), result: results[i] }));
  refuseClashes(tasks, out, report);
  return tasks;
}
