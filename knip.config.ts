import type { KnipConfig } from "knip";
import { listPackages, type Package } from "./scripts/workspace/packages.ts";

/** What the build bundles by name, and so no import reaches. */
const BUILT = [
  "src/{cli,browser,serve,worker,*-worker,*-process}.ts",
  "src/page/{flat,solid}.ts",
  "build.ts",
];

function workspaceOf({ name, manifest }: Package): [string, object] {
  const isTool = manifest.bin !== undefined;
  return [
    `packages/${name}`,
    {
      entry: isTool ? ["src/index.ts", ...BUILT] : BUILT,
      project: ["src/**/*.ts"],
      ignore: ["assembly/**"],
      // A tool's exports are for its users. A library's must be used by a tool.
      includeEntryExports: !isTool,
    },
  ];
}

export default {
  workspaces: {
    ".": {
      entry: ["scripts/{,*/}*.ts", "scripts/bench/*/{index,with-*}.ts"],
      project: ["{scripts,test}/**/*.ts"],
    },
    ...Object.fromEntries(listPackages().map(workspaceOf)),
  },
  ignoreDependencies: [
    // The decoders are not bundled, so each manifest above `audio` repeats them.
    "@wasm-audio-decoders/.*",
    "(mpg123|opus)-decoder",
    // record-plot's build copies these as files.
    "@expo-google-fonts/.*",
    "world-atlas",
  ],
  ignoreIssues: { "packages/*/build.ts": ["exports"] },
  // Debian's programs are no dependencies, and `#dist/*` is resolved at run time.
  exclude: ["binaries", "subpaths"],
} satisfies KnipConfig;
