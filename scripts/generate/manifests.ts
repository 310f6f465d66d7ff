import { listPackages, listTools, type Package, ROOT, readManifest } from "../workspace/packages.ts";

function json(manifest: object): string {
  return `${JSON.stringify(manifest, null, 2)}\n`;
}

function manPageOf({ name }: Package): string {
  return `dist/${name}.1`;
}

/** The root has every tool's bin, man page and unbundled dependencies, so that an install from git gives them all. */
function rootManifest(): string {
  const tools = listTools();
  return json({
    ...readManifest(ROOT),
    bin: Object.fromEntries(tools.map(({ name }) => [name, `packages/${name}/bin/${name}.js`])),
    man: tools.map((tool) => `packages/${tool.name}/${manPageOf(tool)}`),
    dependencies: Object.assign({}, ...tools.map(({ manifest }) => manifest.dependencies)),
  });
}

function packageManifest(own: Package): string {
  const repository = { ...readManifest(ROOT).repository, directory: `packages/${own.name}` };
  return json({ ...own.manifest, man: own.manifest.bin && [manPageOf(own)], repository });
}

/** Each `package.json`, with the fields that follow from the others. */
export function manifestFiles(): Record<string, string> {
  const packages = listPackages().map((own) => [`packages/${own.name}/package.json`, packageManifest(own)]);
  return { "package.json": rootManifest(), ...Object.fromEntries(packages) };
}
